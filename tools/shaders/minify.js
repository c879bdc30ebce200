// Shrinks a parsed library. Renaming also keeps our names clear of Babylon's, which share their scope.
// Names that start with "nm" are the interface to the glue, and are kept.
import { nodesIn } from "./parse.js";

// No capitals: those are macros, which know no scope. Babylon's fog defines E.
const LETTERS = "abcdefghijklmnopqrstuvwxyz";

export const isInterface = (name) => name.startsWith("nm");

/** a to z, then a0 and on, none of which is a keyword. */
export function shortName(index) {
  return LETTERS[index % LETTERS.length] + (index < LETTERS.length ? "" : Math.floor(index / LETTERS.length) - 1);
}

/** Only what the interface reaches. */
export function withoutUnused(declarations) {
  const used = new Set(declarations.map(({ name }) => name).filter(isInterface));
  for (const name of used) {
    for (const node of nodesIn(declarations.filter((declaration) => declaration.name === name))) {
      if (["name", "call"].includes(node.kind)) used.add(node.name);
      if (node.type) used.add(node.type);
    }
  }
  return declarations.filter(({ name }) => used.has(name));
}

/** Puts a constant in place of its name, where it is one number or is used once. */
function inlineConstants(declarations) {
  const nodes = nodesIn(declarations);
  for (const { isConstant, name, value } of declarations) {
    if (!isConstant) continue;
    const isShadowed = nodes.filter((node) => node.type && node.name === name).length > 1;
    const uses = nodesIn(declarations).filter((node) => node.kind === "name" && node.name === name);
    if (!isShadowed && (value.kind === "literal" || uses.length === 1)) {
      for (const use of uses) Object.assign(use, structuredClone(value));
    }
  }
  return declarations;
}

function shortestNumber(text) {
  if (!/^[\d.]*[.e]/i.test(text)) return text;
  const plain = String(Number(text)).replace(/^0\./, ".").replace(/^\d+$/, "$&.");
  const scientific = Number(text).toExponential().replace("+", "");
  return scientific.length < plain.length ? scientific : plain;
}

/** The declarations that are needed, and a short name for each. */
export function minify(declarations) {
  const kept = withoutUnused(inlineConstants(withoutUnused(declarations)));
  for (const node of nodesIn(kept)) if (node.kind === "literal") node.text = shortestNumber(node.text);
  const names = [...new Set(kept.map(({ name }) => name))];
  return { kept, names: new Map(names.map((name, at) => [name, isInterface(name) ? name : `_${shortName(at)}`])) };
}
