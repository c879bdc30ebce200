import { DOC_PAGES, examplesIn } from "../support/docPages.js";
import { codeOf, writeExampleFiles } from "../support/examples.js";
import { runInSharedLab as run } from "../support/lab.js";

beforeAll(() => writeExampleFiles(".cache/lab"));

const GUIDE = "docs/shop.md";

test.each(DOC_PAGES.filter((page) => page !== GUIDE && examplesIn(page).length > 0))(
  "the examples in %s run",
  async (page) => {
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
  },
);

test("the shop's guide ends with a chair whose buttons change its fabric, and save it for AR", async () => {
  const seen = await run(
    "webgl2",
    async (stage, code) => {
      const panel = document.createElement("div");
      await examples.run(stage, code, { panel });
      const [linen, red, , ar, link] = panel.children;
      const seat = stage.scene.meshes.find(({ material }) => material?.name.startsWith("fabric"));
      stage.orbit(4 * seat.getBoundingInfo().boundingSphere.radiusWorld, 70, -90, seat.getBoundingInfo().boundingSphere.centerWorld.asArray()); // prettier-ignore
      const redness = [];
      for (const button of [red, linen]) {
        button.click();
        const [r, g] = (await stage.shot()).crop(0.45, 0.55, 0.55, 0.62).meanColor;
        redness.push(r / g);
      }
      link.onclick = () => false;
      await ar.onclick();
      return { redness, file: (await (await fetch(link.href)).text()).slice(0, 80) };
    },
    codeOf(GUIDE),
  );
  expect(seen.redness[0]).toBeGreaterThan(2);
  expect(seen.redness[1]).toBeCloseTo(1, 1);
  expect(seen.file).toMatch(/^PK.*model\.usda/s);
});
