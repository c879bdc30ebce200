// GLSL's types, by name.
import { fork } from "./bilingual.js";

const SCALARS = {
  float: ["", "f32", "f"],
  int: ["i", "i32", "i"],
  uint: ["u", "u32", "u"],
  bool: ["b", "bool", "<bool>"],
};

export const isMatrix = (type) => /^mat\d$/.test(type);
export const isVector = (type) => /^[iub]?vec\d$/.test(type);
export const isScalar = (type) => Object.hasOwn(SCALARS, type);
export const sizeOf = (type) => (isScalar(type) ? 1 : Number(type.at(-1)));
export const vectorOf = (scalar, size) => (size === 1 ? scalar : `${SCALARS[scalar][0]}vec${size}`);

export function scalarOf(type) {
  if (!isVector(type)) return isMatrix(type) ? "float" : type;
  return Object.keys(SCALARS).find((scalar) => vectorOf(scalar, sizeOf(type)) === type);
}

export function typeOfLiteral(text) {
  if (/^(?:true|false)$/.test(text)) return "bool";
  if (/u$/i.test(text)) return "uint";
  return /^(?:0x.*|\d+)$/i.test(text) ? "int" : "float";
}

/** A built-in type in both languages. */
export function spell(type) {
  if (isMatrix(type)) return type + fork("", `x${sizeOf(type)}f`);
  const [prefix, scalar, suffix] = SCALARS[scalarOf(type)];
  return isScalar(type) ? fork(type, scalar) : `${fork(prefix, "")}vec${sizeOf(type)}${fork("", suffix)}`;
}
