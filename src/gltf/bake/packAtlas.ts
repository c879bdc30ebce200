// Runs in a worker. tools/embed.js bundles it with watlas, as the text in unwrapper.generated.ts.
import type { Atlas } from "watlas";

export interface AtlasRequest {
  /** Positions are in meters. */
  readonly meshes: readonly { positions: Float32Array; normals: Float32Array; indices: Uint32Array }[];
  readonly texelsPerMeter: number;
  readonly maxTextureSize: number;
}

export interface PackedAtlas {
  readonly width: number;
  readonly height: number;
  /** For each mesh, the UV of every corner of every triangle. */
  readonly uvs: Float32Array[];
}

/** xatlas takes a very small triangle for a broken one, so the mesh is scaled until its area is this. */
const WORKING_AREA = 1e6;
/** The share of an atlas that charts fill at best. */
const BEST_FILL = 0.8;
const MOST_TRIES = 12;

function areaOf({ positions, indices }: AtlasRequest["meshes"][number]): number {
  let sum = 0;
  for (let first = 0; first < indices.length; first += 3) {
    const [[ax, ay, az], [bx, by, bz]] = [1, 2].map((corner) =>
      [0, 1, 2].map((axis) => positions[3 * indices[first + corner] + axis] - positions[3 * indices[first] + axis]),
    );
    sum += Math.hypot(ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx) / 2 || 0;
  }
  return sum;
}

function cornerUvs(atlas: Atlas, index: number): Float32Array {
  const mesh = atlas.getMesh(index);
  const places = Array.from({ length: mesh.vertexCount }, (_, vertex) => mesh.getVertex(vertex).uv);
  const indices = new Uint32Array(mesh.indexCount);
  mesh.getIndexArray(indices);
  const size = [atlas.width, atlas.height];
  return new Float32Array(2 * indices.length).map((_, at) => places[indices[at >> 1]][at & 1] / size[at & 1] || 0);
}

/** Cuts meshes into charts, and packs them as finely as was asked or as the size allows. Null if they cannot fit. */
export function packAtlas(atlas: Atlas, { meshes, texelsPerMeter, maxTextureSize }: AtlasRequest): PackedAtlas | null {
  const area = meshes.reduce((sum, mesh) => sum + areaOf(mesh), 0) || 1;
  const scale = Math.sqrt(WORKING_AREA / area);
  for (const { positions, normals, indices } of meshes) {
    atlas.addMesh({
      vertexCount: positions.length / 3,
      vertexPositionData: positions.map((value) => scale * value),
      vertexPositionStride: 12,
      vertexNormalData: normals,
      vertexNormalStride: 12,
      indexData: indices,
      indexCount: indices.length,
    });
  }
  atlas.computeCharts({});

  // Packing cells of several texels is quicker, and leaves gutters wide enough for the maps of half the size.
  const cell = Math.min(Math.ceil(maxTextureSize / 256), 4);
  const mostCells = Math.floor(maxTextureSize / cell);
  let cellsPerMeter = Math.min(texelsPerMeter / cell, mostCells * Math.sqrt(BEST_FILL / area));
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    atlas.packCharts({ texelsPerUnit: cellsPerMeter / scale, padding: 1, bilinear: true });
    const longest = Math.max(atlas.width, atlas.height);
    if (longest <= mostCells) {
      const [width, height] = [atlas.width, atlas.height].map((cells) => cell * Math.max(cells, 1));
      return { width, height, uvs: meshes.map((_, index) => cornerUvs(atlas, index)) };
    }
    cellsPerMeter *= (mostCells / longest) * 0.99 ** (1 + tries ** 2);
  }
  return null;
}
