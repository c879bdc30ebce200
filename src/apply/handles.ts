// A call that got a shared material returns a stand-in for its plugin. It reads as the shared one, and before anything
// can be changed through it, it moves the call's meshes to a material of their own.
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { release } from "../materials/shelf.js";
import { leavesOf } from "../babylon/users.js";
import { regionsOf } from "./claim.js";
import { cloneOf, originalOf } from "./copies.js";
import { isShared } from "./crowds.js";
import { Assignment } from "./assignment.js";
import { sourceOf } from "./parts.js";
import { settle } from "./settle.js";
import { getSurface, type AnySurfacePlugin } from "./surfaces.js";
import type { Selection } from "./targets.js";
import { inEveryVariant } from "./variants.js";

/** The members through which a program could change something later, and the methods that change nothing. */
const LEADING_ON: readonly PropertyKey[] = ["material", "onChangedObservable"];
const HARMLESS: readonly PropertyKey[] = ["constructor", "getClassName", "serialize"];

const has = (piece: AbstractMesh, material: Material): boolean =>
  !piece.isDisposed() && leavesOf(piece.material).includes(material);

/** The plugin that the selection shares now. A later call may have given it another recipe of the same surface. */
function sharedNow({ pieces, parts }: Selection, first: AnySurfacePlugin): AnySurfacePlugin {
  const piece = pieces.find((each) => !each.isDisposed());
  if (!piece || pieces.some((each) => has(each, first.material))) return first;
  const assignment = Assignment.of(sourceOf(piece));
  const materials = assignment.slots.map((slot) => (parts ? assignment.materialOf(slot, parts[0]) : slot.rest));
  const isSuccessor = (material: Material | null): boolean =>
    isShared(material) &&
    originalOf(material) === originalOf(first.material) &&
    getSurface(material)?.name === first.name;
  return getSurface(materials.find(isSuccessor) ?? null) ?? first;
}

function moveOut(selection: Selection, from: PBRMaterial): AnySurfacePlugin {
  const own = cloneOf(from);
  let isTaken = false;
  inEveryVariant({ ...selection, originals: new Set([originalOf(from)]) }, (view) => {
    const regions = regionsOf({ ...view, pieces: view.pieces.filter((piece) => has(piece, from)) });
    for (const { assignment, slot, parts } of regions) {
      for (const part of parts ?? slot.byPart.keys())
        if (assignment.materialOf(slot, part) === from) slot.byPart.set(part, own);
      if (!parts && slot.rest === from) slot.rest = own;
      isTaken = true;
    }
    settle(new Set(regions.map(({ assignment }) => assignment)), view.parts !== undefined);
  });
  if (!isTaken) release(own);
  return getSurface(own) as AnySurfacePlugin;
}

export function handleFor(selection: Selection, first: AnySurfacePlugin): AnySurfacePlugin {
  let own: AnySurfacePlugin | undefined;
  const toRead = (): AnySurfacePlugin => own ?? sharedNow(selection, first);
  const toChange = (): AnySurfacePlugin => {
    const plugin = toRead();
    // The program may have taken the surface off the shared material itself.
    return own ?? (getSurface(plugin.material) === plugin ? (own = moveOut(selection, plugin.material)) : plugin);
  };
  return new Proxy(first, {
    get(_first, key): unknown {
      const plugin = LEADING_ON.includes(key) ? toChange() : toRead();
      const value: unknown = Reflect.get(plugin, key);
      if (key === "recipe" && !own) return { ...(value as object), ...partsOf(selection, plugin.material) };
      if (typeof value !== "function" || HARMLESS.includes(key) || key in Object.prototype) return value;
      return (...values: unknown[]): unknown => Reflect.apply(value, toChange(), values);
    },
    set: (_first, key, value) => Reflect.set(toChange(), key, value),
  });
}

/** A shared recipe holds no parts, since its meshes may differ in them. */
function partsOf({ pieces, parts: named }: Selection, material: Material): { parts?: number[] } {
  const users = pieces.filter((piece) => has(piece, material));
  const assignment = users.length === 1 ? Assignment.of(sourceOf(users[0])) : null;
  return assignment && (assignment.isSplit || named) ? { parts: assignment.partsWith(material) } : {};
}
