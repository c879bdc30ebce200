import "@babylonjs/core/Materials/standardMaterial.js";
import fc from "fast-check";
import { applySurface, applySurfaces, getSurface, listParts, removeSurface, WoodPlugin } from "../../dist/index.js";
import { times } from "../support/drafts.js";
import { useNullScene } from "../support/nullScene.js";

const world = useNullScene();
const WOOD = { surface: "wood", species: "ash" };
const speciesOf = (mesh) => getSurface(listParts(mesh)[1].material)?.species;
const counts = () => ["meshes", "materials", "multiMaterials"].map((list) => world.scene[list].length);

const KINDS = {
  "meshes with no material": (count) => times(count, () => world.row("row", null)),
  "meshes of one material": (count, material = world.material()) => times(count, () => world.row("row", material)),
  instances: (count, source = world.row("source", world.material())) =>
    times(count, () => source.createInstance("row")),
};

describe.each(Object.entries(KINDS))("%s, dressed one by one", (_, make) => {
  test.each([[undefined], [[1]]])("on the parts %j, share a few materials, but change and go back alone", (parts) => {
    const meshes = make(40);
    const originals = meshes.map(({ material }) => material);
    expect(world.scene.defaultMaterial).not.toBeNull();
    const before = counts();
    const applied = meshes.map((mesh) => applySurface(mesh, { ...WOOD, parts }));
    for (const [at, count] of counts().entries()) expect(count - before[at]).toBeLessThanOrEqual(9);

    expect(applied[20][0]).toBeInstanceOf(WoodPlugin);
    for (const at of [0, 20]) expect(applied[at][0].recipe).toEqual({ version: 1, ...WOOD, parts });
    applied[0][0].species = "pine";
    applied[8][0].species = "sugi";
    applied[20][0].set({ species: "walnut" });
    applied[21][0].dispose();
    applied[22][0].material.zOffset = 2;
    applied[23].undo();
    applied[23][0].species = "pine";
    const removed = removeSurface(meshes[24]);
    const expected = Object.assign(Array(40).fill("ash"), { 0: "pine", 8: "sugi", 20: "walnut" });
    expect(meshes.map(speciesOf)).toEqual([...expected].fill(undefined, 23, 25).fill(undefined, 21, 22));
    expect(meshes.flatMap((mesh, at) => (listParts(mesh)[1].material?.zOffset ? at : []))).toEqual([22]);
    expect(applied[20][0].species).toBe("walnut");
    removed.undo();
    applied[24][0].species = "kuri";
    expect(meshes.slice(24, 26).map(speciesOf)).toEqual(["kuri", "ash"]);

    for (const { undo } of applied) undo();
    expect(meshes.every(({ material }, at) => material === originals[at])).toBe(true);
    expect(counts()).toEqual(before);
  });
});

test("the first eight have materials of their own, and so do any that are changed through them", () => {
  for (const [at, mesh] of KINDS["meshes with no material"](30).entries()) {
    const [wood] = applySurface(mesh, { ...WOOD, knots: at < 8 ? 0 : 1 });
    expect(getSurface(mesh.material) === wood).toBe(true);
    if (at >= 8) getSurface(mesh.material).seed = at;
  }
});

test("a later call does not join a shared material that has changed, or that no longer matches its original", () => {
  const original = world.material();
  const meshes = KINDS["meshes of one material"](14, original);
  for (const mesh of meshes.slice(0, 10)) applySurface(mesh, WOOD);
  getSurface(meshes[9].material).species = "pine";
  applySurface(meshes[10], WOOD);
  original.backFaceCulling = false;
  applySurface(meshes[11], WOOD);
  expect(meshes.slice(10, 12).map((mesh) => [speciesOf(mesh), mesh.material.backFaceCulling])).toEqual([
    ["ash", true],
    ["ash", false],
  ]);
});

test.each([[undefined], [[1]]])("a mesh that is disposed with its materials spares the others' (parts %j)", (parts) => {
  const meshes = KINDS["meshes with no material"](12);
  for (const mesh of meshes) applySurface(mesh, { ...WOOD, parts });
  meshes[11].dispose(false, true);
  expect(meshes.slice(8, 11).map(speciesOf)).toEqual(["ash", "ash", "ash"]);
  for (const mesh of meshes.slice(0, 11)) mesh.dispose(false, true);
  expect(world.scene.materials.filter(getSurface)).toHaveLength(0);
});

test("the meshes that Babylon looks through grow in step with the work", () => {
  const { scene } = world;
  const visitsFor = (count) => {
    const owners = times(count, (at) => world.box("box", world.material(`own ${at}`)));
    const pieces = Object.values(KINDS).flatMap((make) => make(count));
    for (const { material } of owners) material.buildUniformLayout();
    let visits = 0;
    for (const mesh of [...owners, ...pieces]) {
      let { subMeshes } = mesh;
      Object.defineProperty(mesh, "subMeshes", {
        get: () => (visits++, subMeshes),
        set(value) {
          subMeshes = value;
        },
      });
    }
    applySurfaces(scene, { "own *": WOOD }).undo();
    for (const { undo } of pieces.map((piece) => applySurface(piece, WOOD))) undo();
    const found = visits;
    for (const each of [...scene.meshes, ...scene.materials]) each.dispose();
    return found;
  };
  expect(visitsFor(100) / visitsFor(20)).toBeLessThan(6);
});

test("any run of calls and edits among a crowd reaches its targets alone, and is undone", () => {
  const pieces = [...KINDS["meshes of one material"](11), ...KINDS.instances(11)];
  const originals = pieces.map(({ material }) => material);
  const seen = () => pieces.map((piece) => listParts(piece).map(({ material }) => getSurface(material)?.species));
  const before = counts();
  const call = fc.record({
    at: fc.nat(pieces.length - 1),
    parts: fc.constantFrom(undefined, [1], [1, 2]),
    species: fc.constantFrom("ash", "pine", undefined),
    isEdited: fc.boolean(),
  });
  const property = fc.property(fc.array(call, { maxLength: 8 }), (calls) => {
    const history = pieces.map((piece) => ({ was: seen(), done: applySurface(piece, WOOD) }));
    for (const { at, parts, species, isEdited } of calls) {
      const was = seen();
      const done = species
        ? applySurface(pieces[at], { ...WOOD, species, parts })
        : removeSurface(pieces[at], { parts });
      history.push({ was, done });
      const now = species && isEdited ? (done[0].species = "sugi") : species;
      const isHit = (piece, part) => piece === at && (parts?.includes(part) ?? true);
      expect(seen()).toEqual(was.map((old, piece) => old.map((each, part) => (isHit(piece, part) ? now : each))));
    }
    for (const { was, done } of history.reverse()) {
      done.undo();
      expect(seen()).toEqual(was);
    }
    expect(counts()).toEqual(before);
    expect(pieces.every(({ material }, at) => material === originals[at])).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 8, endOnFailure: true });
});
