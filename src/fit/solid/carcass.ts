// A sofa's frame or a bookcase is often one surface. Carved from one block, its whole side would be end grain, so a
// joiner builds it of boards; and its panels, as the modeler cut them, are those boards.
import { findBlanks, type Members } from "./blanks.js";
import { findIslands, regroup, type WeldedGroups } from "../groups.js";
import { areasOf, type Faces, type Triangles } from "../triangles.js";

/** The least share of a carcass's area that a board has. */
const SMALLEST = 0.005;
/** A panel is a board if it is this long against its width and runs another way, or if it faces along the grain. */
const LONG = 2.2;
const PARALLEL = 0.9;
const END_GRAIN = 0.35;

/** The members, with those that are carcasses taken apart. */
export function withBoards(
  members: Members,
  isCarcass: readonly boolean[],
  faces: Faces,
  parts: WeldedGroups,
  triangles: Triangles,
): Members {
  if (!isCarcass.includes(true)) return members;

  const islands = findIslands(triangles, parts);
  const panels = findBlanks(faces, islands);
  const [panelAreas, memberAreas] = [islands, members].map((groups) => areasOf(faces, groups));
  const endAreas = new Float64Array(islands.count);
  const grains = members.blanks.map((blank) => blank.longest);
  for (let face = 0; face < faces.count; face++) {
    const vertex = faces.corners[3 * face];
    const member = members.of[vertex];
    endAreas[islands.of[vertex]] +=
      faces.areas[face] * members.blanks[member].along(grains[member], faces.normals, face);
  }
  const groups = regroup(members, islands, (island, member) => {
    if (!isCarcass[member] || panelAreas[island] < SMALLEST * memberAreas[member]) return false;
    const [, width, length] = panels[island].sortedSize;
    const runsAcross = length > LONG * width && panels[island].alignment(members.blanks[member]) < PARALLEL;
    return runsAcross || Math.abs(endAreas[island]) > END_GRAIN * panelAreas[island];
  });
  return groups.count === members.count ? members : { ...groups, blanks: findBlanks(faces, groups) };
}
