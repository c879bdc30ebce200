// A scene with frozen active meshes goes on drawing the submeshes and the instances that it listed when it was frozen.
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { valueIn } from "../basics/remembered.js";
import {
  clearVisibleInstances,
  freezeInstances,
  hasFrozenInstances,
  hasFrozenList,
  listAndFreeze,
  thawRenderers,
} from "./internals.js";
import { redraw } from "./redraw.js";

interface Relisting {
  /** As they were before the change, because disposing any mesh empties the list. */
  readonly active: readonly AbstractMesh[];
  readonly changed: Set<AbstractMesh>;
}

const pending = new WeakMap<Scene, Relisting>();

function activeMeshesOf(scene: Scene): AbstractMesh[] {
  const { data, length } = scene.getActiveMeshes();
  return data.slice(0, length);
}

/** Call it before a mesh gets other submeshes, instances or materials. The next frame lists them, and stays frozen. */
export function relist(mesh: AbstractMesh): void {
  const scene = mesh.getScene();
  redraw(scene);
  if (scene.frameGraph) return refreezeGraph(scene);
  if (!hasFrozenList(scene) && !scene.renderingManager.maintainStateBetweenFrames) return;
  valueIn(pending, scene, () => {
    const relisting: Relisting = { active: activeMeshesOf(scene), changed: new Set() };
    scene.onBeforeCameraRenderObservable.addOnce(() => listAgain(scene, relisting));
    return relisting;
  }).changed.add(mesh);
}

/** Under a frame graph each of its renderers has a frozen list. They thaw until they have drawn the change. */
function refreezeGraph(scene: Scene): void {
  const freezeAgain = thawRenderers(scene);
  if (!freezeAgain) return;
  const waiting = scene.onBeforeRenderObservable.add(() => {
    if (!scene.isReady()) return;
    waiting.remove(true);
    // A frame graph never clears the lists of instances, and freezing would fall back on the first.
    for (const mesh of scene.meshes) clearVisibleInstances(mesh);
    scene.onAfterRenderObservable.addOnce(() => hasFrozenList(scene) && freezeAgain());
  });
}

function listAgain(scene: Scene, { active, changed }: Relisting): void {
  pending.delete(scene);
  scene.renderingManager.freeRenderingGroups();
  scene.renderingManager.restoreDispachedFlags();
  const listed = new Set(scene.getActiveMeshes().length > 0 ? activeMeshesOf(scene) : active);
  // A finished object may have gained a fringe.
  for (const mesh of changed) if (listed.has(mesh.parent as AbstractMesh)) listed.add(mesh);
  const meshes = [...listed].filter((mesh) => !mesh.isDisposed());
  const sources = new Set([...meshes, ...changed].map((mesh) => mesh.subMeshes?.[0]?.getRenderingMesh()));
  for (const source of sources) if (source && hasFrozenInstances(source)) thawUntilDrawn(source);
  if (!hasFrozenList(scene) || meshes.length === 0) return;

  // The same meshes as before, wherever the camera has turned since.
  const { getActiveMeshCandidates, skipFrustumClipping } = scene;
  scene.unfreezeActiveMeshes();
  scene.getActiveMeshCandidates = () => ({ data: meshes, length: meshes.length });
  scene.skipFrustumClipping = true;
  scene.incrementRenderId();
  listAndFreeze(scene);
  Object.assign(scene, { getActiveMeshCandidates, skipFrustumClipping });
}

/** A frozen mesh would not upload its instances again. */
function thawUntilDrawn(mesh: Mesh): void {
  freezeInstances(mesh, false);
  mesh.onAfterRenderObservable.addOnce(() => hasFrozenList(mesh.getScene()) && freezeInstances(mesh, true));
}
