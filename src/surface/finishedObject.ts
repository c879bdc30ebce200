import { EngineStore } from "@babylonjs/core/Engines/engineStore.js";
import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { VertexData } from "@babylonjs/core/Meshes/mesh.vertexData.js";
import type { Observable } from "@babylonjs/core/Misc/observable.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { ParameterTable, Stored } from "./parameters.js";
import { checkEngine } from "./pbrMaterial.js";
import { cutFrom, seedOf } from "./pieces.js";
import { checkEnvelope, withChanges, withOptions, type RecipeFormat } from "./recipe.js";
import { hashText } from "./seed.js";

interface Surface {
  readonly material: PBRMaterial;
  readonly onChangedObservable: Observable<void>;
  set(changes: object): void;
}

/** A kind of object: a surface, and the parameters of its shape. */
export interface ObjectKind<Shape extends ParameterTable, Plugin> {
  readonly name: string;
  readonly shape: Shape;
  readonly surface: RecipeFormat<string, ParameterTable>;
  readonly Plugin: new (material: PBRMaterial, options: object) => Plugin;
}

/** A mesh with its own material and surface, which are changed and disposed as one. */
export abstract class FinishedObject<Shape extends ParameterTable, Plugin extends Surface, Options> {
  readonly mesh: Mesh;
  readonly plugin: Plugin;
  /** The shape's parameters that were set by name. */
  protected shape: Stored<Shape> = {};
  private builtFrom = "";

  protected constructor(
    private readonly kind: ObjectKind<Shape, Plugin>,
    name: string,
    options: Options,
    scene?: Scene,
  ) {
    const surface = this.takeShape(options);
    const engine = (scene ?? EngineStore.LastCreatedScene)?.getEngine();
    if (engine) checkEngine(engine, kind.name);
    this.mesh = new Mesh(name, scene);
    this.plugin = new kind.Plugin(this.ownMaterial(name), surface);
    this.mesh.material = this.plugin.material;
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
    this.plugin.set(this.takeShape(changes));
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
    return before !== this.builtFrom;
  }

  /** A seed for the shape, from the recipe's and this piece's own. */
  protected seedWith(recipeSeed: number): number {
    return hashText(`${recipeSeed} ${seedOf(this.mesh)}`);
  }

  /** A material that goes with the mesh, unless a clone still uses it. */
  protected ownMaterial(name: string): PBRMaterial {
    const material = new PBRMaterial(name, this.mesh.getScene());
    this.mesh.onDisposeObservable.addOnce(() => {
      if (material.getBindedMeshes().every((mesh) => mesh.isDisposed())) material.dispose();
    });
    return material;
  }

  /** A child that is cut from the same piece, and that receives shadows when the mesh does. */
  protected addPart(name: string): Mesh {
    const part = new Mesh(`${this.mesh.name} ${name}`, this.mesh.getScene(), this.mesh);
    part.material = this.plugin.material;
    cutFrom(this.mesh, part);
    this.mesh.onBeforeRenderObservable.add(() => {
      if (part.receiveShadows !== this.mesh.receiveShadows) part.receiveShadows = this.mesh.receiveShadows;
    });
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

  /** Checks all the changes, keeps those to the shape, and returns the rest. */
  private takeShape(changes: unknown): object {
    const { name, shape, surface } = this.kind;
    const entries = Object.entries(checkEnvelope(changes, name));
    const ofShape = Object.fromEntries(entries.filter(([key]) => Object.hasOwn(shape, key)));
    const ofSurface = Object.fromEntries(entries.filter(([key]) => !Object.hasOwn(shape, key)));
    withChanges({ ...surface, parameters: { ...shape, ...surface.parameters } }, {}, ofSurface);
    this.shape = withOptions(name, shape, this.shape, ofShape);
    return ofSurface;
  }
}
