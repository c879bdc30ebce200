import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Groups } from "./groups.js";
import { forEachFace, type Face, type Triangles } from "./triangles.js";

/** A triangle is even when its UV scale is within this factor of its island's. */
const EVEN_STRETCH = 1.25;
const EVEN_SKEW = 0.3;

/** The share of an island's area that must be even. A stock sphere has 0.58, a stock torus less. */
const EVEN_SHARE = 0.7;

/** The linear map from an island's UVs to true lengths: x = u·uLength + v·vLength·skew, y = v·vLength·√(1 − skew²). */
export interface Chart {
  uLength: number;
  vLength: number;
  /** The cosine of the angle between u and v on the surface. */
  skew: number;
  /** How much of x, and of y, runs along each of the mesh's axes, squared. They tell how a scaling stretches it. */
  readonly xShare: Vector3;
  readonly yShare: Vector3;
}

type Visit = (island: number, area: number, alongU: Vector3, alongV: Vector3, face: Face) => void;

function forEachMappedFace(triangles: Triangles, uvs: ArrayLike<number>, islands: Groups, visit: Visit): void {
  const alongU = new Vector3();
  const alongV = new Vector3();
  forEachFace(triangles, (face) => {
    const [a, b, c] = face.vertices;
    const [toB, toC] = face.edges;
    const uB = uvs[2 * b] - uvs[2 * a];
    const uC = uvs[2 * c] - uvs[2 * a];
    const vB = uvs[2 * b + 1] - uvs[2 * a + 1];
    const vC = uvs[2 * c + 1] - uvs[2 * a + 1];
    const uvArea = uB * vC - uC * vB;
    if (!uvArea || !Number.isFinite(uvArea)) return;
    toC.scaleAndAddToRef(-vB / uvArea, toB.scaleToRef(vC / uvArea, alongU));
    toC.scaleAndAddToRef(uB / uvArea, toB.scaleToRef(-uC / uvArea, alongV));
    visit(islands.of[a], face.area, alongU, alongV, face);
  });
}

/** A chart for each island whose UVs are an even unfolding of it, at any scale; null for the others. */
export function findCharts(triangles: Triangles, islands: Groups): (Chart | null)[] {
  const { uvs } = triangles;
  if (!uvs) return new Array<null>(islands.count).fill(null);
  const charts = Array.from({ length: islands.count }, (): Chart => {
    return { uLength: 0, vLength: 0, skew: 0, xShare: new Vector3(), yShare: new Vector3() };
  });
  const areas = new Float64Array(islands.count);
  forEachFace(triangles, ({ vertices, area }) => (areas[islands.of[vertices[0]]] += area));

  // Lengths are averaged as logarithms, so that a few collapsed triangles cannot outweigh the rest.
  const y = new Vector3();
  forEachMappedFace(triangles, uvs, islands, (island, area, alongU, alongV, { normal }) => {
    const chart = charts[island];
    const weight = area / areas[island];
    chart.uLength += weight * Math.log(alongU.length());
    chart.vLength += weight * Math.log(alongV.length());
    chart.skew += weight * Vector3.Dot(alongU.normalize(), alongV.normalize());
    Vector3.CrossToRef(normal, alongU, y).normalize();
    y.multiplyInPlace(y).scaleAndAddToRef(weight, chart.yShare);
    alongU.multiplyInPlace(alongU).scaleAndAddToRef(weight, chart.xShare);
  });
  for (const chart of charts) {
    chart.uLength = Math.exp(chart.uLength);
    chart.vLength = Math.exp(chart.vLength);
  }

  const evenAreas = new Float64Array(islands.count);
  const isNear = (length: number, mean: number): boolean => Math.max(length / mean, mean / length) < EVEN_STRETCH;
  forEachMappedFace(triangles, uvs, islands, (island, area, alongU, alongV) => {
    const { uLength, vLength, skew } = charts[island];
    if (!isNear(alongU.length(), uLength) || !isNear(alongV.length(), vLength)) return;
    if (Math.abs(Vector3.Dot(alongU.normalize(), alongV.normalize()) - skew) < EVEN_SKEW) evenAreas[island] += area;
  });
  return charts.map((chart, island) => (evenAreas[island] > EVEN_SHARE * areas[island] ? chart : null));
}
