// Runs a library of numbers, booleans and structs by GLSL's rules, so that a rewritten one can be held to its source.
import { parse } from "../../tools/shaders/parse.js";

const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
const OPERATORS = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "<": (a, b) => a < b,
  ">": (a, b) => a > b,
  "==": same,
  "!=": (a, b) => !same(a, b),
};

/** The globals whose names start with `nm`, after `nmMain` has run. */
export function runGlsl(code) {
  const [structs, functions, globals] = [{}, {}, {}];
  const blank = (type) => (structs[type] ? Object.fromEntries(structs[type].map((m) => [m.name, blank(m.type)])) : NaN);

  // A scope holds a `{ value }` for each name.
  function placeOf(node, scope) {
    if (node.kind === "name") return [scope[node.name], "value"];
    const [owner, key] = placeOf(node.owner, scope);
    return [owner[key], node.name];
  }

  function call({ name, args }, scope) {
    const values = args.map((arg) => evaluate(arg, scope));
    if (structs[name]) return Object.fromEntries(structs[name].map((member, at) => [member.name, values[at]]));
    const { parameters, body } = functions[name];
    const own = Object.create(globals);
    parameters.forEach((parameter, at) => (own[parameter.name] = { value: values[at] }));
    const ending = runAll(body, own);
    parameters.forEach(({ direction, name }, at) => {
      if (direction !== "in") Reflect.set(...placeOf(args[at], scope), own[name].value);
    });
    return ending?.value;
  }

  function evaluate(node, scope) {
    const of = (part) => evaluate(node[part], scope);
    if (node.kind === "literal") return /^[tf]/.test(node.text) ? node.text === "true" : Number(node.text);
    if (node.kind === "name") return structuredClone(scope[node.name].value);
    if (node.kind === "member") return of("owner")[node.name];
    if (node.kind === "call") return call(node, scope);
    if (node.kind === "unary") return node.operator === "!" ? !of("operand") : -of("operand");
    if (node.kind === "choice") return of("test") ? of("ifTrue") : of("ifFalse");
    if (node.operator === "&&") return of("left") && of("right");
    if (node.operator === "||") return of("left") || of("right");
    return OPERATORS[node.operator](of("left"), of("right"));
  }

  /** Returns the jump that ends it, if any. */
  function run(node, scope) {
    const { kind, name, type, operator, target } = node;
    if (kind === "struct") structs[name] = node.members;
    if (kind === "function") functions[name] = node;
    if (kind === "variable") scope[name] = { value: node.value ? evaluate(node.value, scope) : blank(type) };
    if (kind === "do") evaluate(node.value, scope);
    if (target) {
      const [before, given] = [evaluate(target, scope), kind === "step" ? 1 : evaluate(node.value, scope)];
      Reflect.set(...placeOf(target, scope), operator === "=" ? given : OPERATORS[operator[0]](before, given));
    }
    if (kind === "jump") return { jump: node.jump, value: node.value && evaluate(node.value, scope) };
    if (kind === "block") return runAll(node.body, scope);
    if (kind === "if") return runAll(evaluate(node.test, scope) ? node.body : node.otherwise || [], scope);
    if (kind !== "loop") return undefined;
    const own = Object.create(scope);
    for (node.start && run(node.start, own); evaluate(node.test, own); node.step && run(node.step, own)) {
      const ending = runAll(node.body, own);
      if (ending?.jump === "break") break;
      if (ending?.jump === "return") return ending;
    }
  }

  function runAll(statements, outer) {
    const scope = Object.create(outer);
    for (const statement of statements) {
      const ending = run(statement, scope);
      if (ending) return ending;
    }
  }

  for (const declaration of parse(code)) run(declaration, globals);
  call({ name: "nmMain", args: [] }, globals);
  return Object.fromEntries(
    Object.entries(globals).flatMap(([name, { value }]) => (/^nm/.test(name) ? [[name, value]] : [])),
  );
}
