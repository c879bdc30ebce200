import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { compileShader } from "./compile.js";

const SOURCE = fileURLToPath(new URL("../../src", import.meta.url));
const ENTRY = /\.(vertex|fragment|field)\.glsl$/;

export function shaderFiles() {
  return readdirSync(SOURCE, { recursive: true })
    .filter((path) => path.endsWith(".glsl"))
    .map((path) => join(SOURCE, path));
}

function asModule(path, { shader, constants }) {
  const union = (names) => names.map(JSON.stringify).join(" | ") || "never";
  const names = [Object.keys(shader.offsets), Object.keys(shader.samplers), shader.structures];
  const types = relative(dirname(path), join(SOURCE, "gpu/shader.js")).replaceAll(sep, "/");
  return `import { unpackShader, type Shader } from "./${types}";
export const shader: Shader<${names.map(union).join(", ")}> = /* @__PURE__ */ unpackShader(${JSON.stringify(shader)});
${constants.map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};\n`).join("")}`;
}

/** Git ignores these modules, so one outlives its shader, and would then fail to compile. */
function removeOrphans() {
  for (const path of readdirSync(SOURCE, { recursive: true })) {
    const entry = path.replace(/\.generated\.ts$/, ".glsl");
    if (ENTRY.test(entry) && !existsSync(join(SOURCE, entry))) rmSync(join(SOURCE, path));
  }
}

/** Writes `name.generated.ts` beside each entry file. An unchanged one is left alone, so a watcher stays quiet. */
export function generateShaders() {
  removeOrphans();
  for (const path of shaderFiles().filter((file) => ENTRY.test(file))) {
    const target = path.replace(/\.glsl$/, ".generated.ts");
    try {
      const text = asModule(path, compileShader(path));
      if (!existsSync(target) || readFileSync(target, "utf8") !== text) writeFileSync(target, text);
    } catch (cause) {
      throw new Error(`${relative(SOURCE, path)}: ${cause.message}`, { cause });
    }
  }
}
