import { gzipSync } from "node:zlib";
import { Matrix } from "@babylonjs/core/Maths/math.vector.js";
import { CreateSphereVertexData } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import { build } from "esbuild";
import fc from "fast-check";
import { PNG } from "pngjs";
import { Atlas, Initialize } from "watlas";
import { exportGlb, exportMaps } from "babylonjs-natural-materials/gltf";
import { encode } from "../../dist/gltf/bake/encode.js";
import { layOut } from "../../dist/gltf/bake/uvLayout.js";
import { packAtlas } from "../../dist/gltf/bake/packAtlas.js";
import { fillGutters, wrapAround } from "../../dist/gltf/bake/pixels.js";
import { readState, MATERIAL_STATE } from "../../dist/gltf/extras.js";
import { unbake } from "../../dist/gltf/load/unbake.js";
import { useNullScene } from "../support/nullScene.js";
import { useWorkers } from "../support/nodeWorker.js";

const world = useNullScene();
useWorkers();
const job = { yieldToPage: async () => undefined, wait: (promise) => promise };
const SEEDED = { seed: 8, numRuns: 30 };

test.each([
  [{ texelsPerMeter: 0 }, /exportGlb: texelsPerMeter is 0; it must be .*1 to 1000000/],
  [{ texelsPerMeter: "4096" }, /texelsPerMeter is "4096"/],
  [
    { maxTextureSize: 1e6 },
    /maxTextureSize is 1000000; it must be a whole number from 64 to \d+, the limit of this device/,
  ],
  [{ maxTextureSize: 100.5 }, /maxTextureSize is 100.5/],
  [{ imageFormat: "jpg" }, /imageFormat is "jpg"; it must be one of jpeg, png/],
  [{ texelsPerMetre: 1 }, /there is no option "texelsPerMetre"; the options are texelsPerMeter/],
  [{ signal: {} }, /signal is an object; it must be an AbortSignal/],
  [{ onProgress: 1 }, /onProgress is 1; it must be a function/],
  [{ signal: AbortSignal.abort(new Error("too late")) }, /too late/],
  [null, /options is null/],
])("the options %j are refused", (options, message) =>
  expect(exportGlb(world.scene, options)).rejects.toThrow(message),
);

test("a mesh is no scene, and maps have no recipes", async () => {
  await expect(exportGlb(world.box("box", world.material()))).rejects.toThrow(/scene is Mesh; it must be a Scene/);
  await expect(exportMaps(world.scene, { recipesOnly: true })).rejects.toThrow(
    /exportMaps: there is no option "recipesOnly"/,
  );
});

test("a bundle that only loads has nothing of the exporter, and one that exports loads its workers on demand", async () => {
  const entryOf = async (name) => {
    const { outputFiles } = await build({
      stdin: { contents: `export { ${name} } from "./dist/gltf/index.js";`, resolveDir: "." },
      ...{ external: ["@babylonjs/*"], bundle: true, minify: true, splitting: true, format: "esm" },
      ...{ outdir: ".cache/unused", write: false },
    });
    return outputFiles.find(({ path }) => path.endsWith("stdin.js")).text;
  };
  const [loading, exporting] = await Promise.all(["registerSurfaceLoader", "exportGlb"].map(entryOf));
  const marks = /serializers|unwrapper|pngEncoder|gltfTransform|bakeWindow|KHR_materials_sheen/g;
  expect(loading.match(marks)).toBeNull();
  expect(new Set(exporting.match(marks)).size).toBe(6);
  expect(gzipSync(exporting).length).toBeLessThan(100e3);
});

test("an atlas keeps to its largest size, and no two triangles share a texel", async () => {
  await Initialize();
  const sizes = fc.array(fc.tuple(...Array(3).fill(fc.double({ min: 0.005, max: 3, noNaN: true }))), {
    minLength: 1,
    maxLength: 3,
  });
  const property = fc.property(sizes, fc.constantFrom(128, 300), (scales, maxTextureSize) => {
    const meshes = scales.map((scale) => {
      const { positions, normals, indices } = CreateSphereVertexData({ segments: 2 }).transform(
        Matrix.Scaling(...scale),
      );
      return {
        positions: Float32Array.from(positions),
        normals: Float32Array.from(normals),
        indices: Uint32Array.from(indices),
      };
    });
    const atlas = new Atlas();
    const { width, height, uvs } = packAtlas(atlas, { meshes, texelsPerMeter: 4096, maxTextureSize });
    atlas.delete();
    expect(Math.max(width, height)).toBeLessThanOrEqual(maxTextureSize);
    const owners = new Uint8Array(width * height);
    for (const corners of uvs) {
      expect(corners.every((value) => value >= 0 && value <= 1)).toBe(true);
      for (let first = 0; first < corners.length; first += 6) {
        const points = [0, 2, 4].map((at) => [corners[first + at] * width, corners[first + at + 1] * height]);
        const sideOf = (at, x, y) => {
          const [[ax, ay], [bx, by]] = [points[at], points[(at + 1) % 3]];
          return Math.sign((bx - ax) * (y - ay) - (by - ay) * (x - ax));
        };
        for (let texel = 0; texel < owners.length; texel += 37) {
          const [x, y] = [(texel % width) + 0.5, Math.floor(texel / width) + 0.5];
          if (Math.abs(sideOf(0, x, y) + sideOf(1, x, y) + sideOf(2, x, y)) === 3) owners[texel]++;
        }
      }
    }
    expect(new Set(owners)).toEqual(new Set([0, 1]));
  });
  fc.assert(property, { ...SEEDED, numRuns: 6 });
});

test("a layout keeps every corner, with a unit tangent square to its normal, whatever the UVs", () => {
  const { positions, normals, indices } = CreateSphereVertexData({ segments: 1 });
  const patch = {
    ...{
      positions: Float32Array.from(positions),
      normals: Float32Array.from(normals),
      indices: Uint32Array.from(indices),
    },
    ...{ spare: [0], world: Matrix.Identity(), surface: { appearance: { unitsPerMeter: 1 } } },
  };
  const length = 2 * indices.length;
  const property = fc.property(
    fc.array(fc.constantFrom(0, 0, 0.25, -3), { minLength: length, maxLength: length }),
    (uvs) => {
      const layout = layOut(patch, [Float32Array.from(uvs)]);
      expect([...layout.indices].map((vertex) => layout.sources[vertex])).toEqual(indices);
      expect([...layout.indices].flatMap((vertex) => [...layout.uvs[0].subarray(2 * vertex, 2 * vertex + 2)])).toEqual(
        uvs,
      );
      layout.sources.forEach((source, vertex) => {
        const [x, y, z, w] = layout.tangents.subarray(4 * vertex);
        const lean = x * normals[3 * source] + y * normals[3 * source + 1] + z * normals[3 * source + 2];
        expect([Math.hypot(x, y, z), Math.abs(w), 1 + lean].map((value) => value.toFixed(4))).toEqual(
          Array(3).fill("1.0000"),
        );
      });
    },
  );
  fc.assert(property, { ...SEEDED, numRuns: 10 });
});

test("every texel of a gutter gets the value of a nearest texel that was drawn", () => {
  const [width, height] = [9, 7];
  const drawn = fc.uniqueArray(fc.nat(width * height - 1), { minLength: 1, maxLength: 6 });
  const away = (a, b) => Math.abs((a % width) - (b % width)) + Math.abs(Math.floor(a / width) - Math.floor(b / width));
  const property = fc.asyncProperty(drawn, async (texels) => {
    const data = new Uint8ClampedArray(4 * width * height);
    for (const texel of texels) data.set([texel, 0, 0, 1], 4 * texel);
    await fillGutters(job, { data, width, height });
    for (let texel = 0; texel < width * height; texel++) {
      expect(away(texel, data[4 * texel])).toBe(Math.min(...texels.map((each) => away(texel, each))));
    }
  });
  return fc.assert(property, SEEDED);
});

test("a ramp that is wrapped around has no step at its edges", async () => {
  const data = new Uint8ClampedArray(4 * 40 * 40).map((_, at) => 3 * (((at >> 2) % 40) + Math.floor((at >> 2) / 40)));
  const tile = await wrapAround(job, { data, width: 40, height: 40 }, 32, 32);
  const at = (x, y) => tile.data[4 * (32 * (y % 32) + (x % 32))];
  const steps = Array.from({ length: 32 * 32 }, (_, texel) => [texel % 32, texel >> 5]).flatMap(([x, y]) => [
    at(x + 1, y) - at(x, y),
    at(x, y + 1) - at(x, y),
  ]);
  expect(Math.max(...steps.map(Math.abs))).toBeLessThan(12);
});

describe("a file that another tool has rewritten", () => {
  const settings = { enableSpecularAntiAliasing: true, useRadianceOverAlpha: true, useSpecularOverAlpha: true };
  const state = {
    surface: 0,
    settings,
    pictures: { artworkTexture: { index: 0, image: "logo" } },
    bare: { color: [1, 1, 1, 1], hasOcclusion: false },
  };

  test.each([
    ["other", /its artworkTexture "logo" is no longer texture 0/],
    ["logo", /its meshes no longer say where their own UVs are/],
  ])("keeps its bake, and says what is lost (%s)", (name, message) => {
    const material = { normalTexture: { index: 1 } };
    const gltf = { textures: [{ source: 0 }], images: [{ name }] };
    expect(() => unbake(gltf, material, state, [{ attributes: {} }])).toThrow(message);
    expect(material).toEqual({ normalTexture: { index: 1 } });
  });

  test("has its bad field named", () => {
    const extras = { naturalSurfaceState: { ...state, surface: -1 } };
    expect(() => readState(MATERIAL_STATE, { extras })).toThrow(
      "naturalSurfaceState.surface is -1; it must be as exportGlb wrote it.",
    );
  });
});

test("a picture with alpha is encoded with no canvas, and keeps the color of what is nearly clear", async () => {
  const data = Uint8ClampedArray.from({ length: 4 * 6 * 5 }, (_, at) => (at % 4 === 3 ? at >> 2 : (37 * at) % 256));
  const { bytes, mimeType } = await encode(job, { data, width: 6, height: 5 }, "image/jpeg");
  const read = PNG.sync.read(Buffer.from(bytes));
  expect([mimeType, read.width, [...read.data]]).toEqual(["image/png", 6, [...data]]);
});

test.each([
  ["a WebP normal map", { extensions: { EXT_texture_webp: { source: 1 } } }, "carving", true],
  ["an AVIF one beside a fallback", { source: 0, extensions: { EXT_texture_avif: { source: 1 } } }, "carving", true],
  ["one that the first release left unnamed", { extensions: { EXT_texture_webp: { source: 1 } } }, undefined, true],
  ["another image in its place", { extensions: { EXT_texture_webp: { source: 0 } } }, "carving", false],
  ["a texture that is gone", undefined, undefined, false],
])("the loader knows %s", (_, texture, image, isKnown) => {
  const gltf = { textures: [texture], images: [{ name: "other" }, { name: "carving" }] };
  const material = {};
  const restore = () => unbake(gltf, material, { bare: { color: [], normalTexture: { index: 0, image } } }, []);
  if (isKnown) restore();
  else expect(restore).toThrow("another tool has rewritten the file");
  expect(material.normalTexture?.index).toBe(isKnown ? 0 : undefined);
});
