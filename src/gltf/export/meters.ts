// A file's lengths are meters, whatever the scene's are.
import { describe } from "../../basics/errors.js";
import type { CapturedSurface } from "../bake/capturedSurface.js";
import { STATE } from "../extras.js";
import type { Settings } from "./options.js";
import type { Serialized } from "./serialize.js";

export function unitsOf(surfaces: readonly CapturedSurface[], { subject, unitsPerMeter }: Settings): number {
  const [first] = surfaces;
  const other = surfaces.find(({ appearance }) => appearance.unitsPerMeter !== first.appearance.unitsPerMeter);
  // Maps have no size.
  if (subject === "exportMaps") return 1;
  if (unitsPerMeter !== undefined || !other) return unitsPerMeter ?? first?.appearance.unitsPerMeter ?? 1;
  const claims = [first, other].map(
    ({ material, appearance }) => `${describe(material.name)} has ${appearance.unitsPerMeter}`,
  );
  throw new RangeError(
    `${subject}: the surfaces disagree in unitsPerMeter: ${claims.join(", and ")}. Give the scene's own as the option unitsPerMeter.`,
  );
}

/** Hangs all of a file from a root that scales it, and has its recipes mean what they did. */
export function scaleToMeters({ glb: { document, materials } }: Serialized, units: number): void {
  if (units === 1) return;
  for (const scene of document.getRoot().listScenes()) {
    const root = document.createNode("meters").setScale([1 / units, 1 / units, 1 / units]);
    for (const child of scene.listChildren()) root.addChild(child);
    scene.addChild(root);
  }
  for (const { extras } of materials.values()) {
    const recipe = extras?.naturalSurface as { unitsPerMeter?: number } | undefined;
    if (!extras?.[STATE] || !recipe) continue;
    const left = (recipe.unitsPerMeter ?? 1) / units;
    extras.naturalSurface = { ...recipe, unitsPerMeter: left === 1 ? undefined : left };
  }
}
