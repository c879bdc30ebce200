// An instance has its source's material. To differ, it is moved to a hidden twin of the source: it stays the same
// object, with its animations and its shadows, and those that move together stay one draw call.
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { InstancedMesh } from "@babylonjs/core/Meshes/instancedMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { Layout } from "./layout.js";
import { sourceOf } from "./parts.js";

const firstSources = new WeakMap<Mesh, Mesh>();
const twinsBySource = new WeakMap<Mesh, Set<Mesh>>();

export function isTwin(mesh: AbstractMesh): boolean {
  return firstSources.has(mesh as Mesh);
}

/** The glTF loader makes instances unasked. Their owner sees separate meshes, so they do not follow their source. */
function isFromFile(instance: InstancedMesh): boolean {
  return (instance._internalMetadata as { gltf?: unknown } | undefined)?.gltf !== undefined;
}

function move(instances: readonly InstancedMesh[], source: Mesh): void {
  for (const instance of instances) {
    instance.sourceMesh.removeInstance(instance);
    source.addInstance(instance);
    Reflect.set(instance, "_sourceMesh", source);
    instance._syncSubMeshes();
  }
}

function twinOf(source: Mesh): Mesh {
  const first = firstSources.get(source) ?? source;
  const twin = Layout.of(source).cloneMesh(`${first.name} (hidden source)`);
  twin.isVisible = twin.isPickable = false;
  firstSources.set(twin, first);
  twinsBySource.set(first, (twinsBySource.get(first) ?? new Set()).add(twin));
  return twin;
}

/** The meshes whose materials reach these meshes and instances, and no others. */
export function isolate(pieces: readonly AbstractMesh[]): Mesh[] {
  const chosen = new Set(pieces);
  return [...new Set(pieces.map(sourceOf))].map((source) => {
    const follows = (instance: InstancedMesh): boolean =>
      chosen.has(instance) || (chosen.has(source) && !isFromFile(instance));
    const [inside, outside] = [true, false].map((side) => source.instances.filter((each) => follows(each) === side));
    const takesSource = chosen.has(source) || isTwin(source);
    if (takesSource && outside.length === 0) return source;
    const twin = twinOf(source);
    move(chosen.has(source) ? outside : inside, twin);
    return chosen.has(source) ? source : twin;
  });
}

/** Moves instances back to their first source wherever it has the same material again. */
export function rejoin(mesh: Mesh): void {
  const first = firstSources.get(mesh) ?? mesh;
  const twins = twinsBySource.get(first);
  for (const twin of twins ?? []) {
    if (first.isDisposed() || twin.material !== first.material) continue;
    move([...twin.instances], first);
    twins?.delete(twin);
    twin.dispose();
  }
}
