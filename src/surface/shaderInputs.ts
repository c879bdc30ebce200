import type { MaterialPluginBase } from "@babylonjs/core/Materials/materialPluginBase.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { UniformBuffer } from "@babylonjs/core/Materials/uniformBuffer.js";
import { Vector4, type Matrix } from "@babylonjs/core/Maths/math.vector.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { hashText } from "../basics/seed.js";
import type { Anchor } from "../geometry/anchor.js";
import type { CutoutChoice } from "../geometry/cutout.js";
import type { NormalMapChoice } from "../geometry/normalMap.js";
import type { Stage } from "../gpu/dialect.js";
import type { Shader, Uniforms, UniformValue } from "../gpu/shader.js";
import { lease, type Lease, type TextureSource } from "../gpu/sharedTextures.js";
import type { Pictures } from "../recipe/pictures.js";

/** Babylon's optional lobes. */
export type Lobe = "anisotropy" | "clearCoat" | "sheen" | "translucency";

/** Which meshes are blended: all, none, or those marked with `hasVertexAlpha`, such as the fray of a sheet. */
export type Blending = "all" | "none" | "marked";

/** All that a recipe comes down to. */
export interface Appearance {
  readonly uniforms: Uniforms;
  readonly textures: Readonly<Record<string, TextureSource>>;
  /** Pictures whose UV transform the shader follows, in uniforms named after them. */
  readonly pictures: Pictures;
  readonly seed: string;
  readonly unitsPerMeter: number;
  readonly blending: Blending;
  /** Whether it is on a finished object. */
  readonly isOnObject: boolean;
  readonly hasPictures: boolean;
  readonly isLow: boolean;
  /** Whether its meshes are cut from one sheet. */
  readonly isOneSheet: boolean;
  readonly followsUvs: boolean;
  /** Where on a mesh its picture is put, if that is not by the UVs. */
  readonly anchor: Anchor | null;
  /** The structures that its program holds. */
  readonly structures: readonly string[];
  /** The lobes that its program does without. */
  readonly idleLobes: readonly Lobe[];
  readonly normalMap: NormalMapChoice;
  readonly cutout: CutoutChoice;
}

const COMPONENTS = ["x", "y", "z", "w"] as const;
const SHEET_ROWS = ["sheetX", "sheetY", "sheetZ", "sheetMiddle"];

/** One stage's uniforms, packed as its shader expects them. */
class PackedUniforms {
  // Bound as vectors, because V8 would allocate each number that is passed alone.
  private readonly vectors: Vector4[];

  constructor(private readonly shader: Shader) {
    this.vectors = shader.slots.map(() => new Vector4());
  }

  set(name: string, value: UniformValue): void {
    const offset: number | undefined = this.shader.offsets[name];
    if (offset === undefined) return;
    if (typeof value === "number") this.write(offset, value);
    else for (let at = 0; at < value.length; at++) this.write(offset + at, value[at]);
  }

  /** Writes the part of a texture's matrix that makes one of the two coordinates. */
  setRow(name: string, picture: BaseTexture, row: number): void {
    const offset: number | undefined = this.shader.offsets[name];
    if (offset === undefined) return;
    const { m } = picture.getTextureMatrix();
    // Three numbers always start a slot.
    const vector = this.vectors[offset >> 2];
    vector.x = m[row];
    vector.y = m[4 + row];
    vector.z = m[8 + row];
  }

  /** Writes the first three numbers in a row of a matrix. */
  setFromMatrix(name: string, { m }: Matrix, row: number): void {
    const offset: number | undefined = this.shader.offsets[name];
    if (offset === undefined) return;
    const vector = this.vectors[offset >> 2];
    vector.x = m[4 * row];
    vector.y = m[4 * row + 1];
    vector.z = m[4 * row + 2];
  }

  bind(uniforms: UniformBuffer): void {
    const { vectors, shader } = this;
    for (let slot = 0; slot < vectors.length; slot++) uniforms.updateVector4(shader.slots[slot], vectors[slot]);
  }

  private write(offset: number, value: number): void {
    this.vectors[offset >> 2][COMPONENTS[offset & 3]] = value;
  }
}

const isUsable = ({ held }: Lease<BaseTexture>): boolean => held.isReadyOrNotBlocking();

/** The uniforms and textures of one material's surface. */
export class ShaderInputs {
  /** The samplers that the recipe does not read. */
  idleSamplers: readonly string[] = [];
  private readonly vertex: PackedUniforms;
  private readonly fragment: PackedUniforms;
  private transforms: { name: string; picture: BaseTexture; row: number }[] = [];
  private textures: (Lease<BaseTexture> & { sampler: string })[] = [];

  constructor(
    private readonly program: Record<Stage, Shader>,
    private readonly scene: Scene,
  ) {
    this.vertex = new PackedUniforms(program.vertex);
    this.fragment = new PackedUniforms(program.fragment);
  }

  declareUniforms(): ReturnType<MaterialPluginBase["getUniforms"]> {
    const { vertex, fragment } = this.program;
    const withoutBuffers = ({ slots }: Shader): string => slots.map((slot) => `uniform vec4 ${slot};`).join("\n");
    return {
      ubo: [...vertex.slots, ...fragment.slots].map((name) => ({ name, size: 4, type: "vec4" })),
      vertex: withoutBuffers(vertex),
      fragment: withoutBuffers(fragment),
    };
  }

  update({ uniforms, textures: sources, pictures, seed }: Appearance): void {
    for (const [name, value] of Object.entries(uniforms)) {
      this.vertex.set(name, value);
      this.fragment.set(name, value);
    }
    this.vertex.set("seed", hashText(seed));
    this.transforms = Object.entries(pictures).flatMap(([name, picture]) =>
      picture ? ["U", "V"].map((axis, row) => ({ name: name + axis, picture, row })) : [],
    );
    const samplers = Object.entries(this.program.fragment.samplers);
    const textures = samplers.map(([name, sampler]) => ({
      sampler,
      ...lease(this.scene, sources[name].key, () => sources[name].create(this.scene)),
    }));
    this.idleSamplers = samplers.flatMap(([name, sampler]) => (sources[name].isIdle ? sampler : []));
    this.release();
    this.textures = textures;
  }

  isReady(): boolean {
    return this.textures.every(isUsable);
  }

  /** `box` takes a unit cube to the sheet that the next mesh is cut from. */
  setSheet(box: Matrix, seed: number): void {
    for (let row = 0; row < SHEET_ROWS.length; row++) this.vertex.setFromMatrix(SHEET_ROWS[row], box, row);
    this.vertex.set("sheetSeed", seed);
  }

  setAnchor(anchor: readonly number[]): void {
    this.vertex.set("anchor", anchor);
  }

  bind(uniforms: UniformBuffer, piece: number): void {
    this.vertex.set("piece", piece);
    this.vertex.set("handedness", this.scene.useRightHandedSystem ? -1 : 1);
    // By index, because an iterator would be allocated for every mesh in every frame.
    const { transforms, textures } = this;
    for (let at = 0; at < transforms.length; at++) {
      const { name, picture, row } = transforms[at];
      this.fragment.setRow(name, picture, row);
    }
    this.vertex.bind(uniforms);
    this.fragment.bind(uniforms);
    for (let at = 0; at < textures.length; at++) uniforms.setTexture(textures[at].sampler, textures[at].held);
  }

  release(): void {
    for (const { release } of this.textures) release();
    this.textures = [];
  }
}
