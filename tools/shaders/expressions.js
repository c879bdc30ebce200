// An expression in both languages, with its type: WGSL converts nothing by itself, so each conversion is spelled out.
import { fork, inWgsl } from "./bilingual.js";
import { BUILT_IN_TYPE, PRECEDENCE } from "./parse.js";
import { isMatrix, isScalar, isVector, scalarOf, sizeOf, spell, typeOfLiteral, vectorOf } from "./types.js";

/** Precedences, around those of the binary operators. */
const [CHOICE, UNARY, TIGHTEST] = [0, 20, 21];
const COMPARISON = /^(?:[<>]=?|[=!]=)$/;
const BITWISE = /^(?:[&|^]|<<|>>)$/;

const ALIKE =
  /^(?:abs|sign|floor|ceil|round|trunc|fract|sqrt|pow|exp2?|log2?|a?(?:sin|cos|tan)|tanh|normalize|cross|reflect|transpose|fwidth)$/;
const TO_A_FLOAT = /^(?:dot|length|distance|determinant)$/;
/** GLSL lets these take a number beside a vector. */
const WIDENING = /^(?:min|max|clamp|step|smoothstep)$/;
const RENAMED = { inversesqrt: "inverseSqrt", dFdx: "dpdx" };
const SAMPLING = { texture: "textureSample", textureLod: "textureSampleLevel", textureGrad: "textureSampleGrad" };

const typed = (type, text, precedence = TIGHTEST) => ({ type, text, precedence });
const within = (least, { text, precedence }) => (precedence < least ? `(${text})` : text);
// WGSL would take the `<` and `>` of two arguments for a template's brackets.
const listOf = (args) => args.map((arg) => (arg.type === "bool" ? within(UNARY, arg) : arg.text)).join(",");
const converted = (type, arg) => (arg.type === type ? arg : typed(type, inWgsl(`${spell(type)}(`, arg.text, ")")));

export function refuse(what) {
  throw new SyntaxError(`${what} cannot be translated to WGSL.`);
}

/** The variable that an assignment changes. */
export const rootOf = (target) => (target.owner ? rootOf(target.owner) : target);

function construct(type, args) {
  const [first] = args;
  const size = sizeOf(type);
  if (isMatrix(type)) {
    const isPlain = args.length === size * size || (args.length === size && args.every((arg) => isVector(arg.type)));
    if (!isPlain) refuse(`A ${type} that is made of neither columns nor single numbers`);
  } else if (args.length === 1 && sizeOf(first.type) > size) {
    return typed(type, `${spell(type)}(${within(TIGHTEST, first)}.${"xyzw".slice(0, size)})`);
  }
  const isCast = args.length === 1 && sizeOf(first.type) === size;
  const parts = isCast ? args : args.map((arg) => converted(vectorOf(scalarOf(type), sizeOf(arg.type)), arg));
  return typed(type, `${spell(type)}(${listOf(parts)})`);
}

function callBuiltIn(name, args) {
  const { type } = args.find((arg) => !isScalar(arg.type)) ?? args[0];
  const list = listOf(args);
  if (name === "atan" && args.length === 2) return typed(type, `atan${fork("", "2")}(${list})`);
  if (ALIKE.test(name) || (name === "mix" && scalarOf(args[2].type) === "float"))
    return typed(type, `${name}(${list})`);
  if (TO_A_FLOAT.test(name)) return typed("float", `${name}(${list})`);
  if (WIDENING.test(name)) return typed(type, `${name}(${listOf(args.map((arg) => converted(type, arg)))})`);
  if (Object.hasOwn(RENAMED, name)) return typed(type, `${fork(name, RENAMED[name])}(${list})`);
  // Babylon puts a factor in front of this one.
  if (name === "dFdy") return typed(type, `${fork("dFdy", "(dpdy")}(${list})${fork("", ")")}`);
  if (Object.hasOwn(SAMPLING, name)) {
    const [{ text }, ...rest] = args;
    const wgsl = name === "texture" && rest.length === 2 ? "textureSampleBias" : SAMPLING[name];
    return typed("vec4", `${fork(name, wgsl)}(${text}${fork("", `,${text}Sampler`)},${listOf(rest)})`);
  }
  if (name === "floatBitsToUint" && type === "float") return typed("uint", `${fork(name, "bitcast<u32>")}(${list})`);
  if (name === "texelFetch") return typed("vec4", `${fork(name, "textureLoad")}(${list})`);
  if (name === "textureSize")
    return typed("ivec2", `${fork(name, "vec2i(textureDimensions")}(${list})${fork("", ")")}`);
  if (name !== "mod") refuse(`${name}()`);
  const [x, y] = args.map((arg) => within(TIGHTEST, arg));
  return typed(type, fork(`mod(${list})`, `(${x}-${y}*floor(${x}/${y}))`));
}

function callOwn({ short, type, parameters }, nodes, scope) {
  const args = nodes.map((node, at) => {
    if (parameters[at].direction === "in") return express(node, scope);
    const variable = node.kind === "name" && scope.get(node.name);
    if (!variable?.isLocal) refuse("An out argument that is not a whole local variable");
    return typed(variable.type, fork("", variable.isPointer ? "" : "&") + variable.short);
  });
  return typed(type, `${short}(${listOf(args)})`);
}

export function combine(operator, left, right) {
  const precedence = PRECEDENCE.get(operator);
  const isShift = /^(?:<<|>>)$/.test(operator);
  if (!isShift && scalarOf(left.type) !== scalarOf(right.type)) refuse(`${left.type} ${operator} ${right.type}`);
  let { type } = [left, right].find((side) => isVector(side.type)) ?? (isScalar(left.type) ? right : left);
  if (isShift) [type, right] = [left.type, converted(vectorOf("uint", sizeOf(left.type)), right)];
  else if (BITWISE.test(operator)) [left, right] = [converted(type, left), converted(type, right)];
  if (isMatrix(type) && operator !== "*" && left.type !== right.type) refuse(`A matrix ${operator} a number`);

  // WGSL wants brackets wherever it thinks that a reader might be in doubt.
  const isLogical = /^(?:&&|\|\|)$/.test(operator);
  const doubtful = isLogical ? PRECEDENCE.get("==") : COMPARISON.test(operator) ? PRECEDENCE.get("+") : 0;
  const least = BITWISE.test(operator) ? UNARY : Math.max(precedence, doubtful);
  const first = isLogical && left.precedence === precedence ? left.text : within(least, left);
  const second = within(Math.max(least, precedence + 1), right);
  const text = first + operator + (operator === "-" && second.startsWith("-") ? " " : "") + second;
  if (!COMPARISON.test(operator)) return typed(type, text, precedence);
  return typed("bool", isVector(type) ? inWgsl(operator === "==" ? "all(" : "any(", text, ")") : text, precedence);
}

const KINDS = {
  literal: ({ text }) => typed(typeOfLiteral(text), text),

  name({ name }, scope) {
    const { type, short, isPointer } = scope.get(name) ?? refuse(name);
    return typed(type, isPointer ? inWgsl("(*", short, ")") : short);
  },

  member({ owner, name }, scope) {
    const whole = express(owner, scope);
    if (isScalar(whole.type) || /[stpq]/.test(name)) refuse(`${whole.type}.${name}`);
    return typed(vectorOf(scalarOf(whole.type), name.length), `${within(TIGHTEST, whole)}.${name}`);
  },

  index({ owner, index }, scope) {
    const whole = express(owner, scope);
    const type = isMatrix(whole.type) ? vectorOf("float", sizeOf(whole.type)) : scalarOf(whole.type);
    return typed(type, `${within(TIGHTEST, whole)}[${express(index, scope).text}]`);
  },

  call({ name, args }, scope) {
    const own = scope.get(name);
    if (own?.parameters) return callOwn(own, args, scope);
    const values = args.map((arg) => express(arg, scope));
    return BUILT_IN_TYPE.test(name) ? construct(name, values) : callBuiltIn(name, values);
  },

  unary({ operator, operand }, scope) {
    const value = express(operand, scope);
    if (isMatrix(value.type)) refuse("A negated matrix");
    return typed(value.type, operator + within(TIGHTEST, value), UNARY);
  },

  binary: ({ operator, left, right }, scope) => combine(operator, express(left, scope), express(right, scope)),

  // flatten.js has made an `if` of each that `select` will not do for.
  choice(node, scope) {
    const [test, ifTrue, ifFalse] = [node.test, node.ifTrue, node.ifFalse].map((part) => express(part, scope));
    const glsl = `${within(CHOICE + 1, test)}?${ifTrue.text}:${ifFalse.text}`;
    return typed(ifTrue.type, fork(glsl, `select(${listOf([ifFalse, ifTrue, test])})`), CHOICE);
  },
};

/** `scope` maps each name in reach to its type and its short name. */
export function express(node, scope) {
  return KINDS[node.kind](node, scope);
}
