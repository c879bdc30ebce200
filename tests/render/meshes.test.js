import { ENGINES } from "../support/browser.js";
import { runInSharedLab as run, runOnBoth } from "../support/lab.js";
import { SURFACES } from "../support/surfaces.js";

/** Gray levels (RMS) that rounding in a transform may cost. A pattern that slid by a pixel costs several times this. */
const ROUNDING = 0.6;

describe("true to size, on stock meshes", () => {
  const SHAPES = {
    "the top of a box": ["CreateBox", { width: 0.4, height: 0.04, depth: 0.15 }, { top: 0.02 }],
    "the side of a box": ["CreateBox", { width: 0.9, height: 0.1, depth: 0.3 }, { front: 0.15 }],
    "a scaled unit box": ["CreateBox", {}, { top: 0.05, scaling: [2, 0.1, 0.3] }],
    "a ground": ["CreateGround", { width: 6, height: 2 }, { top: 0 }],
    "a plane": ["CreatePlane", { width: 0.2, height: 1 }, { front: 0 }],
    "a cylinder": ["CreateCylinder", { diameter: 0.5, height: 0.2, tessellation: 64 }, { front: 0.25 }],
    "a sphere's equator": ["CreateSphere", { diameter: 1 }, { front: 0.5 }],
    "a sphere's pole": ["CreateSphere", { diameter: 1 }, { top: 0.5 }],
    "a torus": ["CreateTorus", { diameter: 1, thickness: 0.5, tessellation: 64 }, { front: 0.75 }],
    "a box with no UVs": ["CreateBox", { size: 0.3 }, { top: 0.15, strip: "uv" }],
    "a box with no normals": ["CreateBox", { size: 0.3 }, { top: 0.15, strip: "normal" }],
    "a box in centimeters": ["CreateBox", { size: 30 }, { top: 15, unitsPerMeter: 100 }],
  };

  test.each(Object.entries(SHAPES))("linen has 1.6 mm threads on %s", async (_, shape) => {
    const pitches = await run(
      "webgl2",
      async (stage, [builder, size, { top, front, scaling, strip, unitsPerMeter = 1 }]) => {
        const mesh = B[builder]("mesh", size, stage.scene);
        if (scaling) mesh.scaling.fromArray(scaling);
        if (strip) mesh.removeVerticesData(strip);
        N.applySurface(mesh, { surface: "cloth", unitsPerMeter, unevenness: 0 });
        stage.resize(360, 360);
        const distance = 0.11 * unitsPerMeter;
        if (front === undefined) stage.orbit(distance, 89.9, -90, [0, top, 0]);
        else stage.orbit(distance, 0, -90, [0, 0, -front]);
        const picture = await stage.shot();
        const metersPerPixel = (0.22 * Math.tan(stage.camera.fov / 2)) / picture.height;
        // Plain weave repeats every thread and every two; the range admits only the first.
        return ["across", "down"].map(
          (axis) => metersPerPixel * picture.crop(0.2, 0.2, 0.8, 0.8).period(axis, 5.5, 13),
        );
      },
      shape,
    );
    for (const pitch of pitches) expect(Math.abs(pitch / 0.0016 - 1)).toBeLessThan(0.04);
  });

  test.each([1, 3])("rings are their width apart on a board scaled %d times", async (scale) => {
    const width = await run(
      "webgl2",
      async (stage, scale) => {
        const board = stage.board({ width: 1 / scale, height: 0.04 / scale, depth: 0.6 / scale });
        board.scaling.setAll(scale);
        N.applySurface(board, {
          surface: "wood",
          species: "sugi",
          construction: "solid",
          cut: "quarter",
          ringWidth: 0.005,
          knots: 0,
          streaks: 0,
          fibers: 0,
          grit: 0,
        });
        stage.resize(32, 960);
        stage.orbit(0.5, 89.9);
        const { luma } = await stage.shot();
        const column = Array.from({ length: 960 }, (_, row) => luma[32 * row + 16]);
        const rings = column.filter(
          (value, row) =>
            value <= Math.min(...column.slice(Math.max(row - 2, 0), row + 3)) && value < column[row - 2] - 8,
        );
        return Math.tan(stage.camera.fov / 2) / rings.length;
      },
      scale,
    );
    expect(Math.abs(width / 0.005 - 1)).toBeLessThan(0.2);
  });

  test.each([
    [[3, 0.1, 0.5], "across"],
    [[0.5, 0.1, 3], "down"],
  ])("the grain follows the longest side of a unit box scaled %j", async (scaling, along) => {
    const grain = await run(
      "webgl2",
      async (stage, scaling) => {
        const box = stage.board({ width: 1, height: 1, depth: 1 });
        box.scaling.fromArray(scaling);
        N.applySurface(box, { surface: "wood", species: "sugi", knots: 0 });
        stage.orbit(0.3, 89.9, -90, [0, 0.05, 0]);
        return (await stage.shot()).grain;
      },
      scaling,
    );
    expect(grain[along]).toBeLessThan(0.5 * grain[along === "across" ? "down" : "across"]);
  });
});

describe.each(ENGINES)("on %s", (engine) => {
  describe.each(SURFACES)("$surface", ({ surface, first }) => {
    const recipe = { surface, ...first };

    test("stays on a mesh that is moved, skinned, morphed or updated", async () => {
      const seen = await runOnBoth(
        engine,
        async (stage, recipe) => {
          const { scene, camera, key, fill } = stage;
          const sheet = stage.sheet({ updatable: true });
          N.applySurface(sheet, recipe);
          const rest = await stage.shot();
          // The camera and the lights ride along, so a pattern that stays gives the same picture.
          const rig = new B.TransformNode("rig", scene);
          camera.parent = key.parent = fill.parent = rig;
          rig.position.set(0.31, 0, -0.17);
          const slid = sheet.getVerticesData("position").map((value, at) => value + [0.31, 0, -0.17][at % 3]);
          const seen = {};
          const compare = async (name) => (seen[name] = (await stage.shot()).differenceFrom(rest));

          sheet.morphTargetManager = new B.MorphTargetManager(scene);
          const target = new B.MorphTarget("slide", 1, scene);
          target.setPositions(slid);
          sheet.morphTargetManager.addTarget(target);
          sheet.alwaysSelectAsActiveMesh = true;
          await compare("morphed");
          sheet.morphTargetManager = null;

          const flat = sheet.getVerticesData("position", true, true);
          sheet.updateVerticesData("position", slid);
          await compare("updated");
          sheet.updateVerticesData("position", flat);

          rig.rotation.y = 0.8;
          sheet.parent = rig;
          await compare("moved");
          sheet.parent = null;

          sheet.skeleton = new B.Skeleton("skeleton", "skeleton", scene);
          const bone = new B.Bone("bone", sheet.skeleton, null, B.Matrix.Identity());
          sheet.setVerticesData("matricesIndices", new Array(16).fill(0));
          sheet.setVerticesData(
            "matricesWeights",
            [0, 1, 2, 3].flatMap(() => [1, 0, 0, 0]),
          );
          bone.position = rig.position;
          bone.rotation = rig.rotation;
          await compare("skinned");

          rig.position.x += 0.003;
          await compare("control");
          return seen;
        },
        recipe,
      );
      const { control, ...followed } = seen;
      expect(control).toBeGreaterThan(2 * ROUNDING);
      for (const difference of Object.values(followed)) expect(difference).toBeLessThan(ROUNDING);
    });

    test("is lit and sized alike on instances, thin instances, mirrored meshes and right-handed scenes", async () => {
      const seen = await runOnBoth(
        engine,
        async (stage, recipe) => {
          const board = stage.board();
          // Wood without arches, so that any two pieces have like statistics.
          N.applySurface(board, recipe.surface === "wood" ? { ...recipe, cut: "quarter", knots: 0 } : recipe);
          stage.key.direction.set(0, -1, 0);
          const seen = {};
          const measure = async (name) => {
            const picture = await stage.shot();
            seen[name] = { mean: picture.mean, grain: picture.grain.down };
          };
          await measure("plain");
          board.scaling.x = -1;
          await measure("mirrored");
          board.scaling.setAll(0.25);
          board.thinInstanceAdd(B.Matrix.Scaling(4, 4, 4));
          await measure("thin instance");
          board.thinInstanceSetBuffer("matrix", null);
          board.isVisible = false;
          const instance = board.createInstance("instance");
          instance.scaling.setAll(1);
          await measure("instance");
          stage = stage.rightHanded();
          stage.key.direction.set(0, -1, 0);
          N.applySurface(stage.board(), N.getSurface(board.material).recipe);
          await measure("right-handed");
          return seen;
        },
        recipe,
      );
      for (const [name, { mean, grain }] of Object.entries(seen)) {
        expect({
          name,
          alike: Math.abs(mean / seen.plain.mean - 1) < 0.06 && Math.abs(grain / seen.plain.grain - 1) < 0.3,
        }).toEqual({ name, alike: true });
      }
    });
  });

  test("a twill leans the same way, and is lit from the same side, whatever the handedness or the mirroring", async () => {
    const seen = await runOnBoth(engine, async (stage) => {
      const twill = { surface: "cloth", fabric: "wool", unevenness: 0 };
      const lean = ({ luma, width }) => {
        const step = (by) => luma.slice(by).reduce((sum, value, at) => sum + (value - luma[at]) ** 2, 0);
        return step(6 * width + 6) / step(6 * width - 6);
      };
      // Light from the left falls on the flanks where the yarn brightens toward the right.
      const look = async (stage, heading) => {
        stage.orbit(0.11, 89.9, heading);
        stage.key.direction.set(1, -0.5, 0);
        const fromLeft = await stage.shot();
        stage.key.direction.x *= -1;
        const { luma } = await stage.shot();
        const flanks = luma
          .slice(2)
          .map(
            (value, at) =>
              (value + fromLeft.luma[at + 2] - luma[at] - fromLeft.luma[at]) * (fromLeft.luma[at + 1] - luma[at + 1]),
          );
        return { lean: Math.log(lean(fromLeft)), litFlank: flanks.reduce((sum, value) => sum + value) / flanks.length };
      };
      const sheet = stage.sheet();
      N.applySurface(sheet, twill);
      const seen = [await look(stage, -90)];
      sheet.scaling.x = -1;
      seen.push(await look(stage, -90));
      const other = stage.rightHanded();
      N.applySurface(other.sheet(), twill);
      return [...seen, await look(other, 90)];
    });
    const [plain] = seen;
    expect(Math.abs(plain.lean)).toBeGreaterThan(0.15);
    expect(plain.litFlank).toBeGreaterThan(10);
    for (const { lean, litFlank } of seen) {
      expect(Math.abs(lean / plain.lean - 1)).toBeLessThan(0.3);
      expect(Math.abs(litFlank / plain.litFlank - 1)).toBeLessThan(0.2);
    }
  });

  test("follows a mesh whose vertices are replaced, and lets Babylon's mesh tools work", async () => {
    const seen = await runOnBoth(engine, async (stage) => {
      const board = stage.board();
      N.applySurface(board, { surface: "wood" });
      const expected = await stage.shot();
      const seen = [];
      B.CreateSphereVertexData({ diameter: 0.03 }).applyToMesh(board);
      await stage.shot();
      B.CreateBoxVertexData({ width: 0.4, height: 0.04, depth: 0.15 }).applyToMesh(board);
      for (const tool of [
        "computeWorldMatrix",
        "convertToUnIndexedMesh",
        "convertToFlatShadedMesh",
        "makeGeometryUnique",
      ]) {
        if (tool === "makeGeometryUnique") board.clone("twin").setEnabled(false);
        board[tool]();
        seen.push((await stage.shot()).differenceFrom(expected));
      }
      return seen;
    });
    expect(Math.max(...seen)).toBeLessThan(ROUNDING);
  });

  test("light passes through a sheet, but not into a solid", async () => {
    const seen = await runOnBoth(engine, async (stage) => {
      stage.fill.intensity = 0;
      stage.key.direction.set(0, 1, 0.1);
      const sheet = stage.sheet();
      N.applySurface(sheet, { surface: "paper" });
      const through = (await stage.shot()).mean;
      sheet.setEnabled(false);
      stage.board().material = sheet.material;
      await stage.scene.whenReadyAsync();
      const solid = await stage.frame();
      return { through, solid: solid.mean, drawn: stage.coverage(solid) };
    });
    expect(seen.through).toBeGreaterThan(80);
    expect(seen.drawn).toBe(1);
    expect(seen.solid).toBeLessThan(3);
  });
});
