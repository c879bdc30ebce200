// The part of a snippet that makes the meshes and gives them their surfaces.
import type { Material } from "@babylonjs/core/Materials/material.js";
import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { Texture } from "@babylonjs/core/Materials/Textures/texture.js";
import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { InstancedMesh } from "@babylonjs/core/Meshes/instancedMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { EncodeArrayBufferToBase64 } from "@babylonjs/core/Misc/stringTools.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { getSurface, listParts, type AnySurfacePlugin } from "babylonjs-natural-materials";
import { leavesOf } from "../../src/babylon/users.js";
import type { Board, Curtain, Sheet } from "babylonjs-natural-materials";
import { Drawing, picturesOf } from "../scenes/drawing.js";
import { bracketed, construct, literal, propertiesOf, wrapped } from "./literal.js";
import { litLights } from "./stage.js";

export type Finished = Board | Curtain | Sheet;

/** A model that a snippet loads. */
export interface LoadedModel {
  readonly address: string;
  readonly variant: string | undefined;
  readonly meshes: readonly AbstractMesh[];
  /** Each is on a material or on some parts of a mesh, which is the `rank`th of its name, from 0. */
  readonly surfaces: readonly {
    readonly kind: "materials" | "meshes";
    readonly name: string;
    readonly rank: number;
    readonly parts: readonly number[] | undefined;
    readonly plugin: AnySurfacePlugin | null;
  }[];
}

/** The characters on a line of vertices or of a picture. */
const DATA_RUN = 300;
const MOST_VERTICES = 150_000;
const CREATORS = { wood: "createBoard", cloth: "createCurtain", paper: "createSheet" };

function isInView({ layerMask }: AbstractMesh): boolean {
  return (layerMask & 1) === 1;
}

/** A material from a file, with its textures in it and without its surface; or null for one that has none. */
function serializedWithTextures(material: PBRMaterial): object | null {
  if (!material.getActiveTextures().some((texture) => (texture as Texture).url?.startsWith("data:"))) return null;
  const stored = material.serialize() as { plugins?: object };
  Reflect.deleteProperty(stored.plugins ?? {}, getSurface(material)?.getClassName() ?? "");
  return stored;
}

/** Lines of `createScene`, and what they need. */
export class MeshWriter {
  readonly lines: string[] = [];
  readonly imports = new Set<string>();
  /** Vertices and pictures, which are too long to stand among the lines. */
  readonly data: string[] = [];
  /** The variable of each mesh. */
  readonly names = new Map<AbstractMesh, string>();
  private readonly textured = new Map<Material, string | null>();

  constructor(scene: Scene, objects: readonly Finished[], loaded?: LoadedModel) {
    if (loaded) this.addModel(loaded);
    const ofObjects = new Set([
      ...objects.flatMap(({ mesh }) => [mesh, ...mesh.getChildMeshes()]),
      ...(loaded?.meshes ?? []),
    ]);
    const casters = new Set(
      litLights(scene).flatMap((light) => light.getShadowGenerator()?.getShadowMap()?.renderList ?? []),
    );
    const isDrawn = (mesh: AbstractMesh): boolean =>
      mesh.isEnabled() && mesh.isVisible && mesh.getTotalVertices() > 0 && (isInView(mesh) || casters.has(mesh));
    const plain = new Set(
      scene.meshes.filter(
        (mesh) => !ofObjects.has(mesh) && isDrawn(mesh) && leavesOf(mesh.material)[0] instanceof PBRMaterial,
      ),
    );
    const vertices = [...plain].reduce((sum, mesh) => sum + mesh.getTotalVertices(), 0);
    if (vertices > MOST_VERTICES) {
      throw new RangeError(
        `The model has ${vertices} vertices; a snippet can carry ${MOST_VERTICES}. Give its address instead.`,
      );
    }
    // In the order that they were made, which is what tells the grain of two namesakes apart.
    for (const mesh of scene.meshes) {
      const object = objects.find((each) => each.mesh === mesh);
      if (object) this.addObject(object);
      else if (plain.has(mesh)) this.addMesh(mesh);
    }
  }

  private keep(value: unknown): string {
    return `data[${this.data.push(wrapped(value, DATA_RUN)) - 1}]`;
  }

  private nameFor(mesh: AbstractMesh): string {
    const name = `mesh${this.names.size + 1}`;
    this.names.set(mesh, name);
    return name;
  }

  private picture(texture: BaseTexture): string {
    const drawing = Drawing.of(texture);
    if (!drawing) throw new Error(`The picture ${JSON.stringify(texture.name)} cannot be carried in a snippet.`);
    return `await picture(scene, ${this.keep(drawing.toDataUrl())}${drawing.caption ? `, ${wrapped(drawing.caption)}` : ""})`;
  }

  private options(plugin: AnySurfacePlugin, more: object): string {
    const values = Object.entries({ ...plugin.recipe, version: undefined, ...more }).filter(
      ([, value]) => value !== undefined,
    );
    const entries = [
      ...values.map(([name, value]) => `${name}: ${wrapped(value)}`),
      ...picturesOf(plugin).map(([name, texture]) => `${name}: ${this.picture(texture)}`),
    ];
    return bracketed("{", entries, "}");
  }

  private place(mesh: AbstractMesh, name: string): void {
    const [scaling, rotation, position] = [new Vector3(), new Quaternion(), new Vector3()];
    mesh.computeWorldMatrix(true).decompose(scaling, rotation, position);
    if (position.length() > 0) this.lines.push(`${name}.position = ${construct(position)};`);
    if (!Quaternion.IsIdentity(rotation)) this.lines.push(`${name}.rotationQuaternion = ${construct(rotation)};`);
    if (!scaling.equalsWithEpsilon(Vector3.One(), 1e-6)) this.lines.push(`${name}.scaling = ${construct(scaling)};`);
    if (mesh.receiveShadows) this.lines.push(`${name}.receiveShadows = true;`);
    this.lines.push("");
  }

  private addModel({ address, variant, meshes, surfaces }: LoadedModel): void {
    const extensionOptions = { KHR_materials_variants: { defaultVariant: variant } };
    const options = variant ? `, ${wrapped({ pluginOptions: { gltf: { extensionOptions } } })}` : "";
    this.lines.push(
      `const model = await BABYLON.LoadAssetContainerAsync(${wrapped(address)}, scene${options});`,
      "model.addAllToScene();",
      "for (const light of model.lights) light.setEnabled(false);",
      "for (const mesh of model.meshes) if (!mesh.isAnInstance) mesh.receiveShadows = true;",
      "const named = (things, name, rank = 0) => things.filter((thing) => thing.name === name)[rank];",
    );
    for (const { kind, name, rank, parts, plugin } of surfaces) {
      const call = plugin ? "applySurface" : "removeSurface";
      const target = `named(model.${kind}, ${literal(name)}${rank > 0 ? `, ${rank}` : ""})`;
      this.imports.add(call);
      this.lines.push(`${call}(${target}, ${plugin ? this.options(plugin, { parts }) : wrapped({ parts })});`);
    }
    this.lines.push("");
    this.names.set(meshes[0], "model.meshes[0]");
  }

  private addObject({ mesh, plugin, dimensions }: Finished): void {
    const creator = CREATORS[plugin.recipe.surface];
    const name = this.nameFor(mesh);
    const options = this.options(plugin, { surface: undefined, ...dimensions, autoUpdate: undefined });
    this.imports.add(creator);
    this.lines.push(`const ${name} = ${creator}(${literal(mesh.name)}, ${options}, scene).mesh;`);
    this.place(mesh, name);
  }

  private addMesh(mesh: AbstractMesh): void {
    const name = this.nameFor(mesh);
    const leaves = leavesOf(mesh.material) as PBRMaterial[];
    const base = leaves.find((leaf) => !getSurface(leaf)) ?? leaves[0];
    if (!this.textured.has(base)) {
      const stored = serializedWithTextures(base);
      this.textured.set(base, stored && this.keep(stored));
    }
    const stored = this.textured.get(base);
    const floats = (kind: string): Float32Array => Float32Array.from(mesh.getVerticesData(kind) ?? []);
    const arrays = [
      ...["position", "normal", "uv", stored ? "uv2" : ""].map(floats),
      Uint32Array.from(mesh.getIndices() ?? []),
    ];
    const [positions, normals, uvs, uvs2, indices] = arrays.map(EncodeArrayBufferToBase64);
    const { sideOrientation } = (mesh as InstancedMesh).sourceMesh ?? (mesh as Mesh);
    const paint = propertiesOf(
      base,
      getSurface(base)
        ? ["backFaceCulling"]
        : [
            "backFaceCulling",
            "twoSidedLighting",
            "unlit",
            "albedoColor",
            "emissiveColor",
            "metallic",
            "roughness",
            "metallicF0Factor",
          ],
    );
    const shape = this.keep({ positions, normals, uvs, uvs2, indices, sideOrientation });
    this.lines.push(`const ${name} = shape(scene, ${literal(mesh.name)}, ${shape}, ${stored ?? paint});`);
    for (const leaf of leaves) this.dress(mesh, name, leaf, leaves.length > 1);
    if (!isInView(mesh)) this.lines.push(`${name}.layerMask = ${mesh.layerMask};`);
    this.place(mesh, name);
  }

  private dress(mesh: AbstractMesh, name: string, material: Material, isPartial: boolean): void {
    const plugin = getSurface(material);
    const parts = isPartial
      ? listParts(mesh)
          .filter((part) => part.material === material)
          .map(({ id }) => id)
      : undefined;
    if (!plugin?.isEnabled || parts?.length === 0) return;
    this.imports.add("applySurface");
    this.lines.push(`applySurface(${name}, ${this.options(plugin, { parts })});`);
  }
}
