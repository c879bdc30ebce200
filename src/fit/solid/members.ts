// A modeler may weld legs to a top, or pull them out of it. A joiner would still make each from its own piece of wood.
import { findBlanks, type Members } from "./blanks.js";
import { regroup, Sets, type Groups, type WeldedGroups } from "../groups.js";
import { areasOf, dotAt, frontOf, nextCorner, type Faces, type Triangles } from "../triangles.js";

/** The cosine of the shallowest inside corner that may be a joint, 50°. */
const JOINT = 0.64;
/** Against its width, a member is at least this thick; and one that grows out of another is this long. */
const THINNEST = 0.01;
const SHORTEST = 2.5;
/** The least share of its part's area that a member has. Anything smaller is carving. */
const SMALLEST = 0.002;
/** The cosine within which a member runs the same way as its part, as the steps of a turned leg do. */
const PARALLEL = 0.9;

/** Patches of surface that end at inside corners and where bodies touch, and the vertices at those corners. */
function findPatches(
  faces: Faces,
  across: Int32Array,
  parts: WeldedGroups,
  { normals, indices }: Triangles,
): Groups & { joints: number[] } {
  const { corners, positions } = faces;
  const sets = new Sets(parts.of.length).joinTriangles(indices);
  const isUsed = new Uint8Array(parts.of.length);
  for (let at = 0; at < indices.length; at++) isUsed[indices[at]] = 1;
  // Or each would be a patch.
  isUsed.forEach((is, vertex) => is || sets.join(vertex, parts.twin[vertex]));
  const joints: number[] = [];
  for (let side = 0; side < corners.length; side++) {
    const other = across[side];
    if (other < side || corners[side] === corners[nextCorner(other)]) continue;
    const face = (side / 3) | 0;
    const farCorner = corners[nextCorner(nextCorner(other))];
    const rise =
      dotAt(faces.normals, face, positions, farCorner) - dotAt(faces.normals, face, positions, corners[side]);
    const isSharp = dotAt(faces.normals, face, faces.normals, (other / 3) | 0) < JOINT;
    if (isSharp && rise * frontOf(faces, face, normals) > 0) joints.push(corners[side], corners[other]);
    else sets.join(corners[side], corners[other]);
  }
  return { ...sets.groups(), joints };
}

/** The pieces of wood in a mesh, with the blank of each. Most parts are one piece. */
export function findMembers(
  faces: Faces,
  across: Int32Array,
  parts: Members & WeldedGroups,
  triangles: Triangles,
): Members {
  const wholes = parts.blanks;
  const patches = findPatches(faces, across, parts, triangles);
  if (patches.count === parts.count) return parts;

  const [patchAreas, partAreas] = [patches, parts].map((groups) => areasOf(faces, groups));
  const grown = new Set(patches.joints.map((vertex) => patches.of[vertex]));
  const blanks = findBlanks(faces, patches);
  const groups = regroup(parts, patches, (patch, part) => {
    const [thickness, width, length] = blanks[patch].sortedSize;
    if (thickness <= THINNEST * width || patchAreas[patch] <= SMALLEST * partAreas[part]) return false;
    return !grown.has(patch) || (length > SHORTEST * width && blanks[patch].alignment(wholes[part]) < PARALLEL);
  });
  return groups.count === parts.count ? parts : { ...groups, blanks: findBlanks(faces, groups) };
}
