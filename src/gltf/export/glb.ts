// The serializer's GLB, opened for changes. glTF-Transform holds its geometry, nodes and images. It would drop every
// extension that it has no class for, and the textures that only our extras use, so those stay as plain JSON.
import type { Accessor, Document, GLTF, Material, Node, Primitive, Property, TypedArray } from "@gltf-transform/core";
import { sourcesOf, STATE } from "../extras.js";

export type GltfAccessor = Accessor;
export type GltfMaterial = GLTF.IMaterial;
export type GltfNode = Node;
export type GltfPrimitive = Primitive;
type WriterContext = import("@gltf-transform/core").WriterContext;

const SAMPLER = { linear: 9729, trilinear: 9987, repeat: 10497, clamp: 33071 } as const;
const INSTANCING = "EXT_mesh_gpu_instancing";

const isUnused = (property: Property): boolean => property.listParents().every((each) => each.propertyType === "Root");

export const numbersIn = (accessor: Accessor | null): TypedArray => accessor?.getArray() ?? new Float32Array();

export class Glb {
  readonly materials: Map<Material, GLTF.IMaterial>;
  readonly nodeExtensions: Map<Node, Record<string, unknown> | undefined>;
  /** For each node with thin instances, their attributes. */
  readonly instancing = new Map<Node, [string, Accessor][]>();

  private constructor(
    readonly document: Document,
    private readonly json: GLTF.IGLTF,
  ) {
    const root = document.getRoot();
    const accessors = root.listAccessors();
    this.materials = new Map(root.listMaterials().map((each, at) => [each, json.materials?.[at] ?? {}]));
    this.nodeExtensions = new Map(root.listNodes().map((each, at) => [each, json.nodes?.[at].extensions]));
    for (const [node, extensions] of this.nodeExtensions) {
      const { attributes } = (extensions?.[INSTANCING] ?? {}) as { attributes?: Record<string, number> };
      const columns = Object.entries(attributes ?? {}).map(([name, at]): [string, Accessor] => [name, accessors[at]]);
      if (attributes) this.instancing.set(node, columns);
    }
  }

  static async open(file: ArrayBuffer): Promise<Glb> {
    const io = new (await import("./gltfTransform.generated.js")).core.WebIO();
    const { json, resources } = await io.binaryToJSON(new Uint8Array(file));
    const bare = { ...json, extensionsUsed: [], extensionsRequired: [], materials: json.materials?.map(() => ({})) };
    return new Glb(await io.readJSON({ json: bare, resources }), json);
  }

  add(values: ArrayLike<number> & ArrayBufferView, size: number): Accessor {
    const type = (size === 1 ? "SCALAR" : `VEC${size}`) as GLTF.AccessorType;
    const [buffer] = this.document.getRoot().listBuffers();
    return this.document
      .createAccessor("", buffer)
      .setType(type)
      .setArray(values as TypedArray);
  }

  /** Adds a copy of a vertex attribute that has only the chosen elements. */
  gather(accessor: Accessor, elements: ArrayLike<number>): Accessor {
    const [values, size] = [numbersIn(accessor), accessor.getElementSize()];
    const chosen = new (values.constructor as Float32ArrayConstructor)(size * elements.length);
    for (let at = 0; at < chosen.length; at++)
      chosen[at] = values[size * elements[Math.floor(at / size)] + (at % size)];
    return this.add(chosen, size).setNormalized(accessor.getNormalized());
  }

  addMaterial(json: GLTF.IMaterial): Material {
    const material = this.document.createMaterial();
    this.materials.set(material, json);
    return material;
  }

  /** Returns the texture's number. */
  addTexture(name: string, bytes: Uint8Array, mimeType: string, repeats: boolean): number {
    const { document, json } = this;
    const source = document.getRoot().listTextures().length;
    document.createTexture(name).setImage(bytes).setMimeType(mimeType);
    const wrap = repeats ? SAMPLER.repeat : SAMPLER.clamp;
    const filters = { magFilter: SAMPLER.linear, minFilter: SAMPLER.trilinear };
    const sampler = (json.samplers ??= []).push({ ...filters, wrapS: wrap, wrapT: wrap }) - 1;
    return (json.textures ??= []).push({ name, source, sampler }) - 1;
  }

  imageNameOf(texture: number): string | undefined {
    return this.json.images?.[sourcesOf(this.json.textures?.[texture])[0]]?.name;
  }

  /** Without the meshes, materials and accessors that are no longer used. */
  async write(): Promise<Uint8Array<ArrayBuffer>> {
    const { Extension, WebIO } = (await import("./gltfTransform.generated.js")).core;
    const restore = (context: WriterContext): void => this.restoreJson(context);
    class PlainJson extends Extension {
      static override EXTENSION_NAME = "plainJson";
      override readonly extensionName = "plainJson";
      read = (): this => this;
      write = (context: WriterContext): this => (restore(context), this);
    }
    this.prune();
    this.document.createExtension(PlainJson);
    return new WebIO().registerExtensions([PlainJson]).writeBinary(this.document);
  }

  private prune(): void {
    const root = this.document.getRoot();
    const drop = (properties: Property[]): void => properties.filter(isUnused).forEach((each) => each.dispose());
    const primitives = root.listMeshes().flatMap((mesh) => mesh.listPrimitives());
    const targets = primitives.flatMap((primitive) => primitive.listTargets());
    const columns = new Set([...this.instancing.values()].flat(2));
    for (const list of [root.listMeshes(), [...new Set(primitives)], targets, root.listMaterials()]) drop(list);
    drop(root.listAccessors().filter((accessor) => !columns.has(accessor)));
  }

  private restoreJson({ jsonDoc: { json }, accessorIndexMap }: WriterContext): void {
    const root = this.document.getRoot();
    const { asset, extensions, extensionsRequired, samplers, textures } = this.json;
    const materials = root.listMaterials().map((each) => this.materials.get(each));
    Object.assign(json, { asset, extensions, samplers, textures, materials });
    root.listNodes().forEach((node, at) => {
      const columns = this.instancing.get(node)?.map(([name, accessor]) => [name, accessorIndexMap.get(accessor)]);
      const instancing = columns && { [INSTANCING]: { attributes: Object.fromEntries(columns) as object } };
      const own = this.nodeExtensions.get(node);
      Object.assign(json.nodes?.[at] ?? {}, { extensions: own && { ...own, ...instancing } });
    });
    const used = new Set<string>();
    JSON.stringify(json, (key, value: Record<string, unknown> | undefined) => {
      if (key === "extensions") for (const name in value) used.add(name);
      return key === "extras" ? value?.[STATE] : value;
    });
    json.extensionsUsed = [...used];
    json.extensionsRequired = extensionsRequired?.filter((name) => used.has(name));
  }
}
