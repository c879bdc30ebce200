import { VertexBuffer } from "@babylonjs/core/Buffers/buffer.js";
import { Constants } from "@babylonjs/core/Engines/constants.js";
import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { RawTexture } from "@babylonjs/core/Materials/Textures/rawTexture.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";

const CELLS = 192;
const RAYS = 20;
/** Neighbors within a square this wide cast different rays, and are averaged. */
const BLUR = 5;
const GOLDEN_ANGLE = 2.39996;
/** How far the shadow may reach past the things that cast it, as a share of their extent. */
const MARGIN = 0.35;

/** The lowest and highest point over each cell of a square patch of the floor, in cells. */
class Columns {
  readonly low = new Float32Array(CELLS ** 2).fill(Infinity);
  readonly high = new Float32Array(CELLS ** 2).fill(-Infinity);

  constructor(
    readonly corner: Vector3,
    readonly cellSize: number,
  ) {}

  add(mesh: AbstractMesh): void {
    const positions = mesh.getVerticesData(VertexBuffer.PositionKind) ?? [];
    const world = mesh.computeWorldMatrix(true);
    const points = Array.from({ length: positions.length / 3 }, (_, vertex) => {
      const point = Vector3.TransformCoordinates(Vector3.FromArray(positions, 3 * vertex), world);
      return point.subtractInPlace(this.corner).scaleInPlace(1 / this.cellSize);
    });
    const indices = mesh.getIndices() ?? [];
    for (let at = 0; at < indices.length; at += 3)
      this.addTriangle(points[indices[at]], points[indices[at + 1]], points[indices[at + 2]]);
  }

  private addTriangle(a: Vector3, b: Vector3, c: Vector3): void {
    const [toB, toC] = [b, c].map((corner) => Math.ceil(1.5 * Vector3.Distance(a, corner)) || 1);
    for (let u = 0; u <= 1; u += 1 / toB) {
      for (let v = 0; u + v <= 1; v += 1 / toC) {
        const w = 1 - u - v;
        const cell = Math.floor(w * a.z + u * b.z + v * c.z) * CELLS + Math.floor(w * a.x + u * b.x + v * c.x);
        const height = w * a.y + u * b.y + v * c.y;
        this.low[cell] = Math.min(this.low[cell], height);
        this.high[cell] = Math.max(this.high[cell], height);
      }
    }
  }

  /** The share of the sky that a cell of the floor sees. */
  sky(x: number, z: number): number {
    const shift = ((x % BLUR) * BLUR + (z % BLUR) + 0.5) / BLUR ** 2;
    let open = 0;
    for (let ray = 0; ray < RAYS; ray++) {
      const rise = Math.sqrt(RAYS / (ray + shift) - 1);
      const heading = GOLDEN_ANGLE * (ray + 7 * shift * RAYS);
      const [stepX, stepZ] = [Math.cos(heading), Math.sin(heading)];
      let clear = 1;
      for (let reach = 0.7; reach < MARGIN * CELLS * 0.6 && clear > 0; reach *= 1.35) {
        const cell = Math.round(z + reach * stepZ) * CELLS + Math.round(x + reach * stepX);
        // Each step stands for a stretch of the ray, and is blocked as far as the column overlaps it.
        const [from, to] = [0.85 * reach * rise, 1.15 * reach * rise];
        const overlap = (Math.min(to, this.high[cell]) - Math.max(from, this.low[cell] - 0.5)) / (to - from);
        if (overlap > 0) clear -= overlap;
      }
      open += Math.max(clear, 0);
    }
    return open / RAYS;
  }
}

function blurred(values: Float32Array, cell: number): number {
  const first = cell - (BLUR >> 1) * (CELLS + 1);
  let sum = 0;
  for (let at = 0; at < BLUR ** 2; at++) sum += values[first + Math.floor(at / BLUR) * CELLS + (at % BLUR)] ?? 1;
  return sum / BLUR ** 2;
}

/** A map of a square of the floor under some things. `shade` turns the share of the sky that is seen into its value. */
export function skyOver(
  things: readonly AbstractMesh[],
  level: number,
  shade: (sky: number) => number,
): { texture: RawTexture; corner: Vector3; side: number } {
  const scene = things[0].getScene();
  const { min, max } = scene.getWorldExtends((mesh) => things.includes(mesh));
  const side = (1 + 2 * MARGIN) * Math.max(max.x - min.x, max.z - min.z, (max.y - min.y) / 2);
  const corner = new Vector3((min.x + max.x - side) / 2, level, (min.z + max.z - side) / 2);
  const columns = new Columns(corner, side / CELLS);
  for (const thing of things) columns.add(thing);

  const skies = Float32Array.from({ length: CELLS ** 2 }, (_, cell) =>
    columns.sky(cell % CELLS, Math.floor(cell / CELLS)),
  );
  const texels = new Uint8Array(4 * CELLS ** 2);
  for (let cell = 0; cell < CELLS ** 2; cell++) {
    const [x, z] = [cell % CELLS, Math.floor(cell / CELLS)];
    const fade = Math.min(Math.min(x, z, CELLS - 1 - x, CELLS - 1 - z) / (0.1 * CELLS), 1);
    texels.fill(255 * shade(1 - fade * (1 - blurred(skies, cell))), 4 * cell, 4 * cell + 4);
  }
  const texture = RawTexture.CreateRGBATexture(
    texels,
    CELLS,
    CELLS,
    scene,
    false,
    false,
    Constants.TEXTURE_BILINEAR_SAMPLINGMODE,
  );
  return { texture, corner, side };
}

/**
 * Darkens a level floor where things stand on it, by the share of the sky that they hide. Shadow maps cover the
 * key light only, and without this everything seems to float.
 */
export function addContactShadow(floor: Mesh, things: readonly AbstractMesh[]): void {
  const world = floor.computeWorldMatrix(true);
  const { texture, corner, side } = skyOver(things, floor.getBoundingInfo().boundingBox.maximumWorld.y, (sky) => sky);
  texture.coordinatesIndex = 1;

  const positions = floor.getVerticesData(VertexBuffer.PositionKind) ?? [];
  const uvs = Array.from({ length: positions.length / 3 }, (_, vertex) => {
    const { x, z } = Vector3.TransformCoordinates(Vector3.FromArray(positions, 3 * vertex), world).subtract(corner);
    return [x / side, z / side];
  });
  floor.setVerticesData(VertexBuffer.UV2Kind, uvs.flat());
  const material = floor.material as PBRMaterial;
  material.ambientTexture = texture;
  material.useAmbientInGrayScale = true;
  material.ambientTextureImpactOnAnalyticalLights = 0.5;
}
