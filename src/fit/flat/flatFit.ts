import { hasArrises, normalsOf, SHARP } from "./arrises.js";
import { Cutter, findTrinkets } from "./cutting.js";
import type { Fit } from "../fit.js";
import { connect, findIslands, findParts, partAtUvSeams, type WeldedGroups } from "../groups.js";
import { AT, IDS, layerAt, packLeads, STRIDE, TWELVE_BITS } from "./layers.js";
import { matchPanels } from "./matching.js";
import { flatnessOf, sampleOf, type Patchwork } from "./patchwork.js";
import { matchSides } from "../sides.js";
import { UPRIGHT, type Pose } from "../pose.js";
import { findSewnSkins } from "./seams.js";
import { stanceOf } from "./stance.js";
import { Stack } from "./stacking.js";
import { findThinParts } from "./thinness.js";
import { findFaces, numbersBelow, type Faces, type Triangles } from "../triangles.js";
import { measureUvs } from "./uvSize.js";

/** Without those that welding closes up, such as the slivers that some builders leave along a seam. */
function facesOf({ positions, indices }: Triangles, { twin }: WeldedGroups, { scale }: Pose): Faces {
  const scaled = new Float64Array(positions.length);
  // Rounded as a file has them, so that a tie on a symmetric mesh goes the same way after an export.
  for (let axis = 0; axis < 3; axis++)
    for (let at = axis; at < scaled.length; at += 3) scaled[at] = Math.fround(positions[at]) * scale[axis];
  const open = new Uint32Array(indices.length);
  let count = 0;
  for (let first = 0; first + 2 < indices.length; first += 3) {
    const a = twin[indices[first]];
    const b = twin[indices[first + 1]];
    const c = twin[indices[first + 2]];
    for (let corner = 0; corner < 3 && a !== b && b !== c && c !== a; corner++) open[count++] = indices[first + corner];
  }
  return findFaces({ positions: scaled, indices: open.subarray(0, count) });
}

/** A skin ends only at sharp folds. With no normals to mark those, a coarse curve must not be taken for one. */
function skinsOf(faces: Faces, { positions, indices, normals }: Triangles, parts: WeldedGroups): Patchwork {
  const islands = normals
    ? findIslands({ positions, indices, normals }, parts)
    : findIslands({ positions, indices, normals: normalsOf(faces) }, parts, SHARP);
  return { faces, islands, sources: numbersBelow(faces.count) };
}

/** Lays what lies flat as the modeler made it. Gives the rest, and an id for each vertex that is the same all over a face. */
function layAsModeled(
  cutter: Cutter,
  skins: Patchwork,
  triangles: Triangles,
): { rest: Patchwork; idAt: (vertex: number) => number } {
  const { indices, uvs } = triangles;
  const flatness = flatnessOf(skins);
  const trinkets = findTrinkets(skins, flatness);
  const bodies = cutter.bodiesIn(
    skins,
    flatness.map((own, skin) => trinkets[skin] || own),
  );
  const byUvs = uvs ? partAtUvSeams(indices, uvs, skins.islands) : skins.islands;
  let work = skins;
  if (byUvs !== skins.islands) {
    const isSewn = findSewnSkins(skins, byUvs, flatness, bodies);
    const { of, twin } = skins.islands;
    if (isSewn.every(Boolean)) work = { ...skins, islands: byUvs };
    else if (isSewn.some(Boolean))
      work = {
        ...skins,
        islands: connect(
          indices,
          twin.map((own, at) => (isSewn[of[at]] ? byUvs.twin[at] : own)),
        ),
      };
  }
  const { of, count } = work.islands;
  const [skinOf, idOf] = [0, 1].map(() => new Uint32Array(count));
  for (let vertex = of.length - 1; vertex >= 0; vertex--) {
    skinOf[of[vertex]] = skins.islands.of[vertex];
    idOf[of[vertex]] = byUvs.of[vertex];
  }
  const rest = cutter.layWhole(work, (island) => bodies.get(skinOf[island])?.isPlain ?? false, {
    uvs,
    isTrinket: (island) => trinkets[skinOf[island]] > 0,
  });
  return { rest, idAt: (vertex: number): number => idOf[of[vertex]] };
}

function fitFlat(triangles: Triangles, pose = UPRIGHT): Float32Array {
  const { uvs, uvs2 } = triangles;
  const parts = findParts(triangles);
  const faces = facesOf(triangles, parts, pose);
  const across = matchSides(faces.corners, parts.twin);
  const thin = findThinParts(faces, parts, across);
  const skins = skinsOf(faces, triangles, parts);
  const stance = stanceOf(skins, triangles, pose);
  const uvSize = uvs && measureUvs(sampleOf(skins), uvs, stance);
  const cutter = new Cutter(stance, { corners: faces.corners, twin: parts.twin });
  // The seams of UVs that map nothing would only cut the cloth at random.
  const { rest, idAt } = layAsModeled(cutter, skins, { ...triangles, uvs: uvSize && uvs });
  if (rest.faces.count > 0) cutter.cover(rest, hasArrises(faces, across));
  matchPanels(cutter.laids, faces, parts.twin, stance);
  const stack = new Stack(faces);
  // Only panels that we cut have vertices of their own, and may share the mesh's.
  const [apart, sewn] = [true, false].map((isApart) =>
    cutter.laids.filter(({ work }) => (work.faces.positions === faces.positions) === isApart),
  );
  for (const laid of apart) stack.addApart(laid);
  if (sewn.length > 0) stack.addSewn(sewn);

  const { data } = stack;
  for (let vertex = 0, at = 0; at < data.length; vertex++, at += STRIDE) {
    data[at + AT.name] += 2 * (idAt(vertex) % IDS) + Number(thin[parts.of[vertex]]);
    if (uvSize) data[at + AT.shares + 1] += TWELVE_BITS * uvSize.shares;
    for (let axis = 0; axis < 2; axis++) {
      if (uvSize) data[at + AT.uvSize + axis] = uvSize.lengths[axis];
      if (uvs) data[at + AT.uvs + axis] = uvs[2 * vertex + axis];
      if (uvs2) data[at + AT.uvs + 2 + axis] = uvs2[2 * vertex + axis];
    }
  }
  return data;
}

/** For a pattern that lies on the surface; see layers.ts. */
export const FLAT_FIT: Fit = {
  attributes: ["nmPanelPlaces", "nmPanelSeams", "nmPanelShares", "nmPanelUvs"],
  uvsAt: AT.uvs,
  compute: fitFlat,
  overTriangle(read, corners) {
    const weights = [-1, -1, -1];
    weights[layerAt(read, corners)] = 0;
    return { at: AT.leads, value: packLeads(weights[0], weights[1], weights[2]) };
  },
};
