import type { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { MaterialDefines } from "@babylonjs/core/Materials/materialDefines.js";
import type { MaterialPluginBase } from "@babylonjs/core/Materials/materialPluginBase.js";
import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import { Observable } from "@babylonjs/core/Misc/observable.js";
import { RegisterClass } from "@babylonjs/core/Misc/typeStore.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { pluginsOf } from "../babylon/internals.js";
import { checkUnits } from "../geometry/units.js";
import type { Uniforms } from "../gpu/shader.js";
import type { Rgb } from "../recipe/color.js";
import type { COMMON_PARAMETERS, ParameterTable, Stored, Values } from "../recipe/parameters.js";
import { checkPartsStay, readParts } from "../recipe/partIds.js";
import { withPictures, type Pictures } from "../recipe/pictures.js";
import { checkQuality, type Quality } from "../recipe/quality.js";
import { RECIPE_VERSION, resolve, withChanges, type Recipe, type RecipeOptions } from "../recipe/recipe.js";
import type { Baking } from "../surface/baking.js";
import { checkObjectUniforms, type SurfaceDefinition } from "../surface/definition.js";
import type { Appearance } from "../surface/shaderInputs.js";
import { checkMaterial } from "./pbrMaterial.js";
import { checkEnabled, ShaderPlugin } from "./shaderPlugin.js";
import { parsePictures, serializePictures } from "./storedPictures.js";

/** A plugin, as a serialized material holds it. */
export interface SerializedSurface<SurfaceRecipe> {
  name?: string;
  isEnabled?: boolean;
  quality?: Quality;
  recipe: SurfaceRecipe;
  pictures?: object;
  /** The uniforms that a finished object has set. */
  tailoring?: Uniforms;
}

let defaultQuality: Quality = "full";

/** What `WoodPlugin`, `ClothPlugin` and `PaperPlugin` share. A material has one at a time: a new one replaces it. */
export abstract class SurfacePlugin<
  Name extends string = string,
  Table extends ParameterTable = ParameterTable,
  Picture extends string = never,
> extends ShaderPlugin {
  /** Notified after every change of a parameter or a picture. */
  readonly onChangedObservable = new Observable<void>();

  /**
   * The parts that it was put on, or undefined on whole meshes.
   * @internal
   */
  parts: readonly number[] | undefined;

  private chosen!: Stored<Table>;
  private values!: Values<Table>;
  private pictures: Pictures = {};
  private objectUniforms: Uniforms | undefined;
  private chosenQuality: Quality | undefined;
  private readonly fallbackQuality = defaultQuality;

  protected constructor(
    material: PBRMaterial,
    private readonly definition: SurfaceDefinition<Name, Table>,
    options: object,
  ) {
    // Everything is checked before Babylon hears of the plugin, so that a refusal changes nothing.
    checkMaterial(material, definition.className);
    const chosen = withChanges(definition, {}, options);
    checkPartsStay(options, undefined, definition.name);
    super(material, definition);
    this.apply(chosen, options);
    // After the new one has taken its fields, so that those in common are not baked again.
    findSurface(material)?.dispose();
    this.attach();
  }

  /** The quality of every plugin that is made, cloned or loaded from now on, unless it is given its own. */
  static get defaultQuality(): Quality {
    return defaultQuality;
  }

  static set defaultQuality(quality: Quality) {
    checkQuality(quality, "SurfacePlugin.defaultQuality");
    defaultQuality = quality;
  }

  /** Makes each option a property of the class, and lets Babylon find the class when it clones or parses. */
  protected static register<Table extends ParameterTable>(
    plugin: { prototype: object },
    definition: SurfaceDefinition<string, Table>,
  ): void {
    registerPlugin(plugin, definition);
    const { parameters, pictures } = definition;
    for (const name of [...Object.keys(parameters), ...pictures]) {
      Object.defineProperty(plugin.prototype, name, {
        configurable: true,
        get(this: SurfacePlugin): unknown {
          if (pictures.includes(name)) return this.pictures[name] ?? null;
          const value: unknown = this.values[name];
          return parameters[name].kind === "color" ? Color3.FromArray(value as Rgb) : value;
        },
        set(this: SurfacePlugin, value: never): void {
          this.set({ [name]: value });
        },
      });
    }
  }

  /** Changes some options. All are checked before any is applied; `undefined` gives one back to the preset. */
  set(changes: RecipeOptions<Name, Table, Picture>): void {
    this.change(this.chosen, changes);
  }

  /** How much is drawn. Changing it compiles another program. It stays when the recipe is replaced. */
  get quality(): Quality {
    return this.chosenQuality ?? this.fallbackQuality;
  }

  set quality(quality: Quality | undefined) {
    this.set({ quality } as RecipeOptions<Name, Table, Picture>);
  }

  /** The preset and the values that were set by name, as a copy in plain JSON. Assigning one replaces them all. */
  get recipe(): Recipe<Name, Table> {
    const recipe = { version: RECIPE_VERSION, surface: this.definition.name, ...this.chosen, parts: this.parts };
    return JSON.parse(JSON.stringify(recipe)) as Recipe<Name, Table>;
  }

  set recipe(recipe: RecipeOptions<Name, Table, Picture>) {
    this.change({}, recipe);
  }

  /**
   * Tells the shader of the finished object that it is on: its size, its hems, its edges.
   * @internal
   */
  setObjectUniforms(uniforms: Uniforms): void {
    this.objectUniforms = uniforms;
    this.upload();
  }

  /**
   * Puts a disposed plugin back on its material, in place of any other, for those who still hold it.
   * @internal
   */
  reinstate(): void {
    const current = findSurface(this.material);
    if (current === (this as unknown)) return;
    current?.dispose();
    this.attach();
    this.upload();
  }

  /**
   * How it looks and bakes now, with other textures in place of its pictures.
   * @internal
   */
  capture(copyOf: (picture: BaseTexture, role: string) => BaseTexture): { appearance: Appearance; baking: Baking } {
    const copies = Object.entries(this.pictures).map(([role, picture]) => [role, picture && copyOf(picture, role)]);
    const appearance = this.appearanceWith(Object.fromEntries(copies) as Pictures);
    return { appearance, baking: this.definition.baking(this.values, appearance) };
  }

  // Not before a mesh is to be drawn, since the program may yet scale the model or set its units.
  override isReadyForSubMesh(defines: MaterialDefines, scene: Scene, engine: AbstractEngine, part: SubMesh): boolean {
    if (this.isEnabled && this.chosen.unitsPerMeter === undefined) checkUnits(part.getMesh());
    return super.isReadyForSubMesh(defines, scene, engine, part);
  }

  override serialize(): SerializedSurface<Recipe<Name, Table>> {
    const { name, isEnabled, recipe, objectUniforms: tailoring, chosenQuality: quality } = this;
    return { name, isEnabled, quality, recipe, pictures: serializePictures(this.pictures), tailoring };
  }

  override parse(
    stored: SerializedSurface<RecipeOptions<Name, Table>>,
    scene = this.material.getScene(),
    rootUrl = "",
  ): void {
    const { isEnabled = true, quality, recipe, pictures, tailoring } = stored;
    checkEnabled(isEnabled, this.definition.name);
    if (quality !== undefined) checkQuality(quality, this.definition.name);
    const chosen = withChanges(this.definition, {}, recipe);
    checkObjectUniforms(this.definition, tailoring);
    const parsed = parsePictures(this.definition, pictures, scene, rootUrl);
    this.parts = readParts(recipe.parts, this.definition.name);
    this.pictures = {};
    this.objectUniforms = tailoring;
    this.apply(chosen, { ...parsed, quality });
    this.isEnabled = isEnabled;
  }

  override copyTo(plugin: MaterialPluginBase): void {
    plugin.parse(this.serialize(), this.material.getScene(), "");
  }

  override getActiveTextures(textures: BaseTexture[]): void {
    for (const picture of Object.values(this.pictures)) if (picture) textures.push(picture);
  }

  override hasTexture(texture: BaseTexture): boolean {
    return Object.values(this.pictures).includes(texture);
  }

  /** Gives the material back as it was, and frees what no other material shares. The plugin is inert afterwards. */
  override dispose(disposePictures = false): void {
    super.dispose();
    if (disposePictures) for (const picture of Object.values(this.pictures)) picture?.dispose();
  }

  private change(current: Stored<Table>, changes: RecipeOptions<Name, Table, Picture>): void {
    const chosen = withChanges(this.definition, current, changes);
    checkPartsStay(changes, this.parts, this.definition.name);
    this.apply(chosen, changes);
  }

  private apply(chosen: Stored<Table>, changes: { quality?: Quality | undefined }): void {
    const { definition } = this;
    this.pictures = withPictures(definition.name, definition.pictures, this.pictures, changes);
    if ("quality" in changes) this.chosenQuality = changes.quality;
    this.chosen = chosen;
    const values = resolve(definition.parameters, { ...definition.preset(chosen), ...chosen });
    this.values = definition.inForce?.(values) ?? values;
    this.upload();
    this.onChangedObservable.notifyObservers();
  }

  private upload(): void {
    this.show(this.appearanceWith(this.pictures));
  }

  private appearanceWith(pictures: Pictures): Appearance {
    const { definition, values, objectUniforms } = this;
    const { seed, normalMap, cutout, unitsPerMeter } = values as Values<typeof COMMON_PARAMETERS>;
    const isOnObject = objectUniforms !== undefined;
    const needs = definition.structures?.(values);
    return {
      structures: definition.fragment.structures.filter((name) => needs?.[name]),
      idleLobes: definition.idleLobes?.(values) ?? [],
      ...{ pictures, hasPictures: Object.values(pictures).some(Boolean), isOnObject, isLow: this.quality === "low" },
      ...{ normalMap, cutout, unitsPerMeter, seed: String(seed), isOneSheet: definition.isOneSheet?.(values) ?? false },
      ...{ followsUvs: definition.followsUvs?.(values) ?? false, anchor: definition.anchor?.(values) ?? null },
      uniforms: {
        ...definition.uniforms(values, pictures, objectUniforms),
        ...definition.withoutObject,
        ...objectUniforms,
      },
      textures: definition.textures(values, pictures),
      blending: definition.blending?.(values, isOnObject) ?? "none",
    };
  }
}

export function registerPlugin(plugin: object, { className }: { className: string }): void {
  RegisterClass(`BABYLON.${className}`, plugin);
}

export function findSurface(material: Material | null): SurfacePlugin | null {
  return pluginsOf(material).find((plugin) => plugin instanceof SurfacePlugin) ?? null;
}
