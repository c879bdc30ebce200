// Times the fitting of meshes of several kinds, at two sizes. It needs no browser: `node bench/fitting.js`.
import { CreateBoxVertexData } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreateGroundVertexData } from "@babylonjs/core/Meshes/Builders/groundBuilder.js";
import { CreateSphereVertexData } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import { CreateTorusVertexData } from "@babylonjs/core/Meshes/Builders/torusBuilder.js";
import { VertexData } from "@babylonjs/core/Meshes/mesh.vertexData.js";
import { FLAT_FIT } from "../dist/fit/flat/flatFit.js";
import { findParts } from "../dist/fit/groups.js";
import { SOLID_FIT } from "../dist/fit/solid/solidFit.js";
import { medianOf } from "../dist/swatch/numbers.js";

const SIZES = [50_000, 500_000];
const ROUNDS = 3;

function drape(triangles, depth) {
  const mesh = CreateGroundVertexData({ subdivisions: Math.round(Math.sqrt(triangles / 2)) });
  const { positions } = mesh;
  for (let at = 0; at < positions.length; at += 3)
    positions[at + 1] = depth * Math.sin(30 * positions[at]) * (1 + positions[at + 2]);
  VertexData.ComputeNormals(positions, mesh.indices, mesh.normals);
  return mesh;
}

function boxes(triangles, box = CreateBoxVertexData({ height: 3 })) {
  const repeat = (values, change = (value) => value) =>
    Array.from({ length: Math.round((3 * triangles) / box.indices.length) }, (_, copy) =>
      values.map((value, at) => change(value, at, copy)),
    ).flat();
  return {
    positions: repeat(box.positions, (value, at, copy) => value + 2 * [copy % 200, 0, Math.floor(copy / 200)][at % 3]),
    indices: repeat(box.indices, (index, _, copy) => index + (box.positions.length / 3) * copy),
    normals: repeat(box.normals),
    uvs: repeat(box.uvs),
  };
}

const KINDS = {
  "a panel with even UVs": (triangles) => drape(triangles, 0.002),
  "a drape, unfolded": (triangles) => drape(triangles, 0.05),
  "a ball, cut and covered": (triangles) =>
    CreateSphereVertexData({ segments: Math.round(Math.sqrt(triangles / 4)) - 2 }),
  "boxes of 12 triangles": boxes,
  "boxes with no UVs or normals": (triangles) => {
    const { positions, indices } = boxes(triangles);
    const { twin } = findParts({ positions, indices });
    const kept = [...new Set(twin)];
    const numbers = new Map(kept.map((vertex, at) => [vertex, at]));
    return {
      positions: kept.flatMap((vertex) => positions.slice(3 * vertex, 3 * vertex + 3)),
      indices: indices.map((vertex) => numbers.get(twin[vertex])),
    };
  },
  "beads of 256 triangles": (triangles) => boxes(triangles, CreateSphereVertexData({ segments: 6 })),
  "a cushion with no UVs": (triangles) => ({
    ...CreateSphereVertexData({ diameterY: 0.3, segments: Math.round(Math.sqrt(triangles / 4)) - 2 }),
    uvs: null,
  }),
  "a hoop": (triangles) =>
    CreateTorusVertexData({ thickness: 0.1, tessellation: Math.round(Math.sqrt(triangles / 2)) }),
};

function medianMs(work) {
  const times = Array.from({ length: ROUNDS }, () => {
    const start = performance.now();
    work();
    return performance.now() - start;
  });
  return Math.round(medianOf(times));
}

const table = {};
for (const [kind, build] of Object.entries(KINDS)) {
  table[kind] = {};
  for (const size of SIZES) {
    const { indices, ...columns } = build(size);
    const mesh = { indices: Uint32Array.from(indices) };
    for (const name of ["positions", "normals", "uvs"]) mesh[name] = columns[name] && Float32Array.from(columns[name]);
    table[kind][`wood ${size}`] = medianMs(() => SOLID_FIT.compute(mesh));
    table[kind][`cloth ${size}`] = medianMs(() => FLAT_FIT.compute(mesh));
  }
}
console.log("Milliseconds to fit so many triangles:");
console.table(table);
