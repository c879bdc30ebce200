// Opens the serializer's GLB for changes, and writes it again without what is no longer used.
import { STATE } from "../extras.js";

type Attributes = Record<string, number>;

interface Property {
  name?: string;
  extensions?: Record<string, object>;
  extras?: Record<string, unknown>;
}

export interface GltfPrimitive extends Property {
  attributes: Attributes;
  indices?: number;
  material?: number;
  mode?: number;
  targets?: Attributes[];
}

export interface GltfNode extends Property {
  mesh?: number;
  skin?: number;
  camera?: number;
  children?: number[];
  translation?: number[];
  rotation?: number[];
  scale?: number[];
  extensions?: { EXT_mesh_gpu_instancing?: { attributes: Attributes } };
}

export type TextureReference = { index: number; texCoord?: number; scale?: number; strength?: number };

export interface GltfMaterial extends Property {
  pbrMetallicRoughness: { baseColorFactor?: number[] } & Record<string, unknown>;
  normalTexture?: TextureReference;
  occlusionTexture?: TextureReference;
  emissiveFactor?: number[];
  doubleSided?: boolean;
  alphaMode?: string;
}

interface Accessor {
  bufferView: number;
  byteOffset?: number;
  componentType: number;
  count: number;
  type: string;
  normalized?: boolean;
  min?: number[];
  max?: number[];
}

interface Gltf {
  asset: { generator?: string };
  extensionsUsed?: string[];
  extensionsRequired?: string[];
  buffers: { byteLength: number }[];
  bufferViews: { buffer: number; byteOffset?: number; byteLength: number; byteStride?: number; target?: number }[];
  accessors: Accessor[];
  images: { name?: string; mimeType: string; bufferView: number }[];
  samplers: object[];
  textures: (Property & { source?: number; sampler?: number })[];
  materials: GltfMaterial[];
  meshes: (Property & { primitives: GltfPrimitive[] })[];
  nodes: GltfNode[];
  scenes: { nodes: number[] }[];
  skins: { inverseBindMatrices?: number }[];
  animations: {
    channels: { sampler: number; target: { node?: number; path: "translation" | "rotation" | "scale" | "weights" } }[];
    samplers: { input: number; output: number }[];
  }[];
}

const LISTS = [
  ...["buffers", "bufferViews", "accessors", "images", "samplers", "textures"],
  ...["materials", "meshes", "nodes", "skins", "animations"],
];
const ARRAYS = {
  5120: Int8Array,
  5121: Uint8Array,
  5122: Int16Array,
  5123: Uint16Array,
  5125: Uint32Array,
  5126: Float32Array,
};
const SIZES: Record<string, number> = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT4: 16 };
const TARGETS = { vertices: 34962, indices: 34963, keys: undefined };
const SAMPLER = { linear: 9729, trilinear: 9987, repeat: 10497, clamp: 33071 };
const GLB = { magic: 0x46546c67, version: 2, json: 0x4e4f534a, binary: 0x004e4942, header: 12, chunkHeader: 8 };

type Numbers = Int8Array | Uint8Array | Int16Array | Uint16Array | Uint32Array | Float32Array;

const padded = (length: number): number => 4 * Math.ceil(length / 4);

/** Every object within a value, itself included, with its key. Of extras only our own are looked into. */
function* objectsIn(value: unknown, key = ""): Generator<[string, object]> {
  if (typeof value !== "object" || value === null) return;
  yield [key, value];
  for (const [name, child] of Object.entries(value))
    if (key !== "extras" || name === STATE) yield* objectsIn(child, name);
}

/** Keeps the items of a list that some field refers to, and numbers those fields anew. */
function keepUsed<Item>(items: Item[], fields: (readonly [object, string])[]): Item[] {
  const uses = fields.map(([owner, key]) => ({ owner, key, index: Reflect.get(owner, key) as number | undefined }));
  const used = [...new Set(uses.flatMap(({ index }) => index ?? []))].sort((a, b) => a - b);
  const numbers = new Map(used.map((index, at) => [index, at]));
  for (const { owner, key, index } of uses) if (index !== undefined) Reflect.set(owner, key, numbers.get(index));
  return used.map((index) => items[index]);
}

export class Glb {
  readonly json: Gltf;
  /** The bytes of each buffer view. */
  private readonly data = new Map<object, Uint8Array>();

  constructor(file: ArrayBuffer) {
    const start = GLB.header + GLB.chunkHeader;
    const length = new DataView(file).getUint32(GLB.header, true);
    const json = JSON.parse(new TextDecoder().decode(new Uint8Array(file, start, length))) as Gltf;
    this.json = { ...Object.fromEntries(LISTS.map((name) => [name, []])), ...json };
    for (const view of this.json.bufferViews) {
      const from = start + length + GLB.chunkHeader + (view.byteOffset ?? 0);
      this.data.set(view, new Uint8Array(file, from, view.byteLength));
    }
  }

  /** An accessor's numbers, as they are stored: all its elements, or the chosen ones. */
  read(index: number, elements?: ArrayLike<number>): Numbers {
    const { bufferView, byteOffset = 0, componentType, count, type } = this.json.accessors[index];
    const view = this.json.bufferViews[bufferView];
    const Values = ARRAYS[componentType as keyof typeof ARRAYS];
    const size = SIZES[type] * Values.BYTES_PER_ELEMENT;
    const source = this.data.get(view) as Uint8Array;
    const bytes = new Uint8Array(size * (elements?.length ?? count));
    for (let element = 0, to = 0; to < bytes.length; element++) {
      const from = byteOffset + (view.byteStride ?? size) * (elements?.[element] ?? element);
      for (let at = 0; at < size; at++) bytes[to++] = source[from + at];
    }
    return new Values(bytes.buffer);
  }

  /** Adds an accessor for a vertex attribute, for indices, or for an animation's keys. */
  add(values: Numbers, size: number, use: keyof typeof TARGETS = "vertices", normalized = false): number {
    const count = values.length / size;
    const byteSize = size * values.BYTES_PER_ELEMENT;
    const byteStride = use === "vertices" ? padded(byteSize) : undefined;
    const tight = new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
    const bytes =
      byteStride && byteStride > byteSize
        ? new Uint8Array(count * byteStride).map(
            (_, at) => tight[Math.floor(at / byteStride) * byteSize + (at % byteStride)],
          )
        : tight;
    const accessor = {
      bufferView: this.addView(bytes, { byteStride, target: TARGETS[use] }),
      componentType: Number(Object.entries(ARRAYS).find(([, Values]) => values instanceof Values)?.[0]),
      count,
      type: size === 1 ? "SCALAR" : `VEC${size}`,
      ...(normalized && { normalized }),
    };
    return this.json.accessors.push(accessor) - 1;
  }

  /** Adds a copy of a vertex attribute that has only the chosen elements. */
  gather(index: number, elements: ArrayLike<number>): number {
    const { type, normalized } = this.json.accessors[index];
    return this.add(this.read(index, elements), SIZES[type], "vertices", normalized);
  }

  /** Moves attributes that `add` has made into one buffer view, since WebGPU binds only eight buffers. */
  interleave(indices: readonly number[]): void {
    const accessors = [...new Set(indices)].map((index) => this.json.accessors[index]);
    const views = accessors.map(({ bufferView }) => this.json.bufferViews[bufferView]);
    const byteStride = views.reduce((sum, view) => sum + (view.byteStride ?? 0), 0);
    const bytes = new Uint8Array(byteStride * accessors[0].count);
    const bufferView = this.addView(bytes, { byteStride, target: TARGETS.vertices });
    let byteOffset = 0;
    views.forEach((view, index) => {
      const [source, size = 0] = [this.data.get(view) as Uint8Array, view.byteStride];
      for (let from = 0, to = byteOffset; from < source.length; to += byteStride) {
        for (let at = 0; at < size; at++) bytes[to + at] = source[from++];
      }
      Object.assign(accessors[index], { bufferView, byteOffset });
      byteOffset += size;
    });
  }

  /** The same vertex attribute in floats. Directions are made unit vectors again, which rounding has undone. */
  asFloats(index: number, isDirection: boolean): number {
    const { type, normalized, componentType } = this.json.accessors[index];
    if (ARRAYS[componentType as keyof typeof ARRAYS] === Float32Array) return index;
    const values = this.read(index);
    const size = SIZES[type];
    const isSigned = values instanceof Int8Array || values instanceof Int16Array;
    const largest = normalized ? 2 ** (8 * values.BYTES_PER_ELEMENT - Number(isSigned)) - 1 : 1;
    const divisorAt = (at: number): number =>
      isDirection && at % size < 3
        ? Math.hypot(...values.subarray(at - (at % size), at - (at % size) + 3)) || 1
        : largest;
    return this.add(
      Float32Array.from(values, (value, at) => value / divisorAt(at)),
      size,
    );
  }

  addTexture(name: string, bytes: Uint8Array, mimeType: string, repeats: boolean): number {
    const { images, samplers, textures } = this.json;
    const wrap = repeats ? SAMPLER.repeat : SAMPLER.clamp;
    const source = images.push({ name, mimeType, bufferView: this.addView(bytes) }) - 1;
    const sampler = samplers.push({
      magFilter: SAMPLER.linear,
      minFilter: SAMPLER.trilinear,
      wrapS: wrap,
      wrapT: wrap,
    });
    return textures.push({ name, source, sampler: sampler - 1 }) - 1;
  }

  write(): Uint8Array<ArrayBuffer> {
    const { json } = this;
    this.prune();
    this.boundPositions();
    let byteLength = 0;
    for (const view of json.bufferViews) {
      view.byteOffset = byteLength;
      byteLength += padded(view.byteLength);
    }
    json.buffers = byteLength > 0 ? [{ byteLength }] : [];
    const filled = Object.entries(json).filter(([, value]) => !Array.isArray(value) || value.length > 0);
    const text = new TextEncoder().encode(JSON.stringify(Object.fromEntries(filled)));

    const textStart = GLB.header + GLB.chunkHeader;
    const textEnd = textStart + padded(text.length);
    const file = new Uint8Array(textEnd + (byteLength > 0 ? GLB.chunkHeader + byteLength : 0));
    const words = new Uint32Array(file.buffer);
    words.set([GLB.magic, GLB.version, file.length, textEnd - textStart, GLB.json]);
    file.fill(" ".charCodeAt(0), textStart, textEnd).set(text, textStart);
    if (byteLength > 0) words.set([byteLength, GLB.binary], textEnd / 4);
    for (const view of json.bufferViews) {
      file.set(this.data.get(view) ?? [], textEnd + GLB.chunkHeader + (view.byteOffset ?? 0));
    }
    return file;
  }

  private addView(bytes: Uint8Array, layout: object = {}): number {
    const view = { buffer: 0, byteLength: bytes.length, ...layout };
    this.data.set(view, bytes);
    return this.json.bufferViews.push(view) - 1;
  }

  /** The serializer's own bounds may be of a later pose than its vertices. */
  private boundPositions(): void {
    const sets = this.json.meshes.flatMap(({ primitives }) =>
      primitives.flatMap((each) => [each.attributes, ...(each.targets ?? [])]),
    );
    for (const index of new Set(sets.flatMap(({ POSITION }) => POSITION ?? []))) {
      const [min, max] = [Infinity, -Infinity].map((start) => [start, start, start]);
      this.read(index).forEach((value, at) => {
        min[at % 3] = Math.min(min[at % 3], value);
        max[at % 3] = Math.max(max[at % 3], value);
      });
      Object.assign(this.json.accessors[index], { min, max });
    }
  }

  private prune(): void {
    const { json } = this;
    const fields = (owners: object[], ...keys: string[]): [object, string][] =>
      owners.flatMap((owner) =>
        (keys.length > 0 ? keys : Object.keys(owner)).map((key): [object, string] => [owner, key]),
      );

    json.meshes = keepUsed(json.meshes, fields(json.nodes, "mesh"));
    const primitives = json.meshes.flatMap((mesh) => mesh.primitives);
    json.materials = keepUsed(json.materials, fields(primitives, "material"));
    const references = [...objectsIn(json.materials)].filter(([key]) => key.endsWith("Texture"));
    json.textures = keepUsed(
      json.textures,
      fields(
        references.map(([, each]) => each),
        "index",
      ),
    );
    json.samplers = keepUsed(json.samplers, fields(json.textures, "sampler"));
    json.images = keepUsed(
      json.images,
      fields(
        [...objectsIn(json.textures)].map(([, each]) => each),
        "source",
      ),
    );
    json.accessors = keepUsed(json.accessors, [
      ...fields(primitives, "indices"),
      ...fields(primitives.flatMap(({ attributes, targets = [] }) => [attributes, ...targets])),
      ...fields(json.nodes.map(({ extensions }) => extensions?.EXT_mesh_gpu_instancing?.attributes ?? {})),
      ...fields(json.skins, "inverseBindMatrices"),
      ...fields(
        json.animations.flatMap(({ samplers }) => samplers),
        "input",
        "output",
      ),
    ]);
    json.bufferViews = keepUsed(json.bufferViews, fields([...json.accessors, ...json.images], "bufferView"));

    const extensions = [...objectsIn(json)].flatMap(([key, each]) => (key === "extensions" ? Object.keys(each) : []));
    json.extensionsUsed = [...new Set(extensions)];
    json.extensionsRequired = json.extensionsRequired?.filter((name) => extensions.includes(name));
  }
}
