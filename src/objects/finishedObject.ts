import { EngineStore } from "@babylonjs/core/Engines/engineStore.js";
import type { Material } from "@babylonjs/core/Materials/material.js";
import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { VertexData } from "@babylonjs/core/Meshes/mesh.vertexData.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { relist } from "../babylon/frozenScene.js";
import { hashText } from "../basics/seed.js";
import { cutFrom, seedOf } from "../geometry/pieces.js";
import { adopt, release } from "../materials/shelf.js";
import { checkEngine } from "../plugin/pbrMaterial.js";
import type { SurfacePlugin } from "../plugin/surfacePlugin.js";
import type { ParameterTable, Stored } from "../recipe/parameters.js";
import { checkPartsStay } from "../recipe/partIds.js";
import { checkEnvelope, withChanges, withOptions, type RecipeFormat } from "../recipe/recipe.js";

type Surface = Pick<SurfacePlugin, "material" | "onChangedObservable" | "parts"> & { set(changes: object): void };

const ownPlugins = new WeakMap<Material, object>();
const hardware = new WeakSet<Mesh>();

/** The plugin that a finished object's material was made with, and that the object goes on listening to. */
export function ownPluginOf(material: Material): object | undefined {
  return ownPlugins.get(material);
}

/** Whether a mesh is a child of a finished object that is not made of its material, or a clone of one. */
export function isHardware(mesh: Mesh): boolean {
  return hardware.has(mesh) || (!!mesh.source && isHardware(mesh.source));
}

/** A kind of object: a surface, and the parameters of its shape. */
export interface ObjectKind<Shape extends ParameterTable, Plugin> {
  readonly name: string;
  readonly shape: Shape;
  readonly surface: RecipeFormat<string, ParameterTable>;
  readonly Plugin: new (material: PBRMaterial, options: object) => Plugin;
  /** Throws on what the table lets by. */
  checkShape?(shape: Stored<Shape>): void;
}

/** A mesh with its own material and surface, which are changed and disposed as one. */
export abstract class FinishedObject<Shape extends ParameterTable, Plugin extends Surface, Options> {
  readonly mesh: Mesh;
  readonly plugin: Plugin;
  /** The shape's parameters that were set by name. */
  protected shape: Stored<Shape> = {};
  private builtFrom = "";
  private readonly children: Mesh[] = [];

  protected constructor(
    private readonly kind: ObjectKind<Shape, Plugin>,
    name: string,
    options: Options,
    scene?: Scene,
  ) {
    const surface = this.takeShape(options, undefined);
    const engine = (scene ?? EngineStore.LastCreatedScene)?.getEngine();
    if (engine) checkEngine(engine, kind.name);
    this.mesh = new Mesh(name, scene);
    this.plugin = new kind.Plugin(this.ownMaterial(name, this.mesh), surface);
    this.mesh.material = this.plugin.material;
    ownPlugins.set(this.plugin.material, this.plugin);
    // The shape follows the surface, whether that is changed here or on the plugin.
    this.plugin.onChangedObservable.add(() => {
      if (!this.mesh.isDisposed()) this.build();
    });
  }

  /** The options of its shape that were set by name. With `plugin.recipe`, they make the same object again. */
  get dimensions(): Stored<Shape> {
    return { ...this.shape };
  }

  /** Changes the shape, the surface or both. All the changes are checked before any is applied. */
  set(changes: Options): void {
    this.plugin.set(this.takeShape(changes, this.plugin.parts));
  }

  dispose(): void {
    this.mesh.dispose();
  }

  /** Brings the geometry up to date. */
  protected abstract build(): void;

  /** Whether anything that the geometry depends on differs from the last time. */
  protected needsBuilding(inputs: unknown): boolean {
    const before = this.builtFrom;
    this.builtFrom = JSON.stringify(inputs);
    if (before === this.builtFrom) return false;
    if (before) for (const mesh of [this.mesh, ...this.children]) relist(mesh);
    return true;
  }

  /** A seed for the shape, from the recipe's and this piece's own. */
  protected seedWith(recipeSeed: number): number {
    return hashText(`${recipeSeed} ${seedOf(this.mesh)}`);
  }

  /** A child that is cut from the same piece, and that receives shadows when the mesh does. */
  protected addPart(name: string): Mesh {
    const part = new Mesh(`${this.mesh.name} ${name}`, this.mesh.getScene(), this.mesh);
    part.material = this.plugin.material;
    cutFrom(this.mesh, part);
    this.children.push(part);
    this.mesh.onBeforeRenderObservable.add(() => {
      if (part.receiveShadows !== this.mesh.receiveShadows) part.receiveShadows = this.mesh.receiveShadows;
    });
    return part;
  }

  /** A child with a plain material of its own, which a surface that is put on the whole passes by. */
  protected addHardware(name: string, look: Partial<PBRMaterial>): Mesh {
    const part = this.addPart(name);
    part.material = Object.assign(this.ownMaterial(part.name, part), look);
    hardware.add(part);
    return part;
  }

  /** Gives a part new geometry, or with none, hides it and frees what it had. */
  protected fill(part: Mesh, data: VertexData | null, updatable = false): void {
    part.setEnabled(data !== null);
    if (data) data.applyToMesh(part, updatable);
    else {
      part.releaseSubMeshes();
      part.geometry?.releaseForMesh(part, true);
    }
  }

  /** A material that leaves the scene with a mesh, unless another has it. */
  private ownMaterial(name: string, mesh: Mesh): PBRMaterial {
    const material = adopt(new PBRMaterial(name, mesh.getScene()));
    mesh.onDisposeObservable.addOnce(() => release(material));
    return material;
  }

  /** Checks all the changes, keeps those to the shape, and returns the rest. */
  private takeShape(changes: unknown, parts: Surface["parts"]): object {
    const { name, shape, surface } = this.kind;
    const entries = Object.entries(checkEnvelope(changes, name));
    const ofShape = Object.fromEntries(entries.filter(([key]) => Object.hasOwn(shape, key)));
    const ofSurface = Object.fromEntries(entries.filter(([key]) => !Object.hasOwn(shape, key)));
    withChanges({ ...surface, parameters: { ...shape, ...surface.parameters } }, {}, ofSurface);
    checkPartsStay(ofSurface, parts, name);
    const changed = withOptions(name, shape, this.shape, ofShape);
    this.kind.checkShape?.(changed);
    this.shape = changed;
    return ofSurface;
  }
}
