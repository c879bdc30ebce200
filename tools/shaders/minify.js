// Shrinks shader libraries. Renaming also keeps our names clear of Babylon's, which share their scope.
// Names that start with "nm" are the interface to the glue, and are kept.

const GLSL_DECLARATION = /\b(?:void|bool|float|u?int|[iub]?vec[234]|mat[234]|struct|[A-Z][a-z]\w*)\s+([A-Za-z]\w*)/g;
const WGSL_DECLARATION = /\b(?:fn|struct)\s+(\w+)|(\w+) :/g;
const SWIZZLE = /^(?:[xyzw]{1,4}|[rgba]{1,4})$/;

function rename(code, declarations) {
  const short = new Map();
  for (const match of code.matchAll(declarations)) {
    const name = match[1] ?? match[2];
    if (!name.startsWith("nm") && !short.has(name)) short.set(name, `_${short.size.toString(36)}`);
  }
  return code.replace(/(\.?)\b([A-Za-z_]\w*)/g, (token, dot, name) =>
    dot && SWIZZLE.test(name) ? token : dot + (short.get(name) ?? name),
  );
}

function squeeze(code) {
  return code
    .replace(/\s+/g, " ")
    .replace(/ ?([(){}[\],;:*?]) ?/g, "$1")
    .replace(/(?<=[\w)\]]) ([-+/<>=!&|^]+) (?=[\w(])/g, "$1")
    .trim();
}

export function minifyGlsl(code) {
  return squeeze(rename(code.replace(/\/\/.*/g, ""), GLSL_DECLARATION));
}

// The translator gives every read of a variable a `let` of its own. A read can move into the expressions that use
// it when nothing can write in between: they all stand before the next statement or call has finished.
function inlineReads(code) {
  const lines = code.split("\n");
  const isPureLet = (line) => /^\s*(let .*)?$/.test(line) && !/_\(/.test(line);
  const uses = (name, text) => text.split(new RegExp(`\\b${name}\\b`)).length - 1;
  lines.forEach((line, index) => {
    const [, name, read] = /^\s*let (x_\d+) : [^=]+ = ([\w.]+|\*\(\w+\)|\(\*\(\w+\)\)[\w.]+);$/.exec(line) ?? [];
    if (!name) return;
    const end = lines.findIndex((later, at) => at > index && !isPureLet(later));
    if (uses(name, lines.slice(index, end + 1).join("\n")) !== uses(name, code)) return;
    for (let at = index + 1; at <= end; at++) {
      lines[at] = lines[at].replace(new RegExp(`\\b${name}\\b`, "g"), read.startsWith("*") ? `(${read})` : read);
    }
    lines[index] = "";
  });
  return lines.join("\n");
}

function shortestFloat(literal) {
  const value = Math.fround(parseFloat(literal));
  let digits = 1;
  while (Math.fround(Number(value.toPrecision(digits))) !== value) digits++;
  return `${Number(value.toPrecision(digits))}f`;
}

export function minifyWgsl(code) {
  const terse = rename(inlineReads(code), WGSL_DECLARATION)
    .replace(/(let \w+) : [^=]+ =/g, "$1 =")
    .replace(/\b(vec[234]|mat[234]x[234])<([fiu])32>/g, "$1$2")
    .replace(/\(\*\((\w+)\)\)/g, "(*$1)")
    .replace(/vec[234]f\(((?:\w|\(\*\w+\))[\w.]*)\.[xyzw](?:, \1\.[xyzw])+\)/g, (built, vector) => {
      const components = [...built.matchAll(/\.([xyzw])[,)]/g)].map((match) => match[1]);
      return `${vector}.${components.join("")}`;
    })
    .replace(/\b\d+\.\d+(?:e[-+]?\d+)?f/g, shortestFloat);
  return squeeze(terse);
}
