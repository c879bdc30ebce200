// GLSL to WGSL, through the glslang and twgsl builds that Babylon ships.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { runInNewContext } from "node:vm";

const { resolve } = createRequire(import.meta.url);
const messages = [];

// Both are browser scripts that fetch their WebAssembly, so each gets a context whose fetch reads the disk.
function load(name) {
  const asset = (extension) => readFileSync(resolve(`@babylonjs/core/assets/${name}/${name}.${extension}`));
  const report = (message) => messages.push(message);
  const context = {
    console: { log: report, warn: report, error: report },
    fetch: async () => new Response(asset("wasm"), { headers: { "content-type": "application/wasm" } }),
    TextDecoder,
    WebAssembly,
  };
  runInNewContext(asset("js").toString(), context);
  return context[name]();
}

const [glslang, twgsl] = await Promise.all([load("glslang"), load("twgsl")]);

function asCompleteShader(library, { slots, samplers }) {
  const block = `layout(binding=0) uniform Slots { ${slots.map((slot) => `vec4 ${slot};`).join(" ")} } uniforms;`;
  return [
    "#version 450",
    ...(slots.length > 0 ? [block] : []),
    ...slots.map((slot) => `#define ${slot} uniforms.${slot}`),
    ...samplers.flatMap((name, index) => [
      `layout(binding=${2 * index + 1}) uniform texture2D ${name};`,
      `layout(binding=${2 * index + 2}) uniform sampler ${name}Sampler;`,
      `#define ${name} sampler2D(${name}, ${name}Sampler)`,
    ]),
    "#line 1",
    library,
    "void main() { nmMain(); }",
  ].join("\n");
}

/** Compiles a library whose entry is `nmMain`, and throws with the offending line when it is not valid GLSL. */
export function toSpirv(library, bindings) {
  messages.length = 0;
  try {
    return glslang.compileGLSL(asCompleteShader(library, bindings), "fragment");
  } catch (cause) {
    const lines = library.split("\n");
    const quoted = messages.join("\n").replace(/ERROR: 0:(\d+):.*/g, (error, line) => `${error}\n${lines[line - 1]}`);
    throw new Error(quoted, { cause });
  }
}

/** The same library in WGSL, without the entry point and the bindings, which Babylon declares. */
export function toWgsl(library, bindings) {
  const wgsl = twgsl.convertSpirV2WGSL(toSpirv(library, bindings));
  if (messages.length > 0 || !wgsl.includes("fn nmMain_(")) {
    throw new Error(`Could not translate to WGSL: ${messages.join("\n")}\n${wgsl}`);
  }
  return wgsl
    .slice(0, wgsl.indexOf("fn main_1("))
    .replace(/struct Slots \{[^}]*\}/, "")
    .replace(/^@group.*$/gm, "")
    .replace("fn nmMain_(", "fn nmMain(");
}
