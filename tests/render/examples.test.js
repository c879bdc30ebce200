import { DOC_PAGES, examplesIn } from "../support/docPages.js";
import { codeOf, writeExampleFiles } from "../support/examples.js";
import { runInSharedLab as run } from "../support/lab.js";

beforeAll(() => writeExampleFiles(".cache/lab"));

test.each(DOC_PAGES.filter((page) => examplesIn(page).length > 0))("the examples in %s run", async (page) => {
  const count = await run(
    "webgl2",
    (stage, code) => {
      const mesh = stage.board();
      N.createBoard("board", { length: 0.1, width: 0.05, thickness: 0.01 }, stage.scene);
      return examples.run(stage, code, {
        mesh,
        material: mesh.material,
        texture: stage.drawing((pen) => pen.fillRect(0, 0, 9, 9)),
        shadowGenerator: new B.ShadowGenerator(16, stage.key),
      });
    },
    codeOf(page),
  );
  expect(count).toBe(examplesIn(page).length);
});
