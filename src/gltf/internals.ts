// Every private member that the library touches of Babylon's serializer and loader, or that it hands to them.
// ESLint allows them in no other file.
import type { Buffer } from "@babylonjs/core/Buffers/buffer.js";
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Node } from "@babylonjs/core/node.js";
import type { GLTFLoader } from "@babylonjs/loaders/glTF/2.0/glTFLoader.js";
import type { IAccessor, IMaterial, INode } from "@babylonjs/loaders/glTF/2.0/glTFLoaderInterfaces.js";
import type { GLTFExporter } from "@babylonjs/serializers/glTF/2.0/glTFExporter.js";
import { sourcesOf, type CarriedTexture } from "./extras.js";

// The loader

export function materialsMadeFor(material: IMaterial): Material[] {
  return Object.values(material._data ?? {}).map(({ babylonMaterial }) => babylonMaterial);
}

/** One for each primitive. */
export const meshesMadeFor = (node: INode): AbstractMesh[] => node._primitiveBabylonMeshes ?? [];

export function loadFloats(loader: GLTFLoader, accessor: IAccessor): Promise<Float32Array> {
  return loader._loadFloatAccessorAsync(`/accessors/${accessor.index}`, accessor);
}

// What the serializer reads of a stand-in

export const fieldsForFile = (bytes: Uint8Array): object => ({ _buffer: bytes });
export const fieldsForBuffer = (buffer: Buffer): object => ({ _buffer: buffer });

/** The method is not bound, so that it reads the stand-in. */
export const fieldsForMaterial = ({ _getEffectiveOrientation }: Material): object => ({ _getEffectiveOrientation });

/** Babylon keeps most properties `x` in a field `_x`, and its serializer reads both. */
export const propertyOfField = (field: string): string => field.replace(/^_/, "");

/** Babylon's exporter, driven in steps that its public function does not allow. */
export class Serializer {
  /** The lights that it has folded into the nodes that hold them. */
  readonly folded = new Set<Node>();

  constructor(private readonly exporter: GLTFExporter) {
    exporter._shouldUseGlb = true;
    const extend = exporter._extensionsPostExportNodeAsync.bind(exporter);
    // It would warn that such a light has been left out.
    exporter._extensionsPostExportNodeAsync = async (context, written, node, ...rest) => {
      const extended = await extend(context, written, node, ...rest);
      if (!extended) this.folded.add(node);
      return extended ?? written;
    };
  }

  /** It takes the material as written, and so leaves its textures alone. */
  addMaterial(material: Material, json: object): void {
    this.exporter._materialMap.set(material, this.exporter._materials.push(json as never) - 1);
  }

  /** `asFile` gives what to write, if the texture has not been written yet. */
  async addTexture(texture: BaseTexture, asFile: () => Promise<BaseTexture>): Promise<CarriedTexture> {
    const { _materialExporter: materials } = this.exporter;
    const info = materials.getTextureInfo(texture) ?? (await materials.exportTextureAsync(await asFile()));
    return { ...info } as CarriedTexture;
  }

  imageNameOf(texture: number): string | undefined {
    return this.exporter._images[sourcesOf(this.exporter._textures[texture])[0]]?.name;
  }

  numberOf(node: Node): number {
    return (this.exporter["_nodeMap"] as Map<Node, number>).get(node) ?? -1;
  }
}
