import { findUser } from "../babylon/users.js";
import { isShared } from "./crowds.js";
import { rejoin } from "./instances.js";
import { materialsIn, type Assignment } from "./assignment.js";
import { getSurface } from "./surfaces.js";
import { followVariants } from "./variants.js";

/** Writes into each recipe the parts that it covers, unless it covers whole meshes. */
function recordParts(assignment: Assignment, wereNamed: boolean): void {
  for (const material of new Set(assignment.slots.flatMap(materialsIn))) {
    const plugin = getSurface(material);
    if (!plugin || isShared(material)) continue;
    const isPartial = assignment.isSplit || wereNamed || (assignment.slots.length > 1 && plugin.parts !== undefined);
    const isAlone = isPartial && !findUser(plugin.material, (mesh) => mesh !== assignment.mesh);
    const parts = isAlone ? assignment.partsWith(material) : [];
    plugin.parts = parts.length > 0 ? parts : undefined;
  }
}

/** Brings meshes, recipes and instances into line with assignments whose slots have changed. */
export function settle(assignments: ReadonlySet<Assignment>, werePartsNamed: boolean): void {
  for (const assignment of assignments) assignment.commit();
  for (const assignment of assignments) recordParts(assignment, werePartsNamed);
  for (const { mesh } of assignments) {
    followVariants(mesh);
    rejoin(mesh);
  }
}
