import type { PickingInfo } from "@babylonjs/core/Collisions/pickingInfo.js";
import { NOWHERE } from "../fit/flat/anchoring.js";
import { stretchOf } from "../fit/flat/layers.js";
import { locateAnchor } from "../geometry/anchor.js";
import { ownPluginOf } from "../objects/finishedObject.js";
import { pointAt, sourceOf } from "./parts.js";
import { getSurface } from "./surfaces.js";

/**
 * The offsets that bring the middle of a print or a stripe under the pointer. It is null unless the pick hit cloth or
 * paper that has been drawn, and that is cut into panels.
 *
 * @example
 * cloth.set({ printRepeats: false, ...offsetAt(scene.pick(scene.pointerX, scene.pointerY)) });
 */
export function offsetAt(pick: PickingInfo): { offsetX: number; offsetY: number } | null {
  const [point, mesh] = [pointAt(pick), pick.pickedMesh];
  const plugin = mesh && getSurface(sourceOf(mesh).subMeshes[pick.subMeshId]?.getMaterial() ?? null);
  if (!point || !plugin || !("layout" in plugin) || plugin.layout === "uv" || ownPluginOf(plugin.material)) return null;
  const anchor = locateAnchor(sourceOf(mesh), { point, reach: Infinity }, false);
  if (anchor === NOWHERE) return null;

  // As surface/shaders/flat.vertex.glsl has it.
  const world = mesh.getWorldMatrix();
  const scale = [0, 4, 8].map((at) => Math.hypot(...world.asArray().slice(at, at + 3)) / plugin.unitsPerMeter);
  const right = world.determinant() < 0 === mesh.getScene().useRightHandedSystem ? 1 : -1;
  const [x, y] = [right * anchor[0] * stretchOf(anchor[2], scale), anchor[1] * stretchOf(anchor[2] >> 6, scale)];
  const [cosine, sine] = [Math.cos(plugin.rotation), Math.sin(plugin.rotation)];
  return { offsetX: cosine * x + sine * y, offsetY: cosine * y - sine * x };
}
