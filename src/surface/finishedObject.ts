import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { Options, ParameterTable, Stored } from "./parameters.js";
import { checkEnvelope, withChanges, withOptions, type RecipeFormat, type RecipeOptions } from "./recipe.js";
import type { SurfacePlugin } from "./surfacePlugin.js";

/** A kind of object: a surface, and the parameters of its shape. */
export interface ObjectKind<Name extends string, Table extends ParameterTable, Shape extends ParameterTable, Plugin> {
  readonly name: string;
  readonly shape: Shape;
  readonly surface: RecipeFormat<Name, Table>;
  readonly Plugin: new (material: PBRMaterial, options: RecipeOptions<Name, Table>) => Plugin;
}

/** A mesh with its own material and surface, which are changed and disposed as one. */
export abstract class FinishedObject<
  Name extends string,
  Table extends ParameterTable,
  Shape extends ParameterTable,
  Plugin extends SurfacePlugin<Name, Table>,
> {
  readonly mesh: Mesh;
  readonly plugin: Plugin;
  /** The shape's parameters that were set by name. */
  protected shape: Stored<Shape> = {};

  protected constructor(
    private readonly kind: ObjectKind<Name, Table, Shape, Plugin>,
    name: string,
    options: unknown,
    scene?: Scene,
  ) {
    const surface = this.takeShape(options);
    this.mesh = new Mesh(name, scene);
    const material = new PBRMaterial(name, this.mesh.getScene());
    this.mesh.material = material;
    this.plugin = new kind.Plugin(material, surface);
    // Clones of the mesh share the material, and keep it.
    this.mesh.onDisposeObservable.addOnce(() => {
      if (!material.getBindedMeshes().some((mesh) => !mesh.isDisposed())) material.dispose();
    });
  }

  /** Changes the shape, the surface or both. All the changes are checked before any is applied. */
  set(changes: Options<Shape> & RecipeOptions<Name, Table>): void {
    this.plugin.set(this.takeShape(changes));
    if (!this.mesh.isDisposed()) this.build();
  }

  dispose(): void {
    this.mesh.dispose();
  }

  /** Brings the geometry up to date. */
  protected abstract build(): void;

  /** Checks all the changes, keeps those to the shape, and returns the rest. */
  private takeShape(changes: unknown): RecipeOptions<Name, Table> {
    const { name, shape, surface } = this.kind;
    const entries = Object.entries(checkEnvelope(changes, name));
    const ofShape = Object.fromEntries(entries.filter(([key]) => Object.hasOwn(shape, key)));
    const ofSurface = Object.fromEntries(entries.filter(([key]) => !Object.hasOwn(shape, key)));
    withChanges({ ...surface, parameters: { ...shape, ...surface.parameters } as Table }, {}, ofSurface);
    this.shape = withOptions(name, shape, this.shape, ofShape);
    return ofSurface as RecipeOptions<Name, Table>;
  }
}
