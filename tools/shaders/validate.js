// Checks GLSL with the build of glslang that Babylon ships. The oldest ES that it takes is 3.10, whose rules for types
// are those of WebGL2's 3.00. What 3.10 adds are functions and qualifiers, all of which translate.js refuses.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { runInNewContext } from "node:vm";

const { resolve } = createRequire(import.meta.url);
const messages = [];

// It is a browser script that fetches its WebAssembly, so it gets a context whose fetch reads the disk.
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

const glslang = await load("glslang");

function asCompleteShader(library, { slots, samplers }) {
  const block = `layout(binding=0) uniform Slots { ${slots.map((slot) => `vec4 ${slot};`).join(" ")} } uniforms;`;
  return [
    "#version 310 es",
    ...["float", "int", "texture2D", "sampler"].map((type) => `precision highp ${type};`),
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
export function validate(library, bindings) {
  messages.length = 0;
  try {
    glslang.compileGLSL(asCompleteShader(library, bindings), "fragment");
  } catch (cause) {
    const lines = library.split("\n");
    const quoted = messages.join("\n").replace(/ERROR: 0:(\d+):.*/g, (error, line) => `${error}\n${lines[line - 1]}`);
    throw new Error(quoted, { cause });
  }
}
