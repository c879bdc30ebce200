import { Buffer, type VertexBuffer } from "@babylonjs/core/Buffers/buffer.js";
import type { DataBuffer } from "@babylonjs/core/Buffers/dataBuffer.js";
import type { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";
import { Constants } from "@babylonjs/core/Engines/constants.js";
import type { RenderTargetWrapper } from "@babylonjs/core/Engines/renderTargetWrapper.js";
import { DrawWrapper } from "@babylonjs/core/Materials/drawWrapper.js";
import type { Effect } from "@babylonjs/core/Materials/effect.js";
import { ShaderLanguage } from "@babylonjs/core/Materials/shaderLanguage.js";
import type { InternalTexture } from "@babylonjs/core/Materials/Textures/internalTexture.js";
import { Color4 } from "@babylonjs/core/Maths/math.color.js";
import { releaseBuffer } from "../babylon/internals.js";
import { spell, type Stage } from "./dialect.js";
import { needsHalfFloats } from "./drivers.js";
import { SWITCHES, switchOf, type Shader } from "./shader.js";

/** Glue, as dialect.ts has it, around a library for each stage. Every attribute, varying and uniform is a vec4. */
export interface BakeProgram {
  readonly vertex: { readonly library?: Shader; readonly main: string };
  readonly fragment: { readonly library: Shader; readonly main: string };
  readonly attributes: readonly string[];
  readonly varyings: readonly string[];
  /** Besides those of the libraries. */
  readonly uniforms?: readonly string[];
  readonly samplers?: readonly string[];
}

/** Interleaved attributes, drawn as triangles or, with no indices, as points. */
export interface Drawing {
  readonly vertices: Float32Array;
  readonly indices?: Uint32Array;
}

export interface TargetOptions {
  readonly width: number;
  readonly height?: number;
  /** It holds values from 0 to 1: smooth ones if they are much magnified, or colors, or by default plain bytes. */
  readonly storage?: "smooth" | "srgb";
  readonly hasMipmaps?: boolean;
}

const NOTHING = /* @__PURE__ */ new Color4(0, 0, 0, 0);

function inputsOf({ uniforms = [], samplers = [], ...program }: BakeProgram, stage: Stage): string[][] {
  const { slots = [], samplers: own = {} } = program[stage].library ?? {};
  return [[...uniforms, ...slots], stage === "vertex" ? [] : [...samplers, ...Object.values(own)]];
}

export function sourceOfStage(program: BakeProgram, stage: Stage, wgsl: boolean): string {
  const [uniforms, samplers] = inputsOf(program, stage);
  const switches = [...SWITCHES, ...(program[stage].library?.structures ?? []).map(switchOf)];
  const glue = [
    "precision highp float;\nprecision highp int;",
    ...(stage === "vertex" ? program.attributes : []).map((name) => `attribute vec4 ${name};`),
    ...program.varyings.map((name) => `varying vec4 ${name};`),
    ...uniforms.map((name) => `uniform vec4 ${name};`),
    ...samplers.map((name) => `uniform highp sampler2D ${name};`),
    // Variables here, since a bake changes one from pass to pass.
    ...switches.map((name) => `${wgsl ? "var<private>" : "bool"} ${name} = false;`),
    `LIBRARY\nvoid main() {\n${program[stage].main}\n}`,
  ];
  return spell(glue.join("\n"), stage, wgsl, program[stage].library);
}

/** Runs a program over a texture of its own, and leaves the engine as the scene had it. */
export class Baker {
  readonly effect: Effect;
  private readonly wrapper: DrawWrapper;
  private readonly loss: { remove(): void };
  private target!: RenderTargetWrapper;
  private loaded?: { drawing: Drawing; attributes: Record<string, VertexBuffer>; indices: DataBuffer | null };

  constructor(
    private readonly engine: AbstractEngine,
    private readonly name: string,
    private readonly program: BakeProgram,
    target: TargetOptions,
  ) {
    const stages = ["vertex", "fragment"] as const;
    const [vertexSource, fragmentSource] = stages.map((stage) => sourceOfStage(program, stage, engine.isWebGPU));
    const [[ofVertex], [ofFragment, samplers]] = stages.map((stage) => inputsOf(program, stage));
    const options = {
      ...{ attributes: [...program.attributes], uniformsNames: [...new Set([...ofVertex, ...ofFragment])], samplers },
      ...{ uniformBuffersNames: [], defines: "", fallbacks: null, onCompiled: null, onError: null },
      shaderLanguage: engine.isWebGPU ? ShaderLanguage.WGSL : ShaderLanguage.GLSL,
    };
    this.wrapper = new DrawWrapper(engine);
    this.wrapper.effect = this.effect = engine.createEffect({ vertexSource, fragmentSource }, options, engine);
    this.allocate(target);
    // Once the context is back, freeing its old buffers would be an error.
    this.loss = engine.onContextLostObservable.add(() => this.unload());
  }

  get texels(): InternalTexture {
    return this.target.texture as InternalTexture;
  }

  /** Makes the texture that it draws into, in place of any that it had. */
  allocate({ width, height = width, storage, hasMipmaps = true }: TargetOptions): void {
    const isHalf = storage === "smooth" && needsHalfFloats(this.engine);
    const options = {
      ...{ label: this.name, generateDepthBuffer: false, generateMipMaps: hasMipmaps },
      type: isHalf ? Constants.TEXTURETYPE_HALF_FLOAT : Constants.TEXTURETYPE_UNSIGNED_BYTE,
      useSRGBBuffer: storage === "srgb",
    };
    this.target?.dispose();
    this.target = this.engine.createRenderTargetTexture({ width, height }, options);
  }

  /** Texels that the drawing does not cover are zero. `bind` sets the uniforms and the textures. */
  draw(drawing: Drawing, bind: (effect: Effect) => void): void {
    const { engine, effect } = this;
    const { attributes, indices } = this.load(drawing);
    const { depthCullingState, stencilState, currentViewport } = engine;
    const [depthTest, stencilTest] = [depthCullingState.depthTest, stencilState.stencilTest];
    engine.bindFramebuffer(this.target, 0, undefined, undefined, true);
    engine.clear(NOTHING, true, false, false);
    engine.setAlphaMode(Constants.ALPHA_DISABLE);
    engine.setState(false);
    depthCullingState.depthTest = stencilState.stencilTest = false;
    engine.enableEffect(this.wrapper);
    engine.bindBuffers(attributes, indices, effect);
    bind(effect);
    const vertexCount = drawing.vertices.length / 4 / this.program.attributes.length;
    if (drawing.indices) engine.drawElementsType(Constants.MATERIAL_TriangleFillMode, 0, drawing.indices.length);
    else engine.drawArraysType(Constants.MATERIAL_PointListDrawMode, 0, vertexCount);
    engine.unBindFramebuffer(this.target);
    depthCullingState.depthTest = depthTest;
    stencilState.stencilTest = stencilTest;
    if (currentViewport) engine.setViewport(currentViewport);
    engine.wipeCaches();
  }

  /** Frees the buffers of the last drawing, which are kept in case it is drawn again. */
  unload(): void {
    this.loaded?.attributes[this.program.attributes[0]].getWrapperBuffer().dispose();
    if (this.loaded?.indices) releaseBuffer(this.engine, this.loaded.indices);
    this.loaded = undefined;
  }

  dispose(): void {
    this.loss.remove();
    this.unload();
    this.wrapper.dispose(true);
    this.target.dispose();
  }

  private load(drawing: Drawing): NonNullable<Baker["loaded"]> {
    if (this.loaded?.drawing === drawing) return this.loaded;
    this.unload();
    const names = this.program.attributes;
    const buffer = new Buffer(this.engine, drawing.vertices, false, 4 * names.length);
    const attributes = Object.fromEntries(names.map((name, at) => [name, buffer.createVertexBuffer(name, 4 * at, 4)]));
    const indices = drawing.indices ? this.engine.createIndexBuffer(drawing.indices) : null;
    return (this.loaded = { drawing, attributes, indices });
  }
}
