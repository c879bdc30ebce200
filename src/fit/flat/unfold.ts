import type { Panels, Places } from "./panels.js";
import { relax } from "./relax.js";
import { FREE } from "../sides.js";
import { sayOf } from "./patchwork.js";
import { nextCorner, numbersBelow } from "../triangles.js";

/** About so many faces are tried for the middle of a panel. */
const MIDDLE_SAMPLES = 2000;

/** The faces of the chosen islands that have an edge, each island's most central one first. */
function facesToUnfold(panels: Panels, across: Int32Array, isChosen: (island: number) => boolean): number[] {
  const isOpen = new Uint8Array(panels.islands.count);
  const isReached = new Uint8Array(panels.faces.count);
  const inward: number[] = [];
  const reach = (face: number): void => {
    if (!isReached[face]) inward.push(face);
    isReached[face] = 1;
  };
  for (let side = 0; side < across.length; side++) {
    if (across[side] !== FREE) continue;
    const face = (side / 3) | 0;
    if (!isChosen(panels.islandOf(face))) continue;
    isOpen[panels.islandOf(face)] = 1;
    reach(face);
  }
  for (let at = 0; at < inward.length; at++) {
    for (let side = 3 * inward[at]; side < 3 * inward[at] + 3; side++)
      if (across[side] >= 0) reach((across[side] / 3) | 0);
  }
  // Faces that hang on by a corner, or by a crowded side.
  for (let face = 0; face < panels.faces.count; face++) if (isOpen[panels.islandOf(face)]) reach(face);
  return inward.reverse();
}

/** Lays faces down one by one, each turned to meet its neighbors. It is exact on anything bent from a flat sheet. */
class Front {
  readonly places: Places;
  /** The cosine and the sine of each face's turn. */
  private readonly turns: Float64Array;
  private readonly queue: Uint32Array;
  private readonly isQueued: Uint8Array;
  private readonly isPlaced: Uint8Array;

  constructor(
    private readonly panels: Panels,
    private readonly across: Int32Array,
  ) {
    this.places = new Float64Array(2 * panels.islands.of.length);
    this.turns = new Float64Array(2 * panels.faces.count);
    this.queue = new Uint32Array(panels.faces.count);
    this.isQueued = new Uint8Array(panels.faces.count);
    this.isPlaced = new Uint8Array(panels.islands.of.length);
  }

  spreadFrom(start: number): void {
    const { across, isQueued } = this;
    if (isQueued[start]) return;
    isQueued[start] = 1;
    const { queue } = this;
    queue[0] = start;
    for (let at = 0, end = 1; at < end; at++) {
      const face = queue[at];
      if (!this.panels.guide(face, this.turns, 2 * face)) this.turn(face);
      this.place(face);
      for (let side = 3 * face; side < 3 * face + 3; side++) {
        const neighbor = (across[side] / 3) | 0;
        if (across[side] < 0 || isQueued[neighbor]) continue;
        isQueued[neighbor] = 1;
        queue[end++] = neighbor;
      }
    }
  }

  // Turns are passed on apart from places, or the error of each would feed the other.
  private turn(face: number): void {
    const { across, turns } = this;
    const { shapes } = this.panels;
    let cosine = 0;
    let sine = 0;
    for (let side = 3 * face; side < 3 * face + 3; side++) {
      const other = across[side];
      if (other < 0) continue;
      const neighbor = 2 * ((other / 3) | 0);
      const x = shapes[2 * nextCorner(side)] - shapes[2 * side];
      const y = shapes[2 * nextCorner(side) + 1] - shapes[2 * side + 1];
      const otherX = shapes[2 * other] - shapes[2 * nextCorner(other)];
      const otherY = shapes[2 * other + 1] - shapes[2 * nextCorner(other) + 1];
      const laidX = turns[neighbor] * otherX - turns[neighbor + 1] * otherY;
      const laidY = turns[neighbor + 1] * otherX + turns[neighbor] * otherY;
      cosine += x * laidX + y * laidY;
      sine += x * laidY - y * laidX;
    }
    const length = Math.sqrt(cosine * cosine + sine * sine);
    turns[2 * face] = length > 0 ? cosine / length : 1;
    turns[2 * face + 1] = length > 0 ? sine / length : 0;
  }

  private place(face: number): void {
    const { places, isPlaced } = this;
    const { corners, shapes } = this.panels;
    const cosine = this.turns[2 * face];
    const sine = this.turns[2 * face + 1];
    let x = 0;
    let y = 0;
    let known = 0;
    for (let corner = 3 * face; corner < 3 * face + 3; corner++) {
      if (!isPlaced[corners[corner]]) continue;
      x += places[2 * corners[corner]] - cosine * shapes[2 * corner] + sine * shapes[2 * corner + 1];
      y += places[2 * corners[corner] + 1] - sine * shapes[2 * corner] - cosine * shapes[2 * corner + 1];
      known++;
    }
    for (let corner = 3 * face; corner < 3 * face + 3; corner++) {
      if (isPlaced[corners[corner]]) continue;
      isPlaced[corners[corner]] = 1;
      places[2 * corners[corner]] = x / (known || 1) + cosine * shapes[2 * corner] - sine * shapes[2 * corner + 1];
      places[2 * corners[corner] + 1] = y / (known || 1) + sine * shapes[2 * corner] + cosine * shapes[2 * corner + 1];
    }
  }
}

/** Of each panel that we cut, a face near the middle of those that face its way. */
function middlesOf(panels: Panels): number[] {
  const { work, faces, islands } = panels;
  const sums = new Float64Array(4 * islands.count);
  const [middles, gaps] = [0, Infinity].map((start) => new Float64Array(islands.count).fill(start));
  const step = Math.ceil(faces.count / islands.count / MIDDLE_SAMPLES);
  for (let pass = 0; pass < 2; pass++) {
    for (let face = 0; face < faces.count; face += step) {
      const island = panels.islandOf(face);
      const say = work.lies ? faces.areas[face] * (sayOf(faces, face, work.lies[island]) + 1e-6) : 0;
      let gap = 0;
      for (let axis = 0; axis < 3; axis++) {
        const place = faces.positions[3 * faces.corners[3 * face] + axis];
        if (pass === 0) sums[4 * island + axis] += say * place;
        else gap += (place - sums[4 * island + axis] / sums[4 * island + 3]) ** 2;
      }
      if (pass === 0) sums[4 * island + 3] += say;
      else if (gap < gaps[island]) [gaps[island], middles[island]] = [gap, face];
    }
  }
  return [...middles];
}

/** Lays the chosen islands flat by their shape alone; or gives null if there is none that could be. */
export function unfold(panels: Panels, isChosen: (island: number) => boolean): Places | null {
  const { across } = panels;
  const faces = panels.work.lies ? numbersBelow(panels.faces.count) : facesToUnfold(panels, across, isChosen);
  if (faces.length === 0) return null;
  const front = new Front(panels, across);
  if (panels.work.lies) for (const face of middlesOf(panels)) front.spreadFrom(face);
  for (let at = 0; at < faces.length; at++) front.spreadFrom(faces[at]);
  relax(panels, faces, front.places);
  return front.places;
}
