// Runs every JavaScript example in the README and the docs. Those of one page run in order, each seeing the last.
import { mkdirSync, writeFileSync } from "node:fs";
import { PNG } from "pngjs";
import { DOC_PAGES, examplesIn } from "../support/docPages.js";
import { boxesDocument, toGlb } from "../support/gltfFiles.js";
import { useLab } from "../support/lab.js";

const MODULES = { "babylonjs-natural-materials": "N", "babylonjs-natural-materials/gltf": "G" };

/** An example with its imports taken from the page's globals. A name that the module lacks throws, as it would. */
function linked(example) {
  return example
    .replace(/^import "@babylonjs\/.*$/gm, "")
    .replace(
      /^import (\{[^}]*\}) from "(.*)";$/gm,
      (_, names, module) => `const ${names} = exportsOf(${MODULES[module]});`,
    );
}

// The files that the examples name.
beforeAll(async () => {
  const sofa = boxesDocument({ sofa: {} });
  sofa.getRoot().listNodes()[0].setName("sofa");
  mkdirSync(".cache/lab", { recursive: true });
  writeFileSync(".cache/lab/sofa.glb", await toGlb(sofa));
  writeFileSync(".cache/lab/chair.glb", await toGlb(boxesDocument({ "wood Brown": {}, "fabric Blue": {} })));
  writeFileSync(".cache/lab/flowers.png", PNG.sync.write(new PNG({ width: 4, height: 4 })));
});
const run = useLab();

test.each(DOC_PAGES.filter((page) => examplesIn(page).length > 0))("the examples in %s run", async (page) => {
  const examples = examplesIn(page);
  const code = `${examples.map((example) => `{\n${linked(example)}\nfinished();\n`).join("")}${"}".repeat(examples.length)}`;
  const count = await run(
    "webgl2",
    async (stage, code) => {
      const { scene, engine } = stage;
      const mesh = stage.board();
      N.createBoard("board", { length: 0.1, width: 0.05, thickness: 0.01 }, scene);
      let count = 0;
      const scope = {
        ...B,
        ...{ scene, engine, mesh, material: mesh.material },
        texture: stage.drawing((pen) => pen.fillRect(0, 0, 9, 9)),
        shadowGenerator: new B.ShadowGenerator(16, stage.key),
        finished: () => count++,
        exportsOf: (module) =>
          new Proxy(
            {},
            {
              get(_, name) {
                if (!(name in module)) throw new Error(`There is no export ${name}.`);
                return module[name];
              },
            },
          ),
      };
      await new Function("scope", `with (scope) return (async () => { "use strict"; ${code} })();`)(scope);
      for (const texture of scene.textures)
        if (texture.url === "flowers.png") await new Promise((done) => B.Texture.WhenAllReady([texture], done));
      return count;
    },
    code,
  );
  expect(count).toBe(examples.length);
});
