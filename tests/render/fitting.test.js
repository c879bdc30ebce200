import { ENGINES } from "../support/browser.js";
import { runOnBoth as run } from "../support/lab.js";
import { CLEARLY } from "../support/surfaces.js";

describe.each(ENGINES)("on %s", (engine) => {
  test("four like legs in one mesh are four cuts, and one of them can take another grain axis", async () => {
    const seen = await run(engine, async (stage) => {
      const legs = [-3, -1, 1, 3].map((at) => {
        const leg = B.CreateBox("leg", { width: 0.05, height: 0.05, depth: 0.4 }, stage.scene);
        leg.position.x = 0.03 * at;
        return leg;
      });
      const mesh = B.Mesh.MergeMeshes(legs);
      stage.planView(0.24, 0.16);
      const tops = async () => {
        const picture = await stage.shot();
        return [0, 1, 2, 3].map((at) => picture.crop(at / 4 + 0.05, 0, at / 4 + 0.2, 1));
      };
      const recipe = { surface: "wood", species: "sugi", cut: "quarter", knots: 0 };
      N.applySurface(mesh, recipe);
      const before = await tops();
      N.applySurface(mesh, { ...recipe, grainAxis: "x", parts: [2] });
      const after = await tops();
      const runs = ({ grain }) => (grain.across > grain.down ? "along" : "across");
      return {
        nearest: Math.min(
          ...before.flatMap((top, at) => before.slice(0, at).map((other) => top.differenceFrom(other))),
        ),
        runs: [before, after].map((each) => each.map(runs).join()),
        others: Math.max(...[0, 1, 3].map((at) => after[at].differenceFrom(before[at]))),
      };
    });
    expect(seen.nearest).toBeGreaterThan(CLEARLY);
    expect(seen).toMatchObject({ runs: ["along,along,along,along", "along,along,across,along"], others: 0 });
  });

  test.each(["wood", "cloth"])("a plain material is as it was while its %s is switched off", async (surface) => {
    const difference = await run(
      engine,
      async (stage, surface) => {
        const board = stage.board();
        const bare = await stage.shot();
        const [plugin] = N.applySurface(board, { surface });
        await stage.shot();
        plugin.isEnabled = false;
        return (await stage.shot()).differenceFrom(bare);
      },
      surface,
    );
    expect(difference).toBe(0);
  });

  test("an instance that is dressed alone is drawn so, and comes back", async () => {
    const seen = await run(engine, async (stage) => {
      const source = stage.board({ width: 0.1 });
      const instance = source.createInstance("instance");
      [source.position.x, instance.position.x] = [-0.06, 0.06];
      stage.planView(0.24, 0.14);
      const before = await stage.shot();
      const applied = N.applySurface(instance, { surface: "wood" });
      const after = await stage.shot();
      applied.undo();
      const [left, right] = [0, 0.5].map((from) =>
        after.crop(from, 0, from + 0.5, 1).differenceFrom(before.crop(from, 0, from + 0.5, 1)),
      );
      return { left, right, restored: (await stage.shot()).differenceFrom(before) };
    });
    expect(seen).toMatchObject({ left: 0, restored: 0 });
    expect(seen.right).toBeGreaterThan(CLEARLY);
  });

  test.each(["wood", "cloth"])(
    "empty, unindexed and degenerate meshes give %s no error and no black pixel",
    async (surface) => {
      const darkest = await run(
        engine,
        async (stage, surface) => {
          const ruins = [
            (mesh) => mesh.convertToUnIndexedMesh(),
            (mesh) =>
              mesh.setVerticesData(
                "uv",
                mesh.getVerticesData("uv").map(() => 0),
              ),
            (mesh) =>
              mesh.setVerticesData(
                "uv",
                mesh.getVerticesData("uv").map(() => NaN),
              ),
            (mesh) => mesh.setIndices([...mesh.getIndices(), 0, 0, 1, 2, 2, 2, ...mesh.getIndices().slice(0, 9)]),
            (mesh) =>
              mesh.setVerticesData(
                "position",
                mesh.getVerticesData("position").map(() => 0),
              ),
            (mesh) => mesh.scaling.set(1, 0, 1),
            (mesh) => new B.Geometry("empty", stage.scene).applyToMesh(mesh),
          ];
          const meshes = ruins.flatMap((ruin, at) =>
            [
              B.CreateSphere("ball", { diameter: 0.05, segments: 6 }, stage.scene),
              B.CreateBox("box", { size: 0.04 }, stage.scene),
            ].map((mesh, row) => {
              mesh.position.set(0.06 * (at - 3), 0, 0.06 * row);
              ruin(mesh);
              return mesh;
            }),
          );
          stage.fill.groundColor.set(0.5, 0.5, 0.5);
          stage.orbit(0.5, 60);
          N.applySurface([...meshes, new B.Mesh("empty", stage.scene)], { surface });
          return Math.min(...(await stage.shot()).luma);
        },
        surface,
      );
      expect(darkest).toBeGreaterThan(8);
    },
  );
});
