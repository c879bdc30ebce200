// Runs the JavaScript examples of one page of the docs, in order, each seeing the last.
import { mkdirSync, writeFileSync } from "node:fs";
import { PNG } from "pngjs";
import { examplesIn } from "./docPages.js";
import { boxesDocument, toGlb } from "./gltfFiles.js";

const MODULES = {
  "babylonjs-natural-materials": "N",
  "babylonjs-natural-materials/gltf": "G",
  "babylonjs-natural-materials/swatch": "S",
};

/** An example with its imports taken from the page's globals. A name that the module lacks throws, as it would. */
function linked(example) {
  return example
    .replace(/^import "@babylonjs\/.*$/gm, "")
    .replace(
      /^import (\{[^}]*\}) from "(.*)";$/gm,
      (_, names, module) => `const ${names} = exportsOf(${MODULES[module]});`,
    );
}

/** The code for `examples.run` in page/examples.js. */
export function codeOf(page) {
  const examples = examplesIn(page);
  return `${examples.map((example) => `{\n${linked(example)}\nfinished();\n`).join("")}${"}".repeat(examples.length)}`;
}

/** Puts the files that the examples name beside the lab. */
export async function writeExampleFiles(folder) {
  const sofa = boxesDocument({ sofa: {} });
  sofa.getRoot().listNodes()[0].setName("sofa");
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${folder}/sofa.glb`, await toGlb(sofa));
  writeFileSync(`${folder}/chair.glb`, await toGlb(boxesDocument({ "wood Brown": {}, "fabric Blue": {} })));
  const gray = Object.assign(new PNG({ width: 128, height: 128 }), {
    data: Buffer.alloc(4 * 128 ** 2, Buffer.from([150, 150, 150, 255])),
  });
  writeFileSync(`${folder}/linen.png`, PNG.sync.write(gray));
  writeFileSync(`${folder}/flowers.png`, PNG.sync.write(new PNG({ width: 4, height: 4 })));
}

/** Runs the README's examples under the Babylon Playground's default light, and looks at what each dressed. */
export async function expectReadmeToDraw(run, engine) {
  const seen = await run(
    engine,
    async (stage, code) => {
      stage.key.dispose();
      stage.fill.intensity = 0.7;
      await examples.run(stage, code);
      const meshes = stage.scene.meshes.filter((mesh) => mesh.isEnabled() && N.getSurface(mesh.material));
      const seen = [];
      for (const mesh of meshes.filter(({ hasVertexAlpha }) => !hasVertexAlpha)) {
        for (const other of meshes) other.isVisible = other === mesh;
        mesh.computeWorldMatrix(true);
        const { centerWorld, radiusWorld } = mesh.getBoundingInfo().boundingSphere;
        stage.orbit(2 * radiusWorld, 40, -70, centerWorld.asArray());
        const [red, , blue] = (await stage.shot()).crop(0.48, 0.48, 0.52, 0.52).meanColor;
        seen.push({ surface: N.getSurface(mesh.material).recipe.surface, isWarm: red > blue + 5 && red > 40 });
      }
      return seen;
    },
    codeOf("README.md"),
  );
  expect(seen.filter(({ isWarm }) => !isWarm)).toEqual([]);
  expect(new Set(seen.map(({ surface }) => surface))).toEqual(new Set(["wood", "cloth", "paper"]));
}
