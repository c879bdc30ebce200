// Cuts bodies into the panels of their covers. A panel runs on to the far side of every face that its seams cross.
import type { Body } from "./bodies.js";
import { Claims, FIRST_HALF, INNER_HALF, MAKEUP, PANELS } from "./claims.js";
import { facesByIsland, islandOf, islandsOf, recut, type Lie, type Patchwork } from "./patchwork.js";
import { dotAt, listsOf, numbersWhere } from "../triangles.js";

/** Claims this close are equal, so that a seam keeps to a row of vertices that was modeled for it. */
const EQUAL = 0.004;
/** The mean cosine to its axis above which a border, or a tube that is all of a body, is a cone and not a strip. */
const STRAIGHT = { border: 0.1, tube: 0.01 };

/** Marks an island that is not among the bodies. */
const UNCUT = -1;

/** The corners of the whole mesh, and for each of its vertices the first that is in the same place. */
export interface Welding {
  readonly corners: ArrayLike<number>;
  readonly twin: Uint32Array;
}

const hasTubes = ({ cover }: Body): boolean => MAKEUP[cover].tubes > 0;

const lowestBit = (bits: number): number => bits & -bits;

/** From three corners' leaders, the fewest panels that give each one of its own. All are a bit for each panel. */
function panelsFor(a: number, b: number, c: number): number {
  if (a & b & c) return lowestBit(a & b & c);
  const sole = [a, b, c].reduce((panels, leaders) => panels | (leaders === lowestBit(leaders) ? leaders : 0), 0);
  return [a, b, c].reduce((panels, leaders) => (panels & leaders ? panels : panels | lowestBit(leaders)), sole);
}

function lieOf(body: Body, panel: number, slope: number): Lie {
  const { cover, axis, right, front, outward } = body;
  if (panel < FIRST_HALF || !hasTubes(body)) {
    const facing = [axis, right, front][panel >> 1].scale(panel & 1 ? -outward : outward).asArray();
    return { facing, upward: (panel < FIRST_HALF ? front : axis).asArray(), isCap: cover !== "sides", isBorder: false };
  }
  const isBorder = Math.abs(slope) < STRAIGHT[cover === "tube" ? "tube" : "border"];
  const rise = isBorder ? 0 : slope;
  const facing = front.scale(outward * Math.sqrt(1 - rise * rise)).addInPlace(axis.scale(rise));
  return { facing: facing.asArray(), upward: isBorder ? axis.asArray() : null, isCap: false, isBorder };
}

/** For each face, a bit for each panel that it is in. It may be in three, though few are in more than one. */
function panelsOfFaces(claims: Claims, work: Patchwork, isTubular: Int8Array): Uint8Array {
  const { of, corners, isInFront } = claims;
  const leaders = new Uint8Array(of.length / PANELS);
  for (let vertex = 0, at = 0; at < of.length; vertex++)
    for (let panel = 0; panel < PANELS; panel++) if (of[at++] > -EQUAL) leaders[vertex] |= 1 << panel;
  const islands = islandsOf(work);
  const panels = new Uint8Array(islands.length);
  for (let face = 0; face < panels.length; face++) {
    if (isTubular[islands[face]] === UNCUT) continue;
    const a = corners[3 * face];
    const b = corners[3 * face + 1];
    const c = corners[3 * face + 2];
    let bits = panelsFor(leaders[a], leaders[b], leaders[c]);
    // Where the halves of a tube are one panel, either will do.
    const inFront = isInFront[a] + isInFront[b] + isInFront[c];
    if (isTubular[islands[face]] && inFront % 3 === 0)
      bits &= ~((bits & (1 << (inFront ? FIRST_HALF : INNER_HALF))) << 1);
    panels[face] = bits;
  }
  return panels;
}

/** The faces of the panels. */
class Cuts {
  vertexCount = 0;
  /** For each, the body's face that it is, and which of the six panels it is in. */
  readonly chosen: Uint32Array;
  readonly panels: Uint8Array;
  readonly corners: Uint32Array;
  readonly weights: Float32Array;
  /** For each vertex and panel, one more than its new number, or 0. */
  private readonly numbers: Uint32Array;

  constructor(
    private readonly claims: Claims,
    work: Patchwork,
    isTubular: Int8Array,
  ) {
    const bitsOf = panelsOfFaces(claims, work, isTubular);
    let count = 0;
    for (let face = 0; face < bitsOf.length; face++) for (let bits = bitsOf[face]; bits > 0; bits &= bits - 1) count++;
    [this.chosen, this.panels] = [new Uint32Array(count), new Uint8Array(count)];
    [this.corners, this.weights] = [new Uint32Array(3 * count), new Float32Array(3 * count)];
    this.numbers = new Uint32Array(claims.of.length);
    const islands = islandsOf(work);
    for (let face = 0, at = 0; at < count; face++) {
      for (let bits = bitsOf[face]; bits > 0; bits &= bits - 1)
        this.set(at++, face, 31 - Math.clz32(lowestBit(bits)), isTubular[islands[face]] > 0);
    }
    this.spreadWeights(islands, isTubular.length);
  }

  /** Whether a face is along one side of a tube's seam, with a vertex that is on the other side too. */
  isLap(face: number): boolean {
    const { numbers, chosen, panels } = this;
    for (let corner = 0; panels[face] & 1 && corner < 3; corner++) {
      const own = PANELS * this.claims.corners[3 * chosen[face] + corner] + panels[face];
      if (numbers[own] > 0 && numbers[own - 1] > 0) return true;
    }
    return false;
  }

  private set(index: number, face: number, panel: number, isTubular: boolean): void {
    const { of, corners, isInFront } = this.claims;
    const joinedSide = isTubular && panel >= FIRST_HALF ? Number(panel < INNER_HALF) : -1;
    for (let corner = 0, at = 3 * index; corner < 3; corner++, at++) {
      const vertex = corners[3 * face + corner];
      const isJoined = isInFront[vertex] === joinedSide;
      const own = PANELS * vertex + (isJoined ? panel & ~1 : panel);
      this.corners[at] = (this.numbers[own] ||= ++this.vertexCount) - 1;
      const claim = isJoined ? Math.max(of[own], of[own + 1]) : of[own];
      if (claim <= -EQUAL) this.weights[at] = Math.max(claim, -1);
    }
    this.chosen[index] = face;
    this.panels[index] = panel;
  }

  /** On a dense mesh the claims differ very little across a face, so each body's are stretched to reach -1. */
  private spreadWeights(islands: Uint32Array, islandCount: number): void {
    const { weights, chosen } = this;
    const depths = new Float32Array(islandCount);
    const beyond = numbersWhere(weights.length, (at) => weights[at] < 0);
    const islandAt = (at: number): number => islands[chosen[Math.floor(at / 3)]];
    for (const at of beyond) depths[islandAt(at)] = Math.max(depths[islandAt(at)], -weights[at]);
    for (const at of beyond) weights[at] /= depths[islandAt(at)];
  }
}

/** Welds a panel's vertices that are at one point, since it would gape where a crease runs part of the way across it. */
function closeCreases(cut: Patchwork, panels: Iterable<number>, { corners, twin }: Welding): void {
  const [firsts, owners] = [0, 1].map(() => new Int32Array(twin.length).fill(-1));
  for (const panel of panels) {
    const faces = facesByIsland(cut)(panel);
    for (let index = 0; index < faces.length; index++) {
      for (let corner = 0; corner < 3; corner++) {
        const vertex = cut.faces.corners[3 * faces[index] + corner];
        const point = twin[corners[3 * cut.sources[faces[index]] + corner]];
        if (owners[point] !== panel) firsts[point] = vertex;
        owners[point] = panel;
        cut.islands.twin[vertex] = firsts[point];
      }
    }
  }
}

/** The panels, and for each the island of the body that it is from. */
export function cutCovers(
  work: Patchwork,
  bodies: ReadonlyMap<number, Body>,
  welding: Welding,
): { cut: Patchwork; origins: number[] } {
  const claims = new Claims(work);
  const verticesOf = listsOf(work.islands.of, work.islands.count);
  const isTubular = new Int8Array(work.islands.count).fill(UNCUT);
  for (const [island, body] of bodies) {
    claims.stake(body, facesByIsland(work)(island), verticesOf(island));
    isTubular[island] = Number(hasTubes(body));
  }
  const cuts = new Cuts(claims, work, isTubular);
  const { chosen, panels, weights } = cuts;
  const cut = recut(work, chosen, cuts.corners, cuts.vertexCount);

  const { normals, areas } = cut.faces;
  const laps = new Uint8Array(chosen.length);
  const found = Array.from({ length: cut.islands.count }, (_, island) => {
    const faces = facesByIsland(cut)(island);
    const [origin, panel] = [islandOf(work, chosen[faces[0]]), panels[faces[0]]];
    const body = bodies.get(origin) as Body;
    const axis = body.axis.asArray();
    const isTube = isTubular[origin] > 0 && panel >= FIRST_HALF;
    let [slope, area] = [0, 0];
    for (let at = 0; isTube && at < faces.length; at++) {
      slope += areas[faces[at]] * dotAt(axis, 0, normals, faces[at]);
      area += areas[faces[at]];
      laps[faces[at]] = Number(cuts.isLap(faces[at]));
    }
    return { origin, isTube, lie: lieOf(body, panel, slope / area) };
  });
  // A tube's two ends are at the same points.
  closeCreases(
    cut,
    numbersWhere(found.length, (panel) => !found[panel].isTube),
    welding,
  );
  return {
    cut: { ...cut, weights, laps, lies: found.map(({ lie }) => lie) },
    origins: found.map(({ origin }) => origin),
  };
}
