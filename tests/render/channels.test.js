import { ENGINES } from "../support/browser.js";
import { testChannels } from "../support/channels.js";
import { runOnBoth as run } from "../support/lab.js";

describe.each(ENGINES)("on %s", (engine) => {
  testChannels(run, engine);

  test("shadows, fog and tone mapping stay Babylon's", async () => {
    const seen = await run(engine, async (stage) => {
      const board = stage.board();
      N.applySurface(board, { surface: "paper" });
      const plain = await stage.shot();
      const roof = stage.sheet({ width: 2, height: 2 });
      roof.position.y = 0.3;
      new B.ShadowGenerator(256, stage.key).addShadowCaster(roof);
      board.receiveShadows = true;
      const shadowed = await stage.shot();
      stage.scene.imageProcessingConfiguration.exposure = 0.3;
      const dimmed = await stage.shot();
      Object.assign(stage.scene, { fogMode: B.Scene.FOGMODE_EXP, fogDensity: 50, fogColor: B.Color3.Red() });
      return {
        plain: plain.mean,
        shadowed: shadowed.mean,
        dimmed: dimmed.mean,
        fogged: (await stage.shot()).meanColor,
      };
    });
    expect(seen.shadowed).toBeLessThan(0.75 * seen.plain);
    expect(seen.dimmed).toBeLessThan(0.75 * seen.shadowed);
    expect(seen.fogged[0]).toBeGreaterThan(5 * seen.fogged[1]);
  });
});
