// An instance has its source's material. To differ, it is moved to a hidden twin of the source: it stays the same
// object, with its animations and its shadows, and those that move together stay one draw call.
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { InstancedMesh } from "@babylonjs/core/Meshes/instancedMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { relist } from "../babylon/frozenScene.js";
import { instancedKindsOf, isFromGltf, setSource } from "../babylon/internals.js";
import { Assignment } from "./assignment.js";
import { ledger } from "./ledger.js";
import { sourceOf } from "./parts.js";
import { isAwaited } from "./triangleOrder.js";

export const isTwin = (mesh: AbstractMesh): boolean => !!ledger.ofMesh(mesh).twin;

const firstOf = (source: Mesh): Mesh => ledger.ofMesh(source).twin?.first ?? source;

function move(instances: readonly InstancedMesh[], source: Mesh): void {
  const left = new Set(instances.map(({ sourceMesh }) => sourceMesh));
  for (const mesh of [source, ...left]) relist(mesh);
  for (const instance of instances) setSource(instance, source);
  for (const mesh of [source, ...left]) keepWhileNeeded(mesh);
}

/** Disposes a twin that has no instances, or else waits for one of them to go. */
function keepWhileNeeded(mesh: Mesh): void {
  if (!isTwin(mesh) || mesh.isDisposed()) return;
  const [instance] = mesh.instances;
  if (!instance) {
    if (mesh.geometry && isAwaited(mesh.geometry)) mesh.geometry.releaseForMesh(mesh, false);
    return mesh.dispose();
  }
  if (ledger.ofMesh(instance).isWatched) return;
  ledger.ofMesh(instance).isWatched = true;
  instance.onDisposeObservable.addOnce(() => keepWhileNeeded(instance.sourceMesh));
}

function twinOf(source: Mesh): Mesh {
  const first = firstOf(source);
  const mesh = Assignment.of(source).cloneMesh(`${first.name} (hidden source)`);
  mesh.isVisible = mesh.isPickable = false;
  // Such as the instances' colors, which a clone does not get.
  for (const [kind, stride] of Object.entries(instancedKindsOf(source))) {
    mesh.registerInstancedBuffer(kind, stride);
    mesh.instancedBuffers[kind] = source.instancedBuffers[kind] as unknown;
  }
  ledger.ofMesh(mesh).twin = { first };
  const entry = ledger.ofMesh(first);
  // A source takes its instances with it, wherever they have been moved.
  if (!entry.twins) first.onDisposeObservable.addOnce(() => entry.twins?.all.forEach((each) => each.dispose()));
  const { all } = (entry.twins ??= { all: new Set(), byMaterial: new Map() });
  all.add(mesh);
  mesh.onDisposeObservable.addOnce(() => {
    all.delete(mesh);
    list(mesh, false);
  });
  return mesh;
}

/** The meshes whose materials reach these meshes and instances, and no others. */
export function isolate(pieces: readonly AbstractMesh[]): Mesh[] {
  const chosen = new Set(pieces);
  const bySource = new Map<Mesh, InstancedMesh[]>(pieces.map((piece) => [sourceOf(piece), []]));
  for (const piece of chosen) if (piece.isAnInstance) bySource.get(sourceOf(piece))?.push(piece as InstancedMesh);
  return [...bySource].map(([source, instances]) => {
    if (chosen.has(source)) {
      // The glTF loader makes instances unasked. Their owner sees separate meshes, so they do not follow their source.
      const staying = source.instances.filter((instance) => !chosen.has(instance) && isFromGltf(instance));
      if (staying.length > 0) {
        const twin = twinOf(source);
        move(staying, twin);
        list(twin);
      }
      return source;
    }
    if (isTwin(source) && instances.length === source.instances.length) return source;
    const twin = twinOf(source);
    move(instances, twin);
    return twin;
  });
}

/** Lets others find a twin by its material, or no longer. */
function list(mesh: Mesh, isListed = true): void {
  const [{ twin }, { twins }] = [mesh, firstOf(mesh)].map(ledger.ofMesh);
  if (!twin || !twins) return;
  if (twins.byMaterial.get(twin.material) === mesh) twins.byMaterial.delete(twin.material);
  if (isListed) twins.byMaterial.set((twin.material = mesh.material), mesh);
}

/** Brings together a source's instances that have one material again: on the first source, if that has it. */
export function rejoin(mesh: Mesh): void {
  const first = firstOf(mesh);
  const { twins } = ledger.ofMesh(first);
  if (!twins || mesh.isDisposed()) return;
  if (mesh === first) {
    for (const each of twins.all) if (each.material === first.material) move([...each.instances], first);
    return;
  }
  const home = [first, twins.byMaterial.get(mesh.material)].find((each) => each?.material === mesh.material);
  if (home && home !== mesh) move([...mesh.instances], home);
  else list(mesh);
}
