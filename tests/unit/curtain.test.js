import { Ray } from "@babylonjs/core/Culling/ray.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { VertexData } from "@babylonjs/core/Meshes/mesh.vertexData.js";
import fc from "fast-check";
import { CLOTH_PARAMETERS, createCurtain } from "../../dist/index.js";
import { useNullScene } from "../support/nullScene.js";

const world = useNullScene();
const curtainOf = (options) => createCurtain("curtain", { autoUpdate: false, ...options }, world.scene);
const partsOf = ({ mesh }) => mesh.getChildMeshes().filter((part) => part.isEnabled());
const namesOf = (curtain) => partsOf(curtain).map(({ name }) => name.split(" ")[1]);
const hundredths = (min, max) => fc.integer({ min: 100 * min, max: 100 * max }).map((value) => value / 100);
const anyCurtain = fc.record({
  fabric: fc.constantFrom(...CLOTH_PARAMETERS.fabric.choices),
  width: hundredths(0.1, 5),
  height: hundredths(0.1, 3),
  wind: hundredths(0, 3),
  panels: fc.constantFrom(1, 2),
  open: fc.oneof(fc.constant(0), hundredths(0, 1)),
});

/** The strain that 99% of the edges stay under, across and (with the diagonals) down. */
function strainsOf(mesh) {
  const { positions: p, uvs, indices } = VertexData.ExtractFromMesh(mesh);
  const strains = { across: [], down: [] };
  for (let at = 0; at < indices.length; at++) {
    const [a, b] = [indices[at], indices[at % 3 === 2 ? at - 2 : at + 1]];
    const [u, v] = [uvs[2 * a] - uvs[2 * b], uvs[2 * a + 1] - uvs[2 * b + 1]];
    const squared =
      (p[3 * a] - p[3 * b]) ** 2 + (p[3 * a + 1] - p[3 * b + 1]) ** 2 + (p[3 * a + 2] - p[3 * b + 2]) ** 2;
    strains[v === 0 ? "across" : "down"].push((squared / (u * u + v * v)) ** 0.5 - 1);
  }
  const most = (values) => Float64Array.from(values, Math.abs).sort()[Math.floor(0.99 * values.length)];
  return { across: most(strains.across), down: most(strains.down) };
}

test("the cloth does not stretch, at any size, time, wind or opening", () => {
  const check = (options, time) => {
    const curtain = curtainOf({ ...options, edges: false });
    curtain.update(time);
    const { across, down } = strainsOf(curtain.mesh);
    curtain.dispose();
    expect(across).toBeLessThan(0.01);
    expect(down).toBeLessThan(0.03);
  };
  const examples = ["linen", "silk", "velvet", "voile"].flatMap((fabric) =>
    [0, 0.55, 1].map((open) => [{ fabric, wind: 3, open }, 7.3]),
  );
  fc.assert(fc.property(anyCurtain, hundredths(0, 60), check), { seed: 4, numRuns: 30, examples, endOnFailure: true });
});

test("every part faces the way its normals do, and stays inside its bounds", () => {
  const check = (options) => {
    const curtain = curtainOf(options);
    curtain.update(7.3);
    for (const mesh of [curtain.mesh, ...partsOf(curtain)]) {
      const { positions, normals, indices } = VertexData.ExtractFromMesh(mesh);
      const { minimum, maximum } = mesh.getBoundingInfo();
      const [low, high] = [minimum.asArray(), maximum.asArray()];
      expect(positions.every((value, at) => value > low[at % 3] - 1e-5 && value < high[at % 3] + 1e-5)).toBe(true);
      if (/halo|fringe/.test(mesh.name)) continue;
      const faceted = [];
      VertexData.ComputeNormals(positions, indices, faceted);
      const agreement = faceted.reduce((sum, value, at) => sum + value * normals[at], 0) / (faceted.length / 3);
      expect([mesh.name, agreement > 0.85]).toEqual([mesh.name, true]);
    }
    curtain.dispose();
  };
  fc.assert(fc.property(anyCurtain, check), { seed: 5, numRuns: 6, endOnFailure: true });
});

test("by default it is 2 × 1.95 m of cloth, and a pose depends on the time alone", () => {
  const curtain = curtainOf({});
  const uvs = curtain.mesh.getVerticesData("uv");
  expect([uvs.at(-2), uvs[1]]).toEqual([2, expect.closeTo(1.95)]);
  const poseAt = (time) => (curtain.update(time), curtain.mesh.getVerticesData("position").join());
  const first = poseAt(7.3);
  expect(poseAt(9) === first).toBe(false);
  expect(poseAt(7.3) === first).toBe(true);
  curtain.set({ wind: 0 });
  expect(poseAt(7.3) === poseAt(9)).toBe(true);
});

test("picking follows the wind", () => {
  const curtain = curtainOf({ fabric: "silk", wind: 0 });
  const depth = () => curtain.mesh.intersects(new Ray(new Vector3(0.01, -0.8, -2), Vector3.Forward())).distance;
  const still = depth();
  curtain.set({ wind: 3 });
  curtain.update(7.3);
  expect(depth()).toBeLessThan(still - 0.05);
  expect(depth()).toBeGreaterThan(1);
});

test("the fabric sets the drape and the edges, however it is changed", () => {
  const curtain = curtainOf({ fabric: "linen" });
  const linen = curtain.mesh.getTotalVertices();
  expect(namesOf(curtain)).toEqual(["hems", "fringe", "tabs", "rod"]);
  curtain.plugin.fabric = "wool";
  expect(namesOf(curtain)).toEqual(["hems", "halo", "tabs", "rod"]);
  curtain.set({ fabric: "silk" });
  expect(namesOf(curtain)).toEqual(["hems", "tabs", "rod"]);
  expect(curtain.mesh.getTotalVertices()).toBeGreaterThan(linen);
});

/** The depths along the row of a panel that is some share of the way down it, and the places of their crests. */
function rowOf({ mesh }, share) {
  const { positions, uvs } = VertexData.ExtractFromMesh(mesh);
  const count = uvs.filter((v, at) => at % 2 && v === uvs[1]).length;
  const first = count * Math.round(share * (uvs.length / 2 / count - 1));
  const depths = Array.from({ length: count }, (_, at) => positions[3 * (first + at) + 2]);
  const crests = depths.flatMap((depth, at) => (depth < depths[at - 1] && depth <= depths[at + 1] ? uvs[2 * at] : []));
  return { depths, widths: crests.slice(1).map((crest, at) => crest - crests[at]) };
}

const meanOf = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const spreadOf = (values) => Math.sqrt(meanOf(values.map((value) => (value / meanOf(values) - 1) ** 2)));

test("even pleats at the heading give way to fewer folds that differ, and each fabric has its own", () => {
  const [silk, linen, velvet] = ["silk", "linen", "velvet"].map((fabric) => {
    const curtain = curtainOf({ fabric, width: 6, wind: 0, edges: false });
    const [top, bottom] = [0, 1].map((share) => rowOf(curtain, share).widths);
    expect([spreadOf(top) < 0.05, spreadOf(bottom) > 0.1, bottom.length < 0.8 * top.length]).toEqual([
      true,
      true,
      true,
    ]);
    const still = rowOf(curtain, 1).depths;
    curtain.set({ wind: 2 });
    curtain.update(7.3);
    return { width: meanOf(bottom), spread: spreadOf(bottom), swing: meanOf(still) - meanOf(rowOf(curtain, 1).depths) };
  });
  expect(silk.width).toBeLessThan(0.7 * Math.min(linen.width, velvet.width));
  expect(velvet.spread).toBeLessThan(0.7 * linen.spread);
  expect(velvet.swing).toBeLessThan(0.4 * silk.swing);
});

test("a pair meets in the middle with one run of cloth, and opens to the sides with its tabs, in the buffers that it has", () => {
  const curtain = curtainOf({ panels: 2, width: 3, wind: 0 });
  const meshOf = (name) => world.scene.getMeshByName(`curtain${name}`);
  const spanOf = (name) => ["minimum", "maximum"].map((end) => meshOf(name).getBoundingInfo()[end].x);
  const [left, right] = ["", " second"].map(spanOf);
  expect([left[1], right[0], left[0] + right[1]]).toEqual(Array(3).fill(expect.closeTo(0, 1)));
  expect([meshOf("").getVerticesData("uv").at(-2), meshOf(" second").getVerticesData("uv")[0]]).toEqual([1.5, 1.5]);
  const { geometry } = meshOf(" second");
  const buffer = geometry.getVertexBuffer("position");
  curtain.open = 1;
  for (const name of [" second", " second tabs"])
    expect(spanOf(name)).toEqual([expect.closeTo(right[1] - 0.41, 1), expect.closeTo(right[1], 1)]);
  expect([geometry.getVertexBuffer("position") === buffer, curtain.dimensions.open]).toEqual([true, 1]);
  curtain.set({ open: undefined });
  expect(spanOf(" second")).toEqual(right);
  curtain.set({ panels: 1 });
  expect(namesOf(curtain)).toEqual(["hems", "fringe", "tabs", "rod"]);
});

test("any fabric can have a plain hem or a raw edge", () => {
  expect(namesOf(curtainOf({ fabric: "linen", hem: "plain", width: 0.4 }))).toEqual(["hems", "tabs", "rod"]);
  expect(namesOf(curtainOf({ fabric: "denim", hem: "raw", width: 0.4 }))).toContain("fringe");
});

test("it follows the scene's clock unless told not to, and leaves nothing behind", async () => {
  const { scene } = world;
  const observers = () => scene.onBeforeRenderObservable.observers.length;
  const before = observers();
  scene.getEngine().getDeltaTime = () => 30;
  const curtain = createCurtain("curtain", { width: 0.5, height: 0.5 }, scene);
  const moves = () => {
    const last = curtain.mesh.getVerticesData("position").join();
    scene.render();
    return curtain.mesh.getVerticesData("position").join() !== last;
  };
  await scene.whenReadyAsync();
  expect(moves()).toBe(true);
  curtain.set({ autoUpdate: false });
  expect(moves()).toBe(false);
  curtain.dispose();
  expect([scene.meshes, scene.materials, scene.geometries, world.fields()].map(({ length }) => length)).toEqual([
    0, 0, 0, 0,
  ]);
  expect(observers()).toBe(before);
});

test("bad sizes and times are refused", () => {
  expect(() => curtainOf({ height: 0 })).toThrow("curtain: height is 0; it must be a number from 0.05 to 20 m");
  expect(() => curtainOf({ panels: 1.5 })).toThrow("curtain: panels is 1.5; it must be 1 or 2");
  expect(() => (curtainOf({ width: 0.2 }).open = 2)).toThrow("curtain: open is 2; it must be a number from 0 to 1");
  expect(() => curtainOf({ autoUpdate: "no" })).toThrow('autoUpdate is "no"; it must be true or false');
  expect(() => curtainOf({ width: 0.2 }).update(NaN)).toThrow("time is NaN");
});
