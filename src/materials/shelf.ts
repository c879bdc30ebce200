// A material that the library made is never disposed by it, since the program may yet give it to another mesh, as
// MergeMeshes does. With no mesh, it is shelved: it leaves the scene and frees what it holds on the GPU, so that it is
// garbage unless the program keeps it. It comes back when a mesh takes it.
import type { Material } from "@babylonjs/core/Materials/material.js";
import { MultiMaterial } from "@babylonjs/core/Materials/multiMaterial.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Observer } from "@babylonjs/core/Misc/observable.js";
import type { Node } from "@babylonjs/core/node.js";
import { isSceneGoing, putToRest, wakeFromRest } from "../babylon/internals.js";
import { findUser, leavesOf } from "../babylon/users.js";
import { findSurface } from "../plugin/surfacePlugin.js";

interface Keeping {
  isShelved: boolean;
  /** One of its meshes, and the observer of that one's disposal. */
  user?: AbstractMesh;
  watcher?: Observer<Node> | null;
  readonly listeners: ((isInScene: boolean) => void)[];
}

const keepings = new WeakMap<Material, Keeping>();

/** Marks a material as one that the library made. */
export function adopt<Made extends Material>(material: Made): Made {
  const keeping: Keeping = { isShelved: false, listeners: [] };
  keepings.set(material, keeping);
  material.onDisposeObservable.addOnce(() => {
    keepings.delete(material);
    keeping.watcher?.remove();
    if (keeping.isShelved) stopWaiting(material);
    else for (const listener of keeping.listeners) listener(false);
  });
  return material;
}

/** Whether the library made it, and the program has not disposed it. */
export function isAdopted(material: Material): boolean {
  return keepings.has(material);
}

export function isShelved(material: Material): boolean {
  return keepings.get(material)?.isShelved ?? false;
}

/** Calls back whenever an adopted material leaves the scene, for the shelf or for good, and when it comes back. */
export function watchPresence(material: Material, listener: (isInScene: boolean) => void): void {
  keepings.get(material)?.listeners.push(listener);
}

/** Shelves an adopted material and those in it, now if no mesh has them, or else when the last is disposed. */
export function release(material: Material | null): void {
  for (const each of new Set([material, ...leavesOf(material)])) {
    const keeping = each && keepings.get(each);
    // A scene that is going disposes its materials itself.
    if (!keeping || isSceneGoing(each.getScene())) continue;
    if (!watchUser(each, keeping) && !keeping.isShelved) shelve(each, keeping);
  }
}

/** Brings back a material, and those in it, if they are shelved. */
export function unshelve(material: Material | null): void {
  for (const each of new Set([material, ...leavesOf(material)])) {
    const keeping = each && keepings.get(each);
    if (!keeping?.isShelved || !each || each.getScene().isDisposed) continue;
    keeping.isShelved = false;
    stopWaiting(each);
    if (each instanceof MultiMaterial) each.getScene().addMultiMaterial(each);
    else each.getScene().addMaterial(each);
    wakeFromRest(each);
    findSurface(each)?.setResting(false);
    for (const listener of keeping.listeners) listener(true);
    watchUser(each, keeping);
  }
}

function watchUser(material: Material, keeping: Keeping): boolean {
  const user = findUser(material);
  if (user === keeping.user) return user !== undefined;
  keeping.user = user;
  // Deferred, because that mesh's observers may be under way.
  keeping.watcher?.remove(true);
  keeping.watcher = user?.onDisposeObservable.addOnce(() => release(material));
  return user !== undefined;
}

function shelve(material: Material, keeping: Keeping): void {
  keeping.isShelved = true;
  if (material instanceof MultiMaterial) material.getScene().removeMultiMaterial(material);
  else material.getScene().removeMaterial(material);
  putToRest(material);
  findSurface(material)?.setResting(true);
  for (const listener of keeping.listeners) listener(false);
  waitForTaker(material);
}

function waitForTaker(material: Material): void {
  // A mesh enters itself in this map when it is given the material.
  material.meshMap &&= new Proxy(
    {},
    {
      set(_map, id: string, mesh: AbstractMesh | undefined): boolean {
        if (!mesh) return true;
        material.meshMap = { [id]: mesh };
        unshelve(material);
        return true;
      },
    },
  );
  // A MultiMaterial tells its materials nothing, until they are to be drawn.
  material.isReadyForSubMesh = (...question) => {
    unshelve(material);
    stopWaiting(material);
    return material.isReadyForSubMesh(...question);
  };
  // MergeMeshes makes its mesh, disposes the others, and then makes one. The scene may be serialized straight after.
  const newest = material.getScene().meshes.at(-1);
  if (!newest || newest.material) return;
  const observer = newest.onMaterialChangedObservable.add(() => unshelve(newest.material));
  queueMicrotask(() => observer.remove());
}

function stopWaiting(material: Material): void {
  material.meshMap &&= { ...material.meshMap };
  Reflect.deleteProperty(material, "isReadyForSubMesh");
}
