import type { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";
import type { MaterialDefines } from "@babylonjs/core/Materials/materialDefines.js";
import { MaterialPluginBase } from "@babylonjs/core/Materials/materialPluginBase.js";
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { ShaderLanguage } from "@babylonjs/core/Materials/shaderLanguage.js";
import type { UniformBuffer } from "@babylonjs/core/Materials/uniformBuffer.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import { RegisterClass } from "@babylonjs/core/Misc/typeStore.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { Rgb } from "./color.js";
import type { SurfaceDefinition } from "./definition.js";
import { describe } from "./describe.js";
import { FittedGeometry } from "./fittedGeometry.js";
import type { ParameterTable, Stored, Values } from "./parameters.js";
import { checkMaterial, drawOpaque, removePlugin } from "./pbrMaterial.js";
import { bindCoatRefraction, customCode, declareDefines, readsPieceAttribute, setDefines } from "./pbrShader.js";
import { hasPieceAttribute, PIECE_ATTRIBUTE, seedInstances, seedOf } from "./pieces.js";
import { RECIPE_VERSION, resolve, withChanges, type Recipe, type RecipeOptions } from "./recipe.js";
import { ShaderInputs } from "./shaderInputs.js";

/** After Babylon's own lobes, whose defines it overrides, and before other plugins, which may build on it. */
const PRIORITY = 145;

function drawnMesh(mesh: AbstractMesh): Mesh {
  return mesh.subMeshes?.[0]?.getRenderingMesh() ?? (mesh as Mesh);
}

/** What `WoodPlugin`, `ClothPlugin` and `PaperPlugin` share. A material has one at a time: a new one replaces it. */
export abstract class SurfacePlugin<
  Name extends string = string,
  Table extends ParameterTable = ParameterTable,
> extends MaterialPluginBase {
  /** The material that this surface is on. */
  readonly material: PBRMaterial;

  private readonly definition: SurfaceDefinition<Name, Table>;
  private readonly inputs: ShaderInputs;
  private readonly geometry: FittedGeometry;
  private chosen!: Stored<Table>;
  private values!: Values<Table>;
  private restoreBlending: (() => void) | null = null;
  private disposed = false;

  protected constructor(material: PBRMaterial, definition: SurfaceDefinition<Name, Table>, options: unknown) {
    // Everything is checked before Babylon hears of the plugin, so that a refusal changes nothing.
    checkMaterial(material, definition.className);
    const chosen = withChanges(definition, {}, options);
    super(material, definition.className, PRIORITY, declareDefines(definition), false);
    this.material = material;
    this.definition = definition;
    this.inputs = new ShaderInputs(definition, material.getScene());
    this.geometry = new FittedGeometry(definition.fit);
    this.apply(chosen);

    // After the new one has taken its fields, so that those in common are not baked again.
    findSurface(material)?.dispose();
    this.registerForExtraEvents = true;
    this._pluginManager._addPlugin(this);
    this._enable(true);
    this.isEnabled = true;
  }

  /** Makes each parameter a property of the class, and lets Babylon find the class when it clones or parses. */
  protected static register<Table extends ParameterTable>(
    plugin: abstract new (material: PBRMaterial) => SurfacePlugin<string, Table>,
    definition: SurfaceDefinition<string, Table>,
  ): void {
    registerPlugin(plugin, definition);
    for (const [name, { kind }] of Object.entries(definition.parameters)) {
      Object.defineProperty(plugin.prototype, name, {
        configurable: true,
        get(this: SurfacePlugin): unknown {
          const value: unknown = this.values[name];
          return kind === "color" ? Color3.FromArray(value as Rgb) : value;
        },
        set(this: SurfacePlugin, value: never): void {
          this.set({ [name]: value });
        },
      });
    }
  }

  /** Changes some parameters. All are checked before any is applied; `undefined` gives one back to the preset. */
  set(changes: RecipeOptions<Name, Table>): void {
    this.apply(withChanges(this.definition, this.chosen, changes));
  }

  /** The preset and the values that were set by name, as a copy in plain JSON. Assigning one replaces them all. */
  get recipe(): Recipe<Name, Table> {
    const recipe = { version: RECIPE_VERSION, surface: this.definition.name, ...this.chosen };
    return JSON.parse(JSON.stringify(recipe)) as Recipe<Name, Table>;
  }

  set recipe(recipe: RecipeOptions<Name, Table>) {
    this.apply(withChanges(this.definition, {}, recipe));
  }

  /** While false, the material renders exactly as it did without the plugin. */
  get isEnabled(): boolean {
    return this.restoreBlending !== null;
  }

  set isEnabled(enabled: boolean) {
    this.checkFlag(enabled);
    if (this.disposed || enabled === this.isEnabled) return;
    this.restoreBlending?.();
    this.restoreBlending = enabled ? drawOpaque(this.material) : null;
    this.material.markDirty(true);
    // Babylon takes a material that it has checked in this frame for ready, dirty or not.
    this.material.getScene().incrementRenderId();
  }

  /** Gives the material back as it was, and frees what no other material shares. The plugin is inert afterwards. */
  override dispose(): void {
    if (this.disposed) return;
    this.isEnabled = false;
    this.disposed = true;
    removePlugin(this.material, this);
    this.inputs.release();
    this.geometry.release(this.material.getScene());
  }

  override getClassName(): string {
    return this.definition.className;
  }

  override serialize(): { name: string; isEnabled: boolean; recipe: Recipe<Name, Table> } {
    return { name: this.name, isEnabled: this.isEnabled, recipe: this.recipe };
  }

  override parse({ isEnabled = true, recipe }: { isEnabled?: boolean; recipe: RecipeOptions<Name, Table> }): void {
    this.checkFlag(isEnabled);
    this.recipe = recipe;
    this.isEnabled = isEnabled;
  }

  override copyTo(plugin: MaterialPluginBase): void {
    plugin.parse(this.serialize(), this.material.getScene(), "");
  }

  override isCompatible(): boolean {
    return true;
  }

  override getCustomCode(stage: string, language?: ShaderLanguage): Record<string, string> {
    return customCode(this.definition, stage, language === ShaderLanguage.WGSL);
  }

  override getUniforms(): ReturnType<MaterialPluginBase["getUniforms"]> {
    return this.inputs.declareUniforms();
  }

  override getSamplers(samplers: string[]): void {
    samplers.push(...Object.values(this.definition.fragment.samplers));
  }

  override getAttributes(attributes: string[], _scene: Scene, mesh: AbstractMesh): void {
    if (!this.isEnabled) return;
    attributes.push(...this.definition.fit.attributes);
    if (hasPieceAttribute(drawnMesh(mesh))) attributes.push(PIECE_ATTRIBUTE);
  }

  override isReadyForSubMesh(
    _defines: MaterialDefines,
    _scene: Scene,
    _engine: AbstractEngine,
    subMesh: SubMesh,
  ): boolean {
    if (!this.isEnabled) return true;
    const mesh = subMesh.getRenderingMesh();
    if (mesh.geometry) this.geometry.ensure(mesh.geometry);
    seedInstances(mesh);
    return this.inputs.isReady();
  }

  override prepareDefines(defines: MaterialDefines, _scene: Scene, mesh: AbstractMesh): void {
    if (!defines.isDirty) return;
    setDefines(
      defines,
      this.material,
      this.isEnabled ? this.definition.lobes : null,
      hasPieceAttribute(drawnMesh(mesh)),
    );
  }

  // Unlike bindForSubMesh, this runs for every mesh and on a frozen material. It binds while switched off too,
  // because Babylon draws with the previous program until the next one has compiled.
  override hardBindForSubMesh(uniforms: UniformBuffer, _scene: Scene, _engine: AbstractEngine, subMesh: SubMesh): void {
    const mesh = subMesh.getRenderingMesh();
    const isInstanced = readsPieceAttribute(subMesh.materialDefines) && !mesh.hasThinInstances;
    if (isInstanced) seedInstances(mesh);
    this.inputs.bind(uniforms, isInstanced ? 0 : seedOf(subMesh.getMesh()));
    bindCoatRefraction(uniforms, this.material);
    // A frozen material is not asked whether it is ready, so it would never see that the vertices were replaced.
    if (this.isEnabled && mesh.geometry && !this.geometry.isCurrent(mesh.geometry)) this.material.markDirty();
  }

  private apply(chosen: Stored<Table>): void {
    this.chosen = chosen;
    const { definition } = this;
    const values = (this.values = resolve(definition.parameters, { ...definition.preset(chosen), ...chosen }));
    if (this.disposed) return;
    this.inputs.update(definition.uniforms(values), definition.textures(values), String(values.seed));
  }

  private checkFlag(enabled: unknown): void {
    if (typeof enabled !== "boolean") {
      throw new TypeError(`${this.definition.name}: isEnabled is ${describe(enabled)}; it must be true or false.`);
    }
  }
}

export function registerPlugin(plugin: object, { className }: { className: string }): void {
  RegisterClass(`BABYLON.${className}`, plugin);
}

export function findSurface(material: Material | null): SurfacePlugin | null {
  return material?.pluginManager?._plugins.find((plugin) => plugin instanceof SurfacePlugin) ?? null;
}
