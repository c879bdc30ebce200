// An instance has its source's material. To differ, it is moved to a hidden twin of the source: it stays the same
// object, with its animations and its shadows, and those that move together stay one draw call.
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { InstancedMesh } from "@babylonjs/core/Meshes/instancedMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { relist } from "../babylon/frozenScene.js";
import { isFromFile } from "../babylon/internals.js";
import { Layout } from "./assignment.js";
import { sourceOf } from "./parts.js";
import { isAwaited } from "./triangleOrder.js";

interface Twin {
  readonly first: Mesh;
  /** The material that it is listed under. */
  material?: Material | null;
}

const watched = new WeakSet<InstancedMesh>();
const twins = new WeakMap<Mesh, Twin>();
/** For a first source, all its twins, and one for each material. */
const families = new WeakMap<Mesh, { all: Set<Mesh>; byMaterial: Map<Twin["material"], Mesh> }>();

export function isTwin(mesh: AbstractMesh): boolean {
  return twins.has(mesh as Mesh);
}

function move(instances: readonly InstancedMesh[], source: Mesh): void {
  const left = new Set(instances.map(({ sourceMesh }) => sourceMesh));
  for (const mesh of [source, ...left]) relist(mesh);
  for (const instance of instances) {
    instance.sourceMesh.removeInstance(instance);
    source.addInstance(instance);
    Reflect.set(instance, "_sourceMesh", source);
    instance._syncSubMeshes();
  }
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
  if (watched.has(instance)) return;
  watched.add(instance);
  instance.onDisposeObservable.addOnce(() => keepWhileNeeded(instance.sourceMesh));
}

function twinOf(source: Mesh): Mesh {
  const first = twins.get(source)?.first ?? source;
  const mesh = Layout.of(source).cloneMesh(`${first.name} (hidden source)`);
  mesh.isVisible = mesh.isPickable = false;
  // Such as the instances' colors, which a clone does not get.
  for (const [kind, stride] of Object.entries(source._userInstancedBuffersStorage?.strides ?? {})) {
    mesh.registerInstancedBuffer(kind, stride);
    mesh.instancedBuffers[kind] = source.instancedBuffers[kind] as unknown;
  }
  const twin: Twin = { first };
  twins.set(mesh, twin);
  const family = families.get(first) ?? { all: new Set<Mesh>(), byMaterial: new Map<Twin["material"], Mesh>() };
  // A source takes its instances with it, wherever they have been moved.
  if (!families.has(first)) first.onDisposeObservable.addOnce(() => family.all.forEach((each) => each.dispose()));
  families.set(first, family);
  family.all.add(mesh);
  mesh.onDisposeObservable.addOnce(() => {
    family.all.delete(mesh);
    if (family.byMaterial.get(twin.material) === mesh) family.byMaterial.delete(twin.material);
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
      const staying = source.instances.filter((instance) => !chosen.has(instance) && isFromFile(instance));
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

/** Lets others find a twin by its material. */
function list(mesh: Mesh): void {
  const twin = twins.get(mesh) as Twin;
  const byMaterial = families.get(twin.first)?.byMaterial;
  if (byMaterial?.get(twin.material) === mesh) byMaterial.delete(twin.material);
  byMaterial?.set((twin.material = mesh.material), mesh);
}

/** Brings together a source's instances that have one material again: on the first source, if that has it. */
export function rejoin(mesh: Mesh): void {
  const first = twins.get(mesh)?.first ?? mesh;
  const family = families.get(first);
  if (!family || mesh.isDisposed()) return;
  if (mesh === first) {
    for (const twin of family.all) if (twin.material === first.material) move([...twin.instances], first);
    return;
  }
  const home = [first, family.byMaterial.get(mesh.material)].find((each) => each?.material === mesh.material);
  if (home && home !== mesh) move([...mesh.instances], home);
  else list(mesh);
}
