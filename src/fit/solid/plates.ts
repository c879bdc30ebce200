// Panels that are slotted together often come as one welded surface. Each is known by its two broad faces, and the
// narrow edges that run between them.
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Blank, spreadsOf } from "./blanks.js";
import type { Bulk } from "./bulk.js";
import type { Facets } from "./facets.js";
import { Sets, type Groups } from "../groups.js";
import { distanceBetween, dotAt, nextCorner, type Faces } from "../triangles.js";

/** A broad face is this flat, and this many times as wide as the facets round it. */
const FLAT = 0.99;
const BROAD = 1.6;
/** Against the root of a plate's area, the widest that its edge is. */
const THICKEST = 0.2;
/** The share of a part's area that must belong to plates. */
const LEAST_SHARE = 0.9;
/** How far out of a plate, in its thicknesses, a face may reach and still be part of it. */
const SLACK = 0.02;
/** A face that adjoins no plate is held against no more than this many, which keeps the time linear. */
const MOST_TRIED = 64;
/** The cosine within which a plate runs along an axis of the mesh, 14°. Its cutouts pull its own length aside. */
const NEARLY = 0.97;
const NONE = -1;

interface Surface {
  readonly faces: Faces;
  readonly across: Int32Array;
  readonly facets: Facets;
  /** The faces that share vertices. */
  readonly pieces: Groups;
}

/** Calls back for each side of a part where it turns away into another facet. */
function forArrises(
  { faces, across, facets }: Surface,
  part: Bulk,
  visit: (face: number, otherFacet: number, length: number) => void,
): void {
  const { corners, positions, normals } = faces;
  for (const face of part.faces) {
    for (let side = 3 * face; side < 3 * face + 3; side++) {
      const other = facets.of[(across[side] / 3) | 0];
      if (across[side] < 0 || other === facets.of[face]) continue;
      const far = corners[nextCorner(nextCorner(across[side]))];
      const rise = dotAt(normals, face, positions, far) - dotAt(normals, face, positions, corners[side]);
      if (rise * part.volume < 0)
        visit(face, other, distanceBetween(positions, corners[side], corners[nextCorner(side)]));
    }
  }
}

/** For each face of the carcasses, the broad facet that it lies in or is an edge of. */
function findOwners(surface: Surface, carcasses: readonly Bulk[]): Int32Array {
  const { faces, across, facets } = surface;
  const margins = new Float64Array(facets.areas.length);
  const owners = new Int32Array(faces.count).fill(NONE);
  const longest = new Float64Array(faces.count);
  const isBroad = (facet: number): boolean => margins[facet] > 0 && facets.flatness(facet) > FLAT;
  for (const part of carcasses) {
    forArrises(surface, part, (face, other, length) => {
      const ratio = facets.width(facets.of[face]) / facets.width(other);
      margins[facets.of[face]] += length * Math.log(ratio / BROAD);
    });
    forArrises(surface, part, (face, other, length) => {
      const isEdge = isBroad(other) && facets.width(facets.of[face]) < THICKEST * Math.sqrt(facets.areas[other]);
      if (isEdge && length > longest[face]) [owners[face], longest[face]] = [other, length];
    });
    for (const face of part.faces) if (isBroad(facets.of[face])) owners[face] = facets.of[face];
    // Faces in the middle of an edge.
    const owned = Array.from(part.faces).filter((face) => owners[face] !== NONE);
    for (const face of owned) {
      for (const side of across.subarray(3 * face, 3 * face + 3)) {
        const other = (side / 3) | 0;
        if (side < 0 || owners[other] !== NONE || facets.of[other] !== facets.of[face]) continue;
        owners[other] = owners[face];
        owned.push(other);
      }
    }
  }
  return owners;
}

/** The plate of each facet: two that are parallel, and have one edge, have the same. */
function pairOwners({ across, facets }: Surface, owners: Int32Array): Uint32Array {
  const plates = new Sets(facets.areas.length);
  for (let side = 0; side < across.length; side++) {
    const face = (side / 3) | 0;
    const other = (across[side] / 3) | 0;
    const own = owners[face];
    const others = owners[other];
    if (across[side] < side || own === others || Math.min(own, others) === NONE) continue;
    const facing = dotAt(facets.normals, own, facets.normals, others) / (facets.areas[own] * facets.areas[others]);
    if (facets.of[face] === facets.of[other] && Math.abs(facing) > FLAT) plates.join(own, others);
  }
  return plates.groups().of;
}

/** For each vertex, a number for its plate. A part is left whole unless it is nearly all plates that share no vertex. */
function assignVertices(surface: Surface, carcasses: readonly Bulk[]): Int32Array {
  const { corners, positions, areas } = surface.faces;
  const plateOf = new Int32Array(positions.length / 3).fill(NONE);
  const owners = findOwners(surface, carcasses);
  const plates = pairOwners(surface, owners);
  const { pieces } = surface;
  // Faces that share a vertex go with the largest of them.
  const leaders = new Int32Array(pieces.count).fill(NONE);
  for (const part of carcasses) {
    const pieceOf = (face: number): number => pieces.of[corners[3 * face]];
    const owned = part.faces.filter((face) => owners[face] !== NONE);
    for (const face of owned) if (!(areas[leaders[pieceOf(face)]] > areas[face])) leaders[pieceOf(face)] = face;
    const plateFor = (face: number): number => plates[owners[leaders[pieceOf(face)]]] ?? NONE;
    const agreeing = owned.reduce(
      (sum, face) => sum + areas[face] * Number(plateFor(face) === plates[owners[face]]),
      0,
    );
    if (agreeing < LEAST_SHARE * part.area) continue;
    for (const face of part.faces)
      for (let at = 3 * face; at < 3 * face + 3; at++) plateOf[corners[at]] = plateFor(face);
  }
  return plateOf;
}

/** A plate's blank lies flat on its largest face, and along its own length unless an axis of the mesh is as good. */
function laidFlat({ axes, spreads }: { axes: number[]; spreads: number[] }, normal: Vector3): Blank {
  const longest = Vector3.FromArray(axes, 3 * spreads.indexOf(Math.max(...spreads)));
  const nearest = [Vector3.Right(), Vector3.Up(), Vector3.Forward()].find(
    (axis) => Math.abs(axis.dot(longest)) > NEARLY,
  );
  const across = (nearest ?? longest).cross(normal).normalize();
  return new Blank([...normal.cross(across).asArray(), ...normal.asArray(), ...across.asArray()]);
}

function blanksOf(faces: Faces, of: Int32Array, count: number): Blank[] {
  const largest = new Int32Array(count).fill(NONE);
  for (let face = 0; face < faces.count; face++) {
    const plate = of[faces.corners[3 * face]];
    if (plate !== NONE && !(faces.areas[largest[plate]] > faces.areas[face])) largest[plate] = face;
  }
  // What is in no plate goes in one more group.
  const rough = spreadsOf(faces, { count: count + 1, of: new Uint32Array(of).map((plate) => Math.min(plate, count)) });
  const blanks = Array.from(largest, (face, plate) =>
    laidFlat(rough[plate], Vector3.FromArray(faces.normals, 3 * face)),
  );
  for (let vertex = 0; vertex < of.length; vertex++)
    if (of[vertex] !== NONE) blanks[of[vertex]].include(faces.positions, vertex);
  return blanks;
}

/** Where a mesh has cracks, a tab or an edge may adjoin no broad face. It goes with the plate that it lies in. */
function adoptStrays({ corners, positions }: Faces, part: Bulk, of: Int32Array, blanks: readonly Blank[]): void {
  const plates = [...new Set(Array.from(part.faces, (face) => of[corners[3 * face]]))].filter(
    (plate) => plate !== NONE,
  );
  const slabs = plates.slice(0, MOST_TRIED).map((plate) => ({ plate, reach: (0.5 + SLACK) * blanks[plate].size[1] }));
  for (const face of part.faces) {
    const own = corners.subarray(3 * face, 3 * face + 3);
    if (of[own[0]] !== NONE) continue;
    const slab = slabs.find(({ plate, reach }) =>
      own.every((vertex) => Math.abs(blanks[plate].fromCenter(1, positions, vertex)) < reach),
    );
    if (slab) for (const vertex of own) of[vertex] = slab.plate;
  }
}

/** The plates that some parts are made of, and each vertex's, which is negative if it has none. */
export function findPlates(surface: Surface, carcasses: readonly Bulk[]): { of: Int32Array; blanks: Blank[] } {
  const numbers = new Map<number, number>();
  if (carcasses.length === 0) return { of: new Int32Array(surface.faces.positions.length / 3).fill(NONE), blanks: [] };
  const of = assignVertices(surface, carcasses).map((plate) =>
    plate === NONE ? plate : (numbers.get(plate) ?? numbers.set(plate, numbers.size).size - 1),
  );
  if (numbers.size === 0) return { of, blanks: [] };
  const blanks = blanksOf(surface.faces, of, numbers.size);
  for (const part of carcasses) adoptStrays(surface.faces, part, of, blanks);
  return { of, blanks };
}
