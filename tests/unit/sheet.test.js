import { RawTexture } from "@babylonjs/core/Materials/Textures/rawTexture.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { VertexData } from "@babylonjs/core/Meshes/mesh.vertexData.js";
import fc from "fast-check";
import { createSheet, PaperPlugin } from "../../dist/index.js";
import { sheetOptics } from "../../dist/paper/kubelkaMunk.js";
import { bend } from "../../dist/paper/sheet/bending.js";
import { Outline } from "../../dist/paper/sheet/outline.js";
import { useNullScene } from "../support/nullScene.js";
import { between } from "../support/properties.js";

const world = useNullScene();
const edge = fc.constantFrom("cut", "torn", "deckled");
const check = (runs, ...args) => fc.assert(fc.property(...args), { seed: 6, numRuns: runs });

test("Kubelka and Munk never give more light than falls, and match a known sheet", () => {
  check(200, between(0, 1), between(0.2, 40), (pile, thickness) => {
    const { reflected, passed } = sheetOptics(pile, thickness);
    return reflected >= 0 && passed >= 0 && reflected + passed <= 1;
  });
  // With no absorption, a sheet passes 1 / (1 + thickness).
  expect(sheetOptics(1, 3).passed).toBeCloseTo(0.25, 3);
});

test("an outline closes, stays in its margin, and each edge is its own", () => {
  check(
    40,
    between(0.005, 3),
    between(0.005, 3),
    fc.tuple(edge, edge, edge, edge),
    fc.nat(9999),
    (width, height, kinds, seed) => {
      const { sides, margin } = new Outline(width, height, kinds, seed);
      sides.forEach(({ kind, inward, points }, at) => {
        const bites = points.map((point) => point.dot(inward) + (at % 2 ? width : height) / 2);
        expect(
          points
            .at(-1)
            .subtract(sides[(at + 1) % 4].points[0])
            .length(),
        ).toBeLessThan(1e-9);
        expect(Math.min(...bites)).toBeGreaterThan(-1e-9);
        expect(Math.max(...bites)).toBeLessThan(kind === "cut" ? 1e-9 : margin);
      });
    },
  );
  const [bottom, , top] = new Outline(0.2, 0.2, ["torn", "cut", "torn", "cut"], 1).sides;
  expect(Math.max(...bottom.points.map(({ y }, at) => Math.abs(y + top.points[at].y)))).toBeGreaterThan(0.001);
});

test("a curl keeps every length", () => {
  check(
    200,
    between(0.01, 2),
    between(0.01, 2),
    between(0, 1),
    fc.tuple(between(0, 0.5), between(-0.5, 0), between(0, 6)),
    (width, height, curl, [u, v, turn]) => {
      const bends = { width, height, curl, bow: 0, creases: 0, pinned: false };
      const [x, y, step] = [u * width, v * height, 1e-6];
      expect(
        Vector3.Distance(bend(bends, x, y), bend(bends, x + step * Math.cos(turn), y + step * Math.sin(turn))) / step,
      ).toBeCloseTo(1, 3);
    },
  );
});

test("a sheet of any size is a closed body of its thickness, facing out, within 60,000 triangles", () => {
  const shape = fc.record({
    width: between(0.02, 2),
    height: between(0.02, 2),
    topEdge: edge,
    leftEdge: edge,
    thickness: between(0.0001, 0.002),
  });
  check(5, shape, (options) => {
    const sheet = createSheet("sheet", { ...options, edges: "cut", bow: 0 }, world.scene);
    const { positions, indices } = VertexData.ExtractFromMesh(sheet.mesh);
    const openings = Vector3.Zero();
    let volume = 0;
    for (let at = 0; at < indices.length; at += 3) {
      const [a, b, c] = [0, 1, 2].map((corner) => Vector3.FromArray(positions, 3 * indices[at + corner]));
      const outward = Vector3.Cross(c.subtract(a), b.subtract(a));
      openings.addInPlace(outward);
      volume += a.dot(outward) / 6;
    }
    expect(openings.length()).toBeLessThan(1e-9);
    expect(volume / (options.width * options.height * options.thickness)).toBeGreaterThan(0.85);
    expect(volume / (options.width * options.height * options.thickness)).toBeLessThan(1.001);
    expect(
      [sheet.mesh, ...sheet.mesh.getChildMeshes()].reduce((sum, mesh) => sum + mesh.getTotalIndices() / 3, 0),
    ).toBeLessThanOrEqual(60_000);
    sheet.dispose();
  });
});

test("by default it is A4, as thick as its grammage makes it", () => {
  const sheet = createSheet("sheet", { stock: "cardstock", bow: 0 }, world.scene);
  const size = () => sheet.mesh.getBoundingInfo().maximum.scale(2000).asArray();
  expect(size()).toEqual([expect.closeTo(210), expect.closeTo(297), expect.closeTo(0.52)]);
  sheet.plugin.grammage = 200;
  expect(size()[2]).toBeCloseTo(0.26);
});

test.each([0, -1, NaN, Infinity])("a size of %s is refused", (height) => {
  expect(() => createSheet("sheet", { height }, world.scene)).toThrow(
    /sheet: height is .*; it must be a number from 0.005 to 20 m/,
  );
  expect(world.scene.meshes).toHaveLength(0);
});

test("artwork must be a texture, and one that cannot be stored is named", () => {
  const paper = new PaperPlugin(world.material());
  expect(() => paper.set({ stock: "kraft", artwork: "logo.png" })).toThrow(
    'artwork is "logo.png"; it must be a flat Babylon texture',
  );
  expect(paper.stock).toBe("washi");
  paper.artwork = Object.assign(RawTexture.CreateRGBATexture(new Uint8Array(4), 1, 1, world.scene), { name: "stamp" });
  expect(() => paper.material.clone("clone")).not.toThrow();
  expect(() => JSON.stringify(paper.material.serialize())).toThrow('The artwork "stamp" cannot be serialized');
});
