import { Clamp } from "@babylonjs/core/Maths/math.scalar.functions.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { seededRandom } from "../../basics/seed.js";
import type { RestShape } from "./restShape.js";
import { Pattern, type Stitch } from "./trim.js";

/** The depth of the hems at the sides and at the top, and the length of a fringe, in meters. */
export const SIDE_HEM = 0.022;
export const TOP_HEM = 0.03;
export const FRINGE_LENGTH = 0.03;

const TURN_FACETS = 4;
/** The gap between a hem's return strip and the back of its turn. */
const CLEARANCE = 0.0002;
const MOST_FRINGE_THREADS = 1400;
/** A fringe thread's half width, in pitches, at its root. */
const THREAD_HALF_WIDTH = 0.38;
/** Tufts of hairs for each square meter, and for each meter of free edge. */
const TUFTS = { face: 50, edge: 220, most: 1100 };
const HAIR = { length: 0.0042, width: 0.00017, wear: 3 };

const OUT_OF_FACE = new Vector3(0, 0, 1);

/** An edge rolled over to the back, and the strip that returns up the back as far as its stitches. A corner is mitered. */
function turnedEdge(
  point: Vector3,
  outward: Vector3,
  radius: number,
  depth: number,
  layer: number,
  miter: Vector3,
): Stitch[] {
  const stitchAt = (out: number, z: number, angle: number, travelled: number): Stitch => ({
    place: point
      .add(outward.scale(out))
      .addInPlace(miter.scale(Math.max(out, 0)))
      .addInPlaceFromFloats(0, 0, z),
    normal: outward.scale(Math.sin(angle)).addInPlaceFromFloats(0, 0, Math.cos(angle)),
    uv: [point.x + outward.x * travelled, point.y + outward.y * travelled],
    root: out > 0 ? point : undefined,
  });
  const turn = Array.from({ length: TURN_FACETS + 1 }, (_, facet) => {
    const angle = (0.94 * Math.PI * facet) / TURN_FACETS;
    return stitchAt(radius * Math.sin(angle), -radius * (1 - Math.cos(angle)), angle, radius * angle);
  });
  const back = -2 * radius - layer * CLEARANCE;
  const strip = [0.5, 1].map((share) =>
    stitchAt(-share * (depth + 0.003), back, Math.PI, Math.PI * radius + share * (depth + 0.003)),
  );
  return [...turn, ...strip];
}

/** The turned hems of every edge but a raw bottom. */
export function hemPattern(
  { width, height, columns, rows }: RestShape,
  radius: number,
  hems: readonly number[],
): Pattern {
  const [side, bottom, top] = hems;
  const pattern = new Pattern();
  const addEdge = (from: Vector3, to: Vector3, outward: Vector3, depth: number): void => {
    const isSide = outward.x !== 0;
    const count = isSide ? rows : columns;
    const forward = to.subtract(from).normalize();
    const profiles = Array.from({ length: count + 1 }, (_, at) => {
      const corner = Number(at === count) - Number(at === 0 && !(isSide && bottom === 0));
      // The side hems lie over the others at the corners.
      return turnedEdge(
        Vector3.Lerp(from, to, at / count),
        outward,
        radius,
        depth,
        isSide ? 2 : 1,
        forward.scale(corner),
      );
    });
    pattern.addStrip(profiles);
  };
  const [lowLeft, lowRight, highLeft, highRight] = [0, height].flatMap((y) =>
    [0, width].map((x) => new Vector3(x, y, 0)),
  );
  addEdge(lowLeft, highLeft, Vector3.Left(), side);
  addEdge(lowRight, highRight, Vector3.Right(), side);
  addEdge(highLeft, highRight, Vector3.Up(), top);
  if (bottom > 0) addEdge(lowLeft, lowRight, Vector3.Down(), bottom);
  return pattern;
}

/** The warp hanging free where the weft has been drawn out. They are real strips, so they cast their own shadows. */
export function fringePattern({ width }: RestShape, pitch: number): Pattern {
  const pattern = new Pattern();
  const random = seededRandom(1);
  // The ends of a fine cloth cling together in small bunches.
  const bunch = pitch * Math.ceil(width / pitch / MOST_FRINGE_THREADS);
  for (let x = bunch / 2; x < width; x += bunch) {
    const length = FRINGE_LENGTH * (0.3 + 0.7 * Math.sqrt(random()));
    // Neighbors swing together, and each keeps some of the crimp that it had in the weave.
    const [drift, lift, crimp] = [
      0.14 * (random() - 0.5) + 0.08 * Math.sin(140 * x),
      0.2 * (random() - 0.5),
      0.16 * (random() - 0.5),
    ].map((share) => share * length);
    const root = new Vector3(x, 0, 0);
    const edgeAt = (share: number, side: number): Stitch => {
      const across = side * THREAD_HALF_WIDTH * bunch;
      const place = new Vector3(
        x + across * (1 - 0.25 * share) + drift * share ** 2 + crimp * share * (1 - share),
        -share * length,
        lift * share ** 2,
      );
      return { place, normal: OUT_OF_FACE, uv: [x + across, place.y], root };
    };
    pattern.addStrip([0, 0.55, 1].map((share) => [edgeAt(share, -1), edgeAt(share, 1)]));
  }
  return pattern;
}

/** Single hairs standing off the face and the edges, which soften a woolen's silhouette. */
export function haloPattern({ width, height }: RestShape, radius: number): Pattern {
  const pattern = new Pattern();
  const random = seededRandom(2);
  const signed = (): number => 2 * random() - 1;
  const addTuft = (root: Vector3, outward: Vector3, start: Vector3): void => {
    for (let hair = 0; hair < 3; hair++) {
      const base = start.add(new Vector3(outward.x ? 0 : signed(), outward.y ? 0 : signed(), 0).scale(0.004));
      const lean = outward.add(new Vector3(signed(), signed(), signed()).scale(1.1));
      const tip = base.add(lean.scale(HAIR.length * (0.25 + 0.75 * random() ** 2)));
      const side = Vector3.Cross(lean, outward.z ? Vector3.Right() : OUT_OF_FACE)
        .normalize()
        .scale(HAIR.width);
      const stitchAt = (place: Vector3): Stitch => ({
        place,
        normal: OUT_OF_FACE,
        uv: [root.x, root.y],
        root,
        wear: HAIR.wear,
      });
      pattern.addTriangle(stitchAt(base), stitchAt(base.add(side)), stitchAt(tip));
    }
  };
  const edges = 2 * height + width;
  const thinning = Math.min(TUFTS.most / (TUFTS.face * width * height + TUFTS.edge * edges), 1);
  for (let tuft = 0; tuft < thinning * TUFTS.face * width * height; tuft++) {
    const root = new Vector3(random() * width, random() * height, 0);
    addTuft(root, OUT_OF_FACE, root);
  }
  for (let travelled = 0; travelled < edges; travelled += (2 * random()) / (thinning * TUFTS.edge)) {
    const across = Clamp(travelled - height, 0, width);
    const root = new Vector3(across, Math.abs(travelled - height - across), 0);
    const outward = root.y === 0 ? Vector3.Down() : across === 0 ? Vector3.Left() : Vector3.Right();
    addTuft(root, outward, root.add(outward.scale(0.8 * radius)).addInPlaceFromFloats(0, 0, -radius));
  }
  return pattern;
}
