import type { Material } from "@babylonjs/core/Materials/material.js";
import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { applySurface, getSurface, listParts, removeSurface } from "babylonjs-natural-materials";
import type { AnySurfacePlugin, SurfaceRecipe, Undoable } from "babylonjs-natural-materials";
import { leavesOf } from "../../src/babylon/users.js";

/** What the visitor is choosing for: all that had a material, or some parts of one mesh. */
export type Target =
  { readonly material: PBRMaterial } | { readonly mesh: AbstractMesh; readonly parts: readonly number[] };

/** A file may give two things one name, so the later ones are numbered. */
function byName<Thing extends { name: string }>(things: readonly Thing[]): Map<string, Thing> {
  const named = new Map<string, Thing>();
  const counts = new Map<string, number>();
  for (const thing of things) {
    let name = thing.name;
    while (named.has(name) || !name) {
      const count = (counts.get(thing.name) ?? 1) + 1;
      counts.set(thing.name, count);
      name = `${thing.name} #${count}`;
    }
    named.set(name, thing);
  }
  return named;
}

/** The textures that a plugin has, by option. No recipe holds them. */
export function picturesOf(plugin: AnySurfacePlugin): [string, BaseTexture][] {
  return Object.keys(plugin.serialize().pictures ?? {}).map((name) => [name, Reflect.get(plugin, name)]);
}

/** All that makes a plugin what it is, with some changes. */
export function changed(plugin: AnySurfacePlugin, changes: object): SurfaceRecipe {
  return { ...plugin.recipe, ...Object.fromEntries(picturesOf(plugin)), ...changes } as SurfaceRecipe;
}

/** The model on show, and the history of the choices made for it. */
export class Product {
  readonly meshes: ReadonlyMap<string, AbstractMesh>;
  readonly materials: ReadonlyMap<string, PBRMaterial>;
  /** The material that each mesh came with. */
  readonly materialOf = new Map<AbstractMesh, PBRMaterial>();
  private readonly history: { key: unknown; steps: Undoable[] }[] = [];

  constructor(meshes: readonly AbstractMesh[], originalOf: (mesh: AbstractMesh) => Material | null) {
    for (const mesh of meshes) {
      const material = originalOf(mesh);
      if (material instanceof PBRMaterial) this.materialOf.set(mesh, material);
    }
    this.meshes = byName([...this.materialOf.keys()]);
    this.materials = byName([...new Set(this.materialOf.values())]);
  }

  get canUndo(): boolean {
    return this.history.length > 0;
  }

  get plugins(): AnySurfacePlugin[] {
    return [...new Set([...this.meshes.values()].flatMap(({ material }) => leavesOf(material)))].flatMap(
      (material) => getSurface(material) ?? [],
    );
  }

  pluginAt(target: Target): AnySurfacePlugin | null {
    if ("material" in target) return getSurface(target.material);
    return getSurface(listParts(target.mesh).find(({ id }) => id === target.parts[0])?.material ?? null);
  }

  /** Gives a target a surface, or with null its original look. The parts that were chosen apart keep theirs. */
  dress(target: Target, recipe: SurfaceRecipe | null): Undoable {
    const [where, parts] = "material" in target ? [target.material] : [target.mesh, target.parts];
    return recipe ? applySurface(where, { ...recipe, parts }) : removeSurface(where, { parts });
  }

  /**
   * Makes changes that are undone as one, or none of them if any fails.
   * Those that follow one another with the same `key`, as a dragged slider's do, are undone together.
   */
  record(change: (steps: Undoable[]) => void, key: unknown = {}): void {
    const steps: Undoable[] = [];
    this.showOriginal(false);
    try {
      change(steps);
    } catch (error) {
      for (const step of steps.reverse()) step.undo();
      throw error;
    }
    if (this.history.at(-1)?.key !== key) this.history.push({ key, steps });
  }

  /** Units belong to the model, so one number mends all its surfaces. */
  setUnits(unitsPerMeter: unknown): void {
    this.record((steps) => {
      for (const plugin of this.plugins)
        steps.push(this.dress({ material: plugin.material }, changed(plugin, { unitsPerMeter })));
    });
  }

  undo(): void {
    for (const step of this.history.pop()?.steps.reverse() ?? []) step.undo();
    this.showOriginal(false);
  }

  forgetHistory(): void {
    this.history.length = 0;
  }

  showOriginal(isOriginal: boolean): void {
    for (const plugin of this.plugins) plugin.isEnabled = !isOriginal;
  }
}
