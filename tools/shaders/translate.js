// A GLSL library as one minified text that holds its WGSL too; see bilingual.js. The translation keeps to the source
// token by token, because one through SPIR-V is twice as long and shares nothing with the GLSL.
import { fork, inWgsl } from "./bilingual.js";
import { combine, express, refuse, rootOf } from "./expressions.js";
import { flatten } from "./flatten.js";
import { minify, shortName, withoutUnused } from "./minify.js";
import { nodesIn, parse } from "./parse.js";
import { isVector, spell } from "./types.js";

/** `float x` and `x:f32`. */
function withType(short, type) {
  return fork(`${type} `, "") + short + fork("", `:${type}`);
}

function assignment({ target, operator, value }, scope) {
  const [place, given] = [express(target, scope), express(value, scope)];
  const isSwizzle = target.kind === "member" && isVector(place.type);
  const isPlain = !isSwizzle && (/^[-+*/]?=$/.test(operator) || place.type === given.type);
  const glsl = place.text + operator + given.text;
  if (isPlain) return glsl;
  const result = operator === "=" ? given.text : combine(operator.slice(0, -1), place, given).text;
  if (!isSwizzle) return fork(glsl, `${place.text}=${result}`);
  // WGSL writes one component at a time.
  const owner = express(target.owner, scope).text;
  const writes = [...target.name].map((component, at) => `${owner}.${component}=_0[${at}];`);
  return fork(glsl, `{let _0=${result};${writes.join("")}}`);
}

function block(statements, outer) {
  const scope = new Map(outer);
  return `{${statements.map((statement) => state(statement, scope)).join("")}}`;
}

function addLocal(scope, { name, type, direction = "in" }) {
  // Counted over the whole function, so that no local hides another.
  const short = shortName(scope.get("").locals++);
  scope.set(name, { type, short, isLocal: true, isPointer: direction !== "in" });
  return short;
}

const STATEMENTS = {
  variable(variable, scope) {
    const type = spell(variable.type);
    if (!variable.value) return `${fork("", "var ")}${withType(addLocal(scope, variable), type)};`;
    const { text } = express(variable.value, scope);
    return `${fork(type, "var")} ${addLocal(scope, variable)}=${text};`;
  },
  assign: (node, scope) => `${assignment(node, scope)};`,
  step: ({ target, operator }, scope) => `${express(target, scope).text}${operator};`,
  do: ({ value }, scope) => `${express(value, scope).text};`,
  jump: ({ jump, value }, scope) => `${jump}${value ? ` ${express(value, scope).text}` : ""};`,
  block: ({ body }, scope) => block(body, scope),
  if: ({ test, body, otherwise }, scope) =>
    `if(${express(test, scope).text})${block(body, scope)}${otherwise ? `else${block(otherwise, scope)}` : ""}`,
  loop({ start, test, step, body }, outer) {
    const scope = new Map(outer);
    const opening = start ? state(start, scope) : ";";
    return `for(${opening}${express(test, scope).text};${step ? state(step, scope).slice(0, -1) : ""})${block(body, scope)}`;
  },
};

const state = (statement, scope) => STATEMENTS[statement.kind](statement, scope);

/** The names that a function's body writes to. */
function changedIn(body, scope) {
  const targets = nodesIn(body).flatMap(({ kind, target, name, args }) => {
    const parameters = kind === "call" && scope.get(name)?.parameters;
    return parameters ? args.filter((_, at) => parameters[at].direction !== "in") : (target ?? []);
  });
  return new Set(targets.map((target) => rootOf(target).name));
}

function declareFunction({ type, name, parameters, body }, short, globals) {
  if (body && globals.get(name)?.isDefined) refuse(`A second function ${name}`);
  globals.set(name, { type, short, parameters, isDefined: !!body });

  const scope = new Map([...globals, ["", { locals: 0 }]]);
  const changed = changedIn(body ?? [], globals);
  const [glsl, wgsl, copies] = [[], [], []];
  for (const parameter of parameters) {
    const [own, spelled] = [addLocal(scope, parameter), spell(parameter.type)];
    const isPointer = parameter.direction !== "in";
    // A WGSL function may not change its parameters, so it changes a copy.
    const isCopied = !isPointer && changed.has(parameter.name);
    glsl.push(`${isPointer ? `${parameter.direction} ` : ""}${spelled} ${own}`);
    wgsl.push(`${own}${isCopied ? "_" : ""}:${isPointer ? `ptr<function,${spelled}>` : spelled}`);
    if (isCopied) copies.push(`var ${own}=${own}_;`);
  }
  const result = type === "void" ? type : spell(type);
  const head = `${fork(result, "fn")} ${short}(${fork(`${glsl.join()})`, `${wgsl.join()})${type === "void" ? "" : `->${result}`}`)}`;
  return body ? `${head}{${fork("", copies.join(""))}${block(body, scope).slice(1)}` : fork(`${head};`, "");
}

const DECLARATIONS = {
  function: declareFunction,
  variable({ isConstant, type, name, value }, short, globals) {
    const start = isConstant ? "const " : fork("", "var<private> ");
    globals.set(name, { type, short });
    return `${start}${withType(short, spell(type))}${value ? `=${express(value, globals).text}` : ""};`;
  },
};

/** `slots` are the vec4 uniforms, `samplers` the textures and `switches` the constants that the glue declares. */
export function translate(code, { slots, samplers, switches = [] }) {
  const globals = new Map([
    ...slots.map((slot) => [slot, { type: "vec4", short: inWgsl("uniforms.", slot, "") }]),
    ...samplers.map((sampler) => [sampler, { type: "sampler2D", short: sampler }]),
  ]);
  const { kept, names } = minify(flatten(withoutUnused(parse(code)), globals));
  return kept
    .map((declaration) => {
      try {
        const text = DECLARATIONS[declaration.kind](declaration, names.get(declaration.name), globals);
        return switches.includes(declaration.name) ? "" : text;
      } catch (cause) {
        throw new Error(`In ${declaration.name}: ${cause.message}`, { cause });
      }
    })
    .join("");
}
