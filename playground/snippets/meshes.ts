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
import { Drawing } from "../scenes/drawing.js";
import { picturesOf } from "../viewer/product.js";
import { construct, literal, propertiesOf } from "./literal.js";
import { litLights } from "./stage.js";

export type Finished = Board | Curtain | Sheet;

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

  constructor(scene: Scene, objects: readonly Finished[]) {
    const ofObjects = new Set(objects.flatMap(({ mesh }) => [mesh, ...mesh.getChildMeshes()]));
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
        `The model has ${vertices} vertices; a snippet can carry ${MOST_VERTICES}. Save the recipes instead.`,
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
    return `data[${this.data.push(literal(value)) - 1}]`;
  }

  private nameFor(mesh: AbstractMesh): string {
    const name = `mesh${this.names.size + 1}`;
    this.names.set(mesh, name);
    return name;
  }

  private picture(texture: BaseTexture): string {
    const drawing = Drawing.of(texture);
    if (!drawing) throw new Error(`The picture ${JSON.stringify(texture.name)} cannot be carried in a snippet.`);
    return `await picture(scene, ${this.keep(drawing.toDataUrl())}${drawing.caption ? `, ${literal(drawing.caption)}` : ""})`;
  }

  private options(plugin: AnySurfacePlugin, more: object): string {
    const values = Object.entries({ ...plugin.recipe, version: undefined, ...more }).filter(
      ([, value]) => value !== undefined,
    );

    const entries = [
      ...values.map(([name, value]) => `${name}: ${literal(value).length > 400 ? this.keep(value) : literal(value)}`),
      ...picturesOf(plugin).map(([name, texture]) => `${name}: ${this.picture(texture)}`),
    ];
    return `{ ${entries.join(", ")} }`;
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
        : ["backFaceCulling", "albedoColor", "emissiveColor", "metallic", "roughness", "metallicF0Factor"],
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
