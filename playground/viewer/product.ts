import type { Material } from "@babylonjs/core/Materials/material.js";
import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { applySurface, getSurface, listParts, removeSurface } from "babylonjs-natural-materials";
import type { AnySurfacePlugin, SurfaceRecipe } from "babylonjs-natural-materials";
import { leavesOf } from "../../src/babylon/users.js";
import { picturesOf } from "../scenes/drawing.js";
import { partsOf, wholeOf, wholesFirst, type Choice, type Makeup, type Recipe, type Target } from "./choices.js";

/** A model as it was loaded. */
export interface Model {
  readonly meshes: readonly AbstractMesh[];
  /** With those of the variants that do not show. */
  readonly materials: readonly Material[];
  /** The material that a mesh came with, where its file's own recipes have given it another. */
  readonly firstMaterials?: ReadonlyMap<AbstractMesh, Material | null>;
  readonly variants?: { readonly names: readonly string[]; select(name: string | undefined): void };
}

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

const placeOf = (target: Target): string =>
  JSON.stringify("material" in target ? [target.material] : [target.mesh, target.parts]);

/** The model on show. It wears whatever choices it is given, and keeps no history. */
export class Product implements Makeup {
  readonly meshes: ReadonlyMap<string, AbstractMesh>;
  readonly materials: ReadonlyMap<string, PBRMaterial>;
  /** The one that is worn. */
  variant: string | undefined;
  /** The material that each mesh has in this variant, before any part was chosen apart. */
  private readonly materialOf = new Map<AbstractMesh, PBRMaterial>();
  private readonly names = new Map<object, string>();
  private worn = new Map<string, Choice>();

  constructor(readonly model: Model) {
    for (const mesh of model.meshes) this.noteMaterial(mesh, model.firstMaterials?.get(mesh) ?? mesh.material);
    const spare = model.variants ? model.materials.filter((each) => each instanceof PBRMaterial) : [];
    this.meshes = byName([...this.materialOf.keys()]);
    this.materials = byName([...new Set([...this.materialOf.values(), ...spare])]);
    for (const [name, thing] of [...this.meshes, ...this.materials]) this.names.set(thing, name);
  }

  nameOf(thing: object | null | undefined): string | undefined {
    return thing ? this.names.get(thing) : undefined;
  }

  materialNameOf(mesh: string): string | undefined {
    return this.nameOf(this.materialOf.get(this.meshes.get(mesh) as AbstractMesh));
  }

  meshesWith(material: string | undefined): [string, AbstractMesh][] {
    return [...this.meshes].filter(([name]) => this.materialNameOf(name) === material);
  }

  thingAt(target: Target): PBRMaterial | AbstractMesh {
    return ("material" in target ? this.materials.get(target.material) : this.meshes.get(target.mesh)) as AbstractMesh;
  }

  pluginAt(target: Target): AnySurfacePlugin | null {
    if ("material" in target) return getSurface(this.thingAt(target) as PBRMaterial);
    const parts = listParts(this.thingAt(target) as AbstractMesh);
    return getSurface(parts.find(({ id }) => id === target.parts[0])?.material ?? null);
  }

  /** The surfaces that it came with. */
  readChoices(referenceTo: (picture: BaseTexture) => string): Choice[] {
    const recipeOf = (material: Material | null): Recipe | null => {
      const plugin = getSurface(material);
      if (!plugin) return null;
      const pictures = picturesOf(plugin).map(([name, picture]) => [name, referenceTo(picture)]);
      return { ...plugin.recipe, ...Object.fromEntries(pictures), parts: undefined };
    };
    const wholes = [...this.materials].map(([material, own]) => ({ material, recipe: recipeOf(own) }));
    const apart = [...this.meshes].flatMap(([mesh, own]) => {
      const copies = leavesOf(own.material).filter((material) => material !== this.materialOf.get(own));
      const all = copies.length > 0 ? listParts(own) : [];
      return copies.map((copy) => {
        const parts = all.filter(({ material }) => material === copy).map(({ id }) => id);
        return { mesh, parts, recipe: recipeOf(copy) };
      });
    });
    const choices = [...wholes.filter(({ recipe }) => recipe), ...apart.filter(({ parts }) => parts.length > 0)];
    this.worn = new Map(choices.map((choice) => [placeOf(choice), choice]));
    return choices;
  }

  /** Changes only what differs. `resolve` gives a recipe its pictures. If it throws, the next call mends all. */
  wear(choices: readonly Choice[], variant: string | undefined, resolve: (recipe: Recipe) => SurfaceRecipe): void {
    const wanted = new Map(choices.map((choice) => [placeOf(choice), choice]));
    const isGone = ([place, choice]: [string, Choice]): boolean =>
      !wanted.has(place) || ("mesh" in choice && variant !== this.variant);
    const gone = [...this.worn].filter(isGone).map(([, choice]) => wholeOf(choice, this));
    for (const material of new Set(gone)) this.strip(material);
    if (variant !== this.variant) {
      this.model.variants?.select((this.variant = variant));
      for (const mesh of this.meshes.values()) this.noteMaterial(mesh, mesh.material);
    }
    // A part that looks like its whole goes back to that, so it must be put on again after it.
    const changed = new Set<string | undefined>();
    for (const choice of wholesFirst(choices)) {
      const [place, parts] = [placeOf(choice), partsOf(choice)];
      const isSame = JSON.stringify(this.worn.get(place)?.recipe) === JSON.stringify(choice.recipe);
      if (isSame && !changed.has(wholeOf(choice, this))) continue;
      if (choice.recipe) applySurface(this.thingAt(choice), { ...resolve(choice.recipe), parts });
      else removeSurface(this.thingAt(choice), { parts });
      this.worn.set(place, choice);
      if ("material" in choice) changed.add(choice.material);
    }
  }

  showOriginal(isOriginal: boolean): void {
    for (const { material } of this.meshes.values())
      for (const leaf of leavesOf(material)) Object.assign(getSurface(leaf) ?? {}, { isEnabled: !isOriginal });
  }

  private noteMaterial(mesh: AbstractMesh, material: Material | null): void {
    if (material instanceof PBRMaterial) this.materialOf.set(mesh, material);
  }

  /** Gives a material, and every part that had it, the original look. */
  private strip(material: string | undefined): void {
    for (const choice of wholesFirst(this.worn.values()).filter((each) => wholeOf(each, this) === material)) {
      removeSurface(this.thingAt(choice), { parts: partsOf(choice) });
      this.worn.delete(placeOf(choice));
    }
  }
}
