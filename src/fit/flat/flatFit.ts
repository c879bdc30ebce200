import { findCharts } from "./charts.js";
import type { Fit } from "../fit.js";
import { findIslands, findParts } from "../groups.js";
import { Panels } from "./panels.js";
import { UPRIGHT, type Pose } from "../pose.js";
import { findThinParts } from "./thinness.js";
import { findFaces, type Triangles } from "../triangles.js";
import { findBack, voteOnWarp, type WarpVotes } from "./warp.js";

const STRIDE = 12;
const UVS_AT = 8;

/** Marks a vertex with no chart, where a share could never be negative. */
const UNCHARTED = -1;

/** One of a panel's two directions. */
class Direction {
  /** The lowest place along it, where the pattern starts. */
  start = Infinity;
  readonly xShare: number;
  readonly yShare: number;
  private readonly x: number;
  private readonly y: number;

  /** The pose's scaling is taken out of it again, since the shader applies each instance's own. */
  constructor(x: number, y: number, votes: WarpVotes, { scale }: Pose) {
    let posedSum = 0;
    let sum = 0;
    for (let axis = 0; axis < 3; axis++) {
      posedSum += votes.shareAlong(axis, x, y);
      sum += votes.shareAlong(axis, x, y) / (scale[axis] * scale[axis]);
    }
    this.xShare = votes.shareAlong(0, x, y) / (scale[0] * scale[0] * sum);
    this.yShare = votes.shareAlong(1, x, y) / (scale[1] * scale[1] * sum);
    this.x = x * Math.sqrt(sum / posedSum);
    this.y = y * Math.sqrt(sum / posedSum);
  }

  along(places: Float64Array, vertex: number): number {
    return this.x * places[2 * vertex] + this.y * places[2 * vertex + 1];
  }
}

function weftAndWarp(votes: WarpVotes, pose: Pose): Direction[] {
  const { angle } = votes;
  const x = Math.cos(angle);
  const y = Math.sin(angle);
  const right = votes.mirroring > 0 ? -1 : 1;
  return [new Direction(right * y, -right * x, votes, pose), new Direction(x, y, votes, pose)];
}

function hasArea(uvs: ArrayLike<number>, corners: Uint32Array): boolean {
  const step = (first: number, corner: number, axis: number): number =>
    uvs[2 * corners[first + corner] + axis] - uvs[2 * corners[first] + axis];
  for (let at = 0; at < corners.length; at += 3)
    if (step(at, 1, 0) * step(at, 2, 1) - step(at, 2, 0) * step(at, 1, 1)) return true;
  return false;
}

function fitFlat(triangles: Triangles, pose = UPRIGHT): Float32Array {
  const { positions, indices, uvs, uvs2 } = triangles;
  const scaled = new Float64Array(positions.length);
  for (let at = 0; at < scaled.length; at++) scaled[at] = positions[at] * pose.scale[at % 3];
  const faces = findFaces({ positions: scaled, indices });
  const parts = findParts(triangles);
  const thin = findThinParts(faces, parts);
  // The seams of UVs that map nothing would only cut the cloth at random.
  const usefulUvs = uvs && hasArea(uvs, faces.corners) ? uvs : null;
  const islands = findIslands({ ...triangles, uvs: usefulUvs }, parts);
  const panels = new Panels(faces, islands);
  const { places, isFlat } = findCharts(panels, usefulUvs);
  const back = findBack(faces, pose);
  const directions = voteOnWarp(panels, places, triangles, pose, back).map((votes, island) =>
    isFlat[island] ? weftAndWarp(votes, pose) : null,
  );
  for (let vertex = 0; vertex < islands.of.length; vertex++) {
    const ofPanel = directions[islands.of[vertex]];
    if (ofPanel)
      for (const each of ofPanel) each.start = Math.min(each.start, each.along(places, islands.twin[vertex]));
  }

  const data = new Float32Array(STRIDE * parts.of.length);
  for (let vertex = 0, at = 0; at < data.length; vertex++, at += STRIDE) {
    const ofPanel = directions[islands.of[vertex]];
    data[at + 3] = 2 * (ofPanel ? islands : parts).of[vertex] + Number(thin[parts.of[vertex]]);
    for (let axis = 0; axis < 2; axis++) {
      if (uvs) data[at + UVS_AT + axis] = uvs[2 * vertex + axis];
      if (uvs2) data[at + UVS_AT + 2 + axis] = uvs2[2 * vertex + axis];
      if (!ofPanel) continue;
      const direction = ofPanel[axis];
      data[at + axis] = direction.along(places, islands.twin[vertex]) - direction.start;
      data[at + 4 + 2 * axis] = direction.xShare;
      data[at + 5 + 2 * axis] = direction.yShare;
    }
    if (ofPanel) continue;
    for (let axis = 0; axis < 3; axis++) data[at + axis] = positions[3 * vertex + axis];
    data[at + 4] = UNCHARTED;
    data[at + 5] = pose.up;
    data[at + 6] = back;
  }
  return data;
}

/**
 * For a pattern that lies on the surface. A vertex gets its place on its panel, in the mesh's own units, with
 * twice the panel's id, plus 1 on a thin part. Then, for the weft and for the warp, the squared shares of it that run
 * along the mesh's x and y, which tell how a scaling stretches it. A vertex with no chart gets its position, and the
 * axes that point up and back, for the shader to project it. Last come its first two sets of UVs.
 */
export const FLAT_FIT: Fit = {
  attributes: ["nmPanelPoint", "nmPanelShares", "nmPanelUvs"],
  uvsAt: UVS_AT,
  compute: fitFlat,
};
