import { findUser } from "../babylon/users.js";
import { isShared } from "./crowds.js";
import { rejoin } from "./instances.js";
import { materialsIn, type Layout } from "./assignment.js";
import { getSurface } from "./surfaces.js";
import { followVariants } from "./variants.js";

/** Writes into each recipe the parts that it covers, unless it covers whole meshes. */
function recordParts(layout: Layout, wereNamed: boolean): void {
  for (const material of new Set(layout.slots.flatMap(materialsIn))) {
    const plugin = getSurface(material);
    if (!plugin || isShared(material)) continue;
    const isPartial = layout.isSplit || wereNamed || (layout.slots.length > 1 && plugin.parts !== undefined);
    const isAlone = isPartial && !findUser(plugin.material, (mesh) => mesh !== layout.mesh);
    const parts = isAlone ? layout.partsWith(material) : [];
    plugin.parts = parts.length > 0 ? parts : undefined;
  }
}

/** Brings meshes, recipes and instances into line with layouts whose slots have changed. */
export function settle(layouts: ReadonlySet<Layout>, werePartsNamed: boolean): void {
  for (const layout of layouts) layout.commit();
  for (const layout of layouts) recordParts(layout, werePartsNamed);
  for (const { mesh } of layouts) {
    followVariants(mesh);
    rejoin(mesh);
  }
}
