// A scene with frozen active meshes goes on drawing the submeshes and the instances that it listed when it was frozen.
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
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
  if (!scene._activeMeshesFrozen && !scene.renderingManager.maintainStateBetweenFrames) return;
  let relisting = pending.get(scene);
  if (!relisting) {
    const next = (relisting = { active: activeMeshesOf(scene), changed: new Set() });
    pending.set(scene, next);
    scene.onBeforeCameraRenderObservable.addOnce(() => listAgain(scene, next));
  }
  relisting.changed.add(mesh);
}

/** Under a frame graph each of its renderers has a frozen list. They thaw until they have drawn the change. */
function refreezeGraph(scene: Scene): void {
  const renderers = scene.objectRenderers.filter((renderer) => renderer._isFrozen);
  if (renderers.length === 0) return;
  const withMeshes = scene.meshes.some((mesh) => (mesh as Mesh)._instanceDataStorage?.isFrozen);
  for (const renderer of renderers) renderer._unfreezeActiveMeshes();
  const waiting = scene.onBeforeRenderObservable.add(() => {
    if (!scene.isReady()) return;
    waiting.remove(true);
    // A frame graph never clears the lists of instances, and freezing would fall back on the first.
    for (const mesh of scene.meshes) mesh._preActivate();
    scene.onAfterRenderObservable.addOnce(() => {
      if (scene._activeMeshesFrozen) for (const renderer of renderers) renderer._freezeActiveMeshes(withMeshes);
    });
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
  for (const source of sources) if (source?._instanceDataStorage.isFrozen) thawUntilDrawn(source);
  if (!scene._activeMeshesFrozen || meshes.length === 0) return;

  // The same meshes as before, wherever the camera has turned since.
  const { getActiveMeshCandidates, skipFrustumClipping } = scene;
  scene.unfreezeActiveMeshes();
  scene.getActiveMeshCandidates = () => ({ data: meshes, length: meshes.length });
  scene.skipFrustumClipping = true;
  scene.incrementRenderId();
  (scene as unknown as { _evaluateActiveMeshes(): void })._evaluateActiveMeshes();
  Object.assign(scene, { getActiveMeshCandidates, skipFrustumClipping, _activeMeshesFrozen: true });
}

/** A frozen mesh would not upload its instances again. */
function thawUntilDrawn(mesh: Mesh): void {
  mesh._unFreeze();
  mesh.onAfterRenderObservable.addOnce(() => {
    if (mesh.getScene()._activeMeshesFrozen) mesh._freeze();
  });
}
