// One GLSL entry file to what the library ships: both languages, and where each uniform is packed.
import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { glslOf } from "./bilingual.js";
import { translate } from "./translate.js";
import { validate } from "./validate.js";

const FLOATS = { float: 1, vec2: 2, vec3: 3, vec4: 4 };
const UNIFORM = /^uniform (\w+) u([A-Z]\w*);.*$/gm;
const SWITCH = /^bool (nm\w+) = false;/gm;

function withIncludes(path, seen = new Set()) {
  if (seen.has(path)) return "";
  seen.add(path);
  return readFileSync(path, "utf8").replace(/^#include "(.+)"\s*$/gm, (_, included) =>
    withIncludes(resolve(dirname(path), included), seen),
  );
}

const keyOf = (name) => name[0].toLowerCase() + name.slice(1);

// `uniform float uRingWidth;` becomes a component of a shared vec4, and `uniform sampler2D uNoise;` becomes nmNoise.
function packUniforms(source, prefix) {
  const declared = [...source.matchAll(UNIFORM)].map(([, type, name]) => ({ name, floats: FLOATS[type] }));
  const replacements = new Map();
  const samplers = {};
  const offsets = {};
  const filled = [];
  for (const { name } of declared.filter(({ floats }) => !floats)) {
    samplers[keyOf(name)] = `nm${name}`;
    replacements.set(`u${name}`, `nm${name}`);
  }
  for (const { name, floats } of declared.filter(({ floats }) => floats).sort((a, b) => b.floats - a.floats)) {
    let slot = filled.findIndex((used) => used + floats <= 4);
    if (slot < 0) slot = filled.push(0) - 1;
    offsets[keyOf(name)] = 4 * slot + filled[slot];
    replacements.set(`u${name}`, `slot${slot}.${"xyzw".slice(filled[slot], filled[slot] + floats)}`);
    filled[slot] += floats;
  }
  const slots = filled.map((_, slot) => prefix + slot);
  // Each slot is read once. A driver checks the bounds of every read of a buffer, which slows its compiler.
  const library = (slots.map((_, at) => `vec4 slot${at};`).join("") + source)
    .replace(UNIFORM, "")
    .replace(/\bu[A-Z]\w*/g, (name) => replacements.get(name) ?? name)
    .replace("void nmMain() {", `$&${slots.map((slot, at) => `slot${at} = ${slot};`).join("")}`);
  return { library, offsets, samplers, slots };
}

/** The constants that are plain numbers, or vectors of them, so that TypeScript need not repeat one. */
function constantsIn(source) {
  const declared = [...source.matchAll(/^const \w+ ([A-Z_]+) = (?:vec\d\(([-\d., ]+)\)|([-\d.]+));/gm)];
  return declared.map(([, name, vector, number]) => [name, vector ? vector.split(",").map(Number) : Number(number)]);
}

export function compileShader(path) {
  const prefix = path.endsWith(".vertex.glsl") ? "nmVertex" : "nmFragment";
  const { library, ...layout } = packUniforms(withIncludes(path), prefix);
  const bindings = { slots: layout.slots, samplers: Object.values(layout.samplers) };
  validate(library, bindings); // Compiled as written first, so that an error quotes the author's names.
  const switches = [...library.matchAll(SWITCH)].map(([, name]) => name);
  const code = translate(library, { ...bindings, switches });
  validate(switches.map((name) => `const bool ${name}=false;`).join("") + glslOf(code), bindings);
  const structures = switches.flatMap((name) => (name.startsWith("nmWith") ? keyOf(name.slice("nmWith".length)) : []));
  return { shader: { code, structures, ...layout }, constants: constantsIn(library) };
}
