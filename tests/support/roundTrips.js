// Exports that are opened again, with and without the loader. They run at both ends of the peer range too.
import { ENGINES } from "./browser.js";
import { installHelpers, jsonOf, measureProduct, PRODUCTS, validate } from "./exporting.js";
import { bytesFrom } from "./pngs.js";

const [WEBGL, WEBGPU] = ENGINES;
const SMALL = { size: [320, 240], options: { maxTextureSize: 512 } };

/** The figures for every product, at full size and on both engines, are bench/export.js's. */
export async function expectFaithful(run, engine, name, product = PRODUCTS[name]) {
  const { file, blurred, reloaded, covered } = await run(engine, measureProduct, name, product, SMALL);
  expect(await validate(bytesFrom(file), 1)).toEqual([]);
  expect(covered).toBeGreaterThan(0.15);
  expect(blurred).toBeLessThan(4);
  expect(reloaded).toBeLessThan(1);
  return jsonOf(bytesFrom(file));
}

export function testRoundTrips(run) {
  beforeAll(() => Promise.all(ENGINES.map((engine) => run(engine, installHelpers))));

  describe("a file looks as the live scene did, with no plugin, and is that scene again with the loader", () => {
    test("the curtain, in its pose", async () => {
      const { materials, nodes } = await expectFaithful(run, WEBGL, "curtain");
      expect(nodes.map(({ name }) => name)).toEqual(
        ["", " hems", " fringe", " tabs", " rod"].map((part) => `curtain${part}`),
      );
      const { extensions } = materials.find(({ name }) => name === "curtain");
      expect(extensions.KHR_materials_diffuse_transmission.diffuseTransmissionFactor).toBeGreaterThan(0.1);
      expect(extensions.KHR_materials_sheen.sheenRoughnessFactor).toBeCloseTo(0.55, 2);
    });

    test("the sheet, with its artwork and its fray, on WebGPU", async () => {
      const { materials } = await expectFaithful(run, WEBGPU, "sheet", {
        ...PRODUCTS.sheet,
        options: { width: 0.06, height: 0.06 },
      });
      expect(materials.map(({ alphaMode }) => alphaMode)).toEqual([undefined, "BLEND"]);
    });
  });

  test("instances, thin ones, skins, morphs, animations and hidden parents go out, and come back with their own grain", async () => {
    const seen = await run(WEBGL, async (stage) => {
      const { scene } = stage;
      const shelf = Object.assign(stage.board(), { name: "shelf", isVisible: false });
      shelf.position.z = 0.02;
      const plank = Object.assign(stage.board({ width: 0.2, depth: 0.05 }), { name: "plank", parent: shelf });
      N.applySurface(plank.material, { surface: "wood", species: "sugi" });
      const twin = plank.createInstance("twin");
      twin.position.z = 0.09;
      twin.scaling.set(1.3, 0.2, 1);
      const row = Object.assign(stage.board({ width: 0.06, depth: 0.05 }), { name: "row", material: plank.material });
      for (const x of [-0.07, 0, 0.07]) row.thinInstanceAdd(B.Matrix.Translation(x, 0, -0.04));

      const arm = Object.assign(stage.board({ width: 0.2, depth: 0.04 }), { name: "arm", material: plank.material });
      const joint = new B.TransformNode("joint");
      arm.skeleton = new B.Skeleton("skin", "skin", scene);
      new B.Bone("joint", arm.skeleton).linkTransformNode(joint);
      const perVertex = (values) => Array.from({ length: arm.getTotalVertices() }, () => values).flat();
      arm.setVerticesBuffer(
        new B.VertexBuffer(stage.engine, Uint8Array.from(perVertex([0, 0, 0, 0])), "matricesIndices", { size: 4 }),
      );
      arm.setVerticesData("matricesWeights", perVertex([1, 0, 0, 0]));
      joint.position.z = -0.1;
      arm.morphTargetManager = new B.MorphTargetManager();
      const longer = new B.MorphTarget("longer", 1);
      longer.setPositions(arm.getVerticesData("position").map((value, at) => (at % 3 ? value : 1.2 * value)));
      arm.morphTargetManager.addTarget(longer);
      const lift = new B.Animation("lift", "position", 30, B.Animation.ANIMATIONTYPE_VECTOR3);
      lift.setKeys([0, 30].map((frame) => ({ frame, value: new B.Vector3(0, frame / 300, -0.1) })));
      new B.AnimationGroup("wave").addTargetedAnimation(lift, joint);
      const unwanted = Object.assign(stage.board(), { name: "floor" });

      stage.orbit(0.45, 80);
      const options = { maxTextureSize: 512, shouldExportNode: (node) => node !== unwanted };
      const files = [await G.exportGlb(scene, options), await G.exportGlb(scene, { ...options, recipesOnly: true })];
      unwanted.dispose();
      const live = await stage.shot();
      const differenceOf = async (glb, how) => {
        const { meshes, animationGroups } = await X.open(stage, glb, how);
        for (const group of animationGroups) group.reset().stop();
        return { root: meshes[0], ...X.compare(stage, live, await stage.shot()) };
      };
      const baked = (await differenceOf(files[0])).blurred;
      const back = [await differenceOf(files[1], { live: true }), await differenceOf(files[0], { live: true })];
      // A file that has come back, and has been moved, goes out again.
      back[1].root.position.y = 0.25;
      stage.camera.target.y += 0.25;
      files.push(await G.exportGlb(scene, { recipesOnly: true }));
      back.push(await differenceOf(files[2], { live: true }));
      return { baked, back: back.map(({ unblurred }) => unblurred), files: await Promise.all(files.map(X.toText)) };
    });
    expect(seen.baked).toBeLessThan(4);
    expect(Math.max(...seen.back)).toBeLessThan(0.5);
    const files = seen.files.map(bytesFrom);
    for (const file of files) expect(await validate(file)).toEqual([]);
    const [baked, recipes, again] = files.map(jsonOf);
    expect(recipes.nodes.map(({ name, mesh }) => `${name}${mesh === undefined ? "" : "*"}`).sort()).toEqual([
      "arm*",
      "joint",
      "plank*",
      "row*",
      "shelf",
      "twin*",
    ]);
    expect(recipes.images).toBeUndefined();
    expect(baked).toMatchObject({
      skins: [{}],
      animations: [{ name: "wave" }],
      materials: [{ extensions: { KHR_materials_clearcoat: {} } }],
    });
    expect(baked.cameras).toBeUndefined();
    expect(baked.extensionsUsed).not.toContain("KHR_lights_punctual");
    expect(again.nodes.flatMap(({ scale = [] }) => scale).every((factor) => factor > 0)).toBe(true);
  });
}
