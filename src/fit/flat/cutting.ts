// From a mesh to its panels. Each way of cutting takes what the last has left.
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { partAtArrises } from "./arrises.js";
import { judgeBody, type Bearings, type Body } from "./bodies.js";
import { Casework } from "./casework.js";
import { findCharts, projectFailures } from "./charts.js";
import { cutCovers, type Welding } from "./covers.js";
import { lay, type Laid } from "./laying.js";
import type { Stance } from "./stance.js";
import { sampledPanelsOf } from "./panels.js";
import { facesByIsland, flatnessOf, sampleOf, someIslands, type Patchwork } from "./patchwork.js";
import type { Axis } from "../pose.js";
import { areasOf, numbersBelow, numbersWhere, type Triangles } from "../triangles.js";

/** A skin whose mean normal is shorter than this, and that has so many faces, may be a body or a tube. */
const ROUNDED = { flatness: 0.9, faces: 16 };
/** An island that is true on this share lies flat, whatever else it looks like. */
const BEYOND_DOUBT = 0.98;
/** A crowd has so many faces, and each in it is less than this share of its area. */
const CROWD = { faces: 200_000, share: 0.002 };
/** A cover will do if this share of it will. */
const GOOD_COVER = 0.97;

const directionOf = (axis: Axis): Vector3 =>
  Vector3.FromArray([1, 2, 3].map((each) => Math.sign(axis) * Number(each === Math.abs(axis))));

/** For each skin, 1 if it is one of a crowd of beads or buttons, which would take long to cover and show nothing of it. */
export function findTrinkets(skins: Patchwork, flatness: Float64Array): Uint8Array {
  const isRounded = new Uint8Array(flatness.length).map((_, skin) => Number(flatness[skin] < ROUNDED.flatness));
  if (skins.faces.count < CROWD.faces || !isRounded.includes(1)) return isRounded.fill(0);
  const areas = areasOf(sampleOf(skins).faces, skins.islands);
  const whole = areas.reduce((sum, area) => sum + area);
  return isRounded.map((is, skin) => is & Number(areas[skin] < CROWD.share * whole));
}

export class Cutter {
  /** The panels so far. */
  readonly laids: Laid[] = [];
  private readonly bearings: Bearings;

  constructor(
    private readonly stance: Stance,
    private readonly welding: Welding,
  ) {
    this.bearings = { up: directionOf(stance.pose.up), front: directionOf(-stance.back) };
  }

  /** The bodies of the islands that are round enough to be one. */
  bodiesIn(work: Patchwork, flatness = flatnessOf(work)): Map<number, Body> {
    const rounded = numbersWhere(flatness.length, (island) => flatness[island] < ROUNDED.flatness);
    return this.judge(work, rounded, ROUNDED.faces);
  }

  /**
   * Keeps the islands that lie flat as they are, and gives the rest. With `isTrinket` it covers cases too, which take
   * all three layers and so must share no vertex.
   */
  layWhole(
    work: Patchwork,
    isBody: (island: number) => boolean,
    { uvs, isTrinket }: { uvs?: Triangles["uvs"]; isTrinket?: (island: number) => boolean } = {},
  ): Patchwork {
    const tried = someIslands(work, (island) => !isBody(island) && !isTrinket?.(island));
    const charts = tried.faces.count > 0 ? findCharts(tried, uvs) : null;
    const doubted = someIslands(work, (island) => !(charts && charts.trueShares[island] > BEYOND_DOUBT));
    const casework = doubted.faces.count > 0 && isTrinket ? new Casework(doubted, isTrinket) : null;
    const isCase = (island: number): boolean => !!casework?.isCase[island];
    const isKept = (island: number): boolean => !!charts?.willDo[island] && !isCase(island);
    if (charts?.willDo.includes(1)) this.laids.push(lay(tried, charts.places, isKept, this.stance));
    if (casework?.isCase.includes(1)) {
      const { cut, places } = casework.cover(someIslands(doubted, isCase));
      this.laids.push(lay(cut, places, () => true, this.stance));
    }
    return someIslands(doubted, (island) => !isKept(island) && !isCase(island));
  }

  /** Cuts up the islands that do not lie flat. */
  cover(rest: Patchwork, hasArrises: boolean): void {
    let work = rest;
    const facets = hasArrises && partAtArrises(rest);
    if (facets) {
      const bodies = this.bodiesIn(facets);
      work = this.layWhole(facets, (island) => bodies.get(island)?.isPlain ?? false);
    }
    if (work.faces.count === 0) return;
    const failures = this.layCovers(work, this.judge(work, numbersBelow(work.islands.count), 1));
    if (failures.size > 0) this.layCovers(work, failures);
  }

  private judge(work: Patchwork, islands: Uint32Array, fewestFaces: number): Map<number, Body> {
    const bodies = new Map<number, Body>();
    const sample = sampleOf(work);
    for (const island of islands) {
      const faces = facesByIsland(sample)(island);
      if (faces.length >= fewestFaces) bodies.set(island, judgeBody(sample.faces, faces, this.bearings));
    }
    return bodies;
  }

  /** Gives the bodies whose covers will not do, each to be covered side by side, which is the last resort. */
  private layCovers(work: Patchwork, bodies: ReadonlyMap<number, Body>): Map<number, Body> {
    const { cut, origins } = cutCovers(work, bodies, this.welding);
    const charts = findCharts(cut);
    const balances = new Float64Array(work.islands.count);
    sampledPanelsOf(cut).areas.forEach(
      (area, panel) => (balances[origins[panel]] += area * (charts.willDo[panel] - GOOD_COVER)),
    );
    const failures = new Map<number, Body>();
    for (const [island, body] of bodies)
      if (balances[island] < 0 && body.cover !== "sides") failures.set(island, { ...body, cover: "sides" });
    projectFailures(cut, charts);
    this.laids.push(lay(cut, charts.places, (panel) => !failures.has(origins[panel]), this.stance));
    return failures;
  }
}
