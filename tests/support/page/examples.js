import * as B from "@babylonjs/core";

function exportsOf(module) {
  const get = (_, name) => {
    if (!(name in module)) throw new Error(`There is no export ${name}.`);
    return module[name];
  };
  return new Proxy({}, { get });
}

/** Runs code from ../examples.js with Babylon and some more names in scope, and returns how many examples finished. */
export async function run({ scene, engine }, code, names = {}) {
  let count = 0;
  const scope = { ...B, scene, engine, exportsOf, finished: () => count++, ...names };
  await new Function("scope", `with (scope) return (async () => { "use strict"; ${code} })();`)(scope);
  for (const texture of scene.textures)
    if (texture.url === "flowers.png") await new Promise((done) => B.Texture.WhenAllReady([texture], done));
  return count;
}
