import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import type { Node } from "@babylonjs/core/node.js";
import { describe } from "../basics/errors.js";
import { isFromGltf } from "../babylon/internals.js";

/** A table lamp in centimeters is this large every way. A room, a hall or a floor in meters is lower. */
const SUSPECT_SIZE = 20;

/** The meshes and the models that have been judged, and the scenes that have been warned. */
const settled = new WeakSet<object>();

function sizeOf(meshes: readonly AbstractMesh[]): number[] {
  const [min, max] = [Infinity, -Infinity].map((far) => new Vector3(far, far, far));
  for (const mesh of meshes.filter((each) => each.getTotalVertices() > 0)) {
    mesh.computeWorldMatrix(true);
    const { minimumWorld, maximumWorld } = mesh.getBoundingInfo().boundingBox;
    min.minimizeInPlace(minimumWorld);
    max.maximizeInPlace(maximumWorld);
  }
  return max.subtract(min).asArray();
}

/** Warns, once for a scene, if a mesh belongs to a loaded model that is unlikely to be in meters. */
export function checkUnits(mesh: AbstractMesh): void {
  if (!isFromGltf(mesh) || settled.has(mesh) || settled.has(mesh.getScene())) return;
  settled.add(mesh);
  // A chair of the right size may stand in a large building.
  if (Math.max(...sizeOf([mesh])) < SUSPECT_SIZE) return;
  let model: Node = mesh;
  while (model.parent && isFromGltf(model) && (isFromGltf(model.parent) || model.parent.name === "__root__"))
    model = model.parent;
  if (model !== mesh && settled.has(model)) return;
  settled.add(model);
  const size = sizeOf([mesh, ...model.getChildMeshes()]);
  if (Math.min(...size) < SUSPECT_SIZE) return;
  settled.add(mesh.getScene());
  Logger.Warn(
    `The model of ${describe(mesh.name)} measures ${size.map(Math.round).join(" × ")} m, so its surface may look flat. ` +
      "Set unitsPerMeter to 100 if it is in centimeters, 1000 if in millimeters, or 1 if that is its size.",
  );
}
