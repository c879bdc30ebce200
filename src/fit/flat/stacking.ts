// Gives panels that share vertices different layers, and writes their places; see layers.ts.
import { AT, IDS, LAYERS, packLeads, STRIDE, TWELVE_BITS } from "./layers.js";
import type { Laid } from "./laying.js";
import { islandOf, islandsOf } from "./patchwork.js";
import { listsOf, type Faces } from "../triangles.js";

export class Stack {
  readonly data: Float32Array;
  /** A bit for each layer that a vertex has a place in. */
  private readonly taken: Uint8Array;
  private weights: Float32Array | undefined;
  private readonly counts = new Uint32Array(LAYERS);

  constructor(private readonly mesh: Faces) {
    const count = mesh.positions.length / 3;
    this.data = new Float32Array(STRIDE * count);
    this.taken = new Uint8Array(count);
  }

  /** Panels that share no vertex with any other. */
  addApart(laid: Laid): void {
    const { work, isKept } = laid;
    for (let face = 0; face < work.faces.count; face++) if (isKept(islandOf(work, face))) this.write(laid, face, 0, 0);
  }

  /** Where more than three meet at a vertex, the smallest goes without. */
  addSewn(laids: readonly Laid[]): void {
    const weights = (this.weights = new Float32Array(LAYERS * this.taken.length).fill(-1));
    const isApart = this.taken.slice();
    const panels = laids.flatMap((laid) => {
      const { work, isKept } = laid;
      const { faces, islands, laps, sides } = work;
      // The three axes of a case are its layers.
      sides?.forEach((side, face) => this.write(laid, face, side >> 1, side & 1));
      if (sides) return [];
      const pieces = islandsOf(work).map((island, face) => 2 * island + (laps?.[face] ?? 0));
      const facesOf = listsOf(pieces, 2 * islands.count);
      const areas = new Float64Array(2 * islands.count);
      for (let face = 0; face < faces.count; face++) areas[pieces[face]] += faces.areas[face];
      const kept = [...areas.keys()].filter((piece) => areas[piece] > 0 && isKept(piece >> 1));
      return kept.map((piece) => ({ laid, faces: facesOf(piece), area: areas[piece] }));
    });
    for (const { laid, faces } of panels.sort((a, b) => b.area - a.area)) {
      const layer = this.freestLayer(laid, faces);
      const tag = this.counts[layer]++ & 3;
      for (let at = 0; at < faces.length; at++) this.write(laid, faces[at], layer, tag);
    }
    const { data } = this;
    for (let vertex = 0, at = 0; at < weights.length; vertex++, at += LAYERS)
      if (this.taken[vertex] && !isApart[vertex])
        data[STRIDE * vertex + AT.leads] = packLeads(weights[at], weights[at + 1], weights[at + 2]);
  }

  /** Among layers that are as free, the one of the axis that it faces along, as three colors do for a box. */
  private freestLayer({ work }: Laid, faces: Uint32Array): number {
    const [costs, facing] = [
      [0, 0, 0],
      [0, 0, 0],
    ];
    for (let index = 0; index < faces.length; index++) {
      const face = faces[index];
      for (let at = 0; at < 3; at++) {
        const taken = this.taken[this.mesh.corners[3 * work.sources[face] + at]];
        for (let layer = 0; taken >> layer; layer++) costs[layer] += (taken >> layer) & 1;
        facing[at] += work.faces.areas[face] * work.faces.normals[3 * face + at];
      }
    }
    const isBetter = (layer: number, other: number): boolean =>
      costs[layer] === costs[other] ? Math.abs(facing[layer]) > Math.abs(facing[other]) : costs[layer] < costs[other];
    const leader = isBetter(1, 0) ? 1 : 0;
    return isBetter(2, leader) ? 2 : leader;
  }

  private write({ work, places, shares, stretches }: Laid, face: number, layer: number, tag: number): void {
    const { data, taken } = this;
    const island = islandOf(work, face);
    for (let corner = 0; corner < 3; corner++) {
      const vertex = this.mesh.corners[3 * work.sources[face] + corner];
      if ((taken[vertex] >> layer) & 1) continue;
      taken[vertex] |= 1 << layer;
      const at = STRIDE * vertex;
      for (let set = 0; set < 2; set++)
        data[at + 2 * layer + set] =
          places[2 * work.faces.corners[3 * face + corner] + set] / stretches[2 * island + set] || 0;
      data[at + AT.name] += 2 * IDS * (tag << (2 * layer));
      data[at + AT.shares + (layer >> 1)] += shares[island] * (layer & 1 ? TWELVE_BITS : 1);
      if (this.weights) this.weights[LAYERS * vertex + layer] = work.weights?.[3 * face + corner] ?? 0;
    }
  }
}
