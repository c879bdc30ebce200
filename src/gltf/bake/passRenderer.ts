import { Buffer } from "@babylonjs/core/Buffers/buffer.js";
import { Constants } from "@babylonjs/core/Engines/constants.js";
import type { RenderTargetWrapper } from "@babylonjs/core/Engines/renderTargetWrapper.js";
import { DrawWrapper } from "@babylonjs/core/Materials/drawWrapper.js";
import type { Effect, IEffectCreationOptions } from "@babylonjs/core/Materials/effect.js";
import { ShaderLanguage } from "@babylonjs/core/Materials/shaderLanguage.js";
import type { InternalTexture } from "@babylonjs/core/Materials/Textures/internalTexture.js";
import { UniformBuffer } from "@babylonjs/core/Materials/uniformBuffer.js";
import { Color4 } from "@babylonjs/core/Maths/math.color.js";
import "@babylonjs/core/Engines/Extensions/engine.readTexture.js";
import type { UniformValue } from "../../gpu/shader.js";
import { leaveSnapshot } from "../../babylon/redraw.js";
import { ShaderInputs } from "../../surface/shaderInputs.js";
import { ATTRIBUTES, bakeSources, PASS_NAMES, SHAPE_SAMPLER, UNIFORMS, type Pass } from "./bakeShader.js";
import type { Job } from "./job.js";
import type { Pixels } from "./pixels.js";
import type { Snapshot } from "./capturedSurface.js";

/** A map is drawn in squares of this many texels, so that no draw holds up the page. */
const BLOCK = 256;
const NOTHING = new Color4(0, 0, 0, 0);

export const VERTEX_FLOATS = 4 * ATTRIBUTES.length;

/** Triangles laid out in a map, with the attributes of bakeShader.ts. */
export interface Drawing {
  readonly vertices: Float32Array;
  readonly indices: Uint32Array;
  /** For a flat piece with no mesh. */
  readonly flat?: { readonly isThin: boolean };
}

export interface Exposure {
  readonly pass: Pass;
  readonly width: number;
  readonly height: number;
  /** In place of the surface's own. */
  readonly uniforms?: Readonly<Record<string, UniformValue>>;
  /** Leaves out a finished object's sewing, edges and wear. */
  readonly isPlain?: boolean;
  /** The color that is stored as white. */
  readonly range?: number;
  /** How far the eye leans from the normal, along the tangent and the bitangent. */
  readonly lean?: readonly [number, number];
}

/** Draws one surface into maps. It holds the surface as it was when the export began, until the job ends. */
export class Baker {
  private readonly inputs: ShaderInputs;
  private readonly effect: Effect;
  private readonly wrapper: DrawWrapper;
  private readonly uniforms: UniformBuffer;
  private readonly target: RenderTargetWrapper;
  private hasDrawn = false;

  constructor(
    readonly job: Job,
    readonly surface: Snapshot,
  ) {
    const { program, appearance, shape } = surface;
    const engine = job.scene.getEngine();
    this.inputs = new ShaderInputs(program, job.scene);
    this.inputs.update(appearance);
    const options = {
      attributes: ATTRIBUTES,
      uniformsNames: [...UNIFORMS, ...program.vertex.slots, ...program.fragment.slots],
      uniformBuffersNames: [],
      samplers: [...Object.values(program.fragment.samplers), ...(shape ? [SHAPE_SAMPLER] : [])],
      defines: "",
      fallbacks: null,
      onCompiled: null,
      onError: null,
      shaderLanguage: engine.isWebGPU ? ShaderLanguage.WGSL : ShaderLanguage.GLSL,
    } satisfies IEffectCreationOptions;
    this.effect = engine.createEffect(bakeSources(program, shape !== null, engine.isWebGPU), options, engine);
    this.wrapper = new DrawWrapper(engine);
    this.wrapper.effect = this.effect;
    this.uniforms = new UniformBuffer(engine, undefined, false, "natural bake", true);
    this.target = engine.createRenderTargetTexture(BLOCK, { generateDepthBuffer: false, label: "natural bake" });
    job.finally(() => {
      this.inputs.release();
      this.uniforms.dispose();
      this.wrapper.dispose(true);
      this.target.dispose();
    });
  }

  /** One pass of a drawing. Texels that no triangle covers are zero. */
  async draw(drawing: Drawing, exposure: Exposure): Promise<Pixels> {
    const { job, effect, inputs, target } = this;
    const { appearance } = this.surface;
    const { width, height } = exposure;
    const engine = job.scene.getEngine();
    await job.breathe();
    inputs.update({ ...appearance, uniforms: { ...appearance.uniforms, ...exposure.uniforms } });
    await job.until(() => {
      const error = effect.getCompilationError();
      if (error) throw new Error(`The ${this.surface.program.name} could not be baked: ${error}`);
      return effect.isReady() && inputs.isReady();
    });

    const buffer = new Buffer(engine, drawing.vertices, false, VERTEX_FLOATS);
    const attributes = Object.fromEntries(
      ATTRIBUTES.map((name, at) => [name, buffer.createVertexBuffer(name, 4 * at, 4)]),
    );
    const indices = engine.createIndexBuffer(drawing.indices);
    const data = new Uint8ClampedArray(4 * width * height);
    try {
      for (let top = 0; top < height; top += BLOCK) {
        for (let left = 0; left < width; left += BLOCK) {
          await job.breathe();
          this.drawBlock(() => {
            engine.bindBuffers(attributes, indices, effect);
            this.bind(drawing, exposure, left, top);
            engine.drawElementsType(Constants.MATERIAL_TriangleFillMode, 0, drawing.indices.length);
          });
          if (!this.hasDrawn) await this.finishDrawing();
          const read = await engine._readTexturePixels(target.texture as InternalTexture, BLOCK, BLOCK);
          const [columns, rows] = [width - left, height - top].map((rest) => Math.min(rest, BLOCK));
          for (let row = 0; row < rows; row++) {
            const line = new Uint8Array(read.buffer, read.byteOffset + 4 * BLOCK * row, 4 * columns);
            data.set(line, 4 * ((top + row) * width + left));
          }
          job.advance((columns * rows) / (width * height));
        }
      }
    } finally {
      buffer.dispose();
      engine._releaseBuffer(indices);
    }
    return { data, width, height };
  }

  private bind(
    { flat }: Drawing,
    { pass, width, height, isPlain, range = 1, lean = [0, 0] }: Exposure,
    left: number,
    top: number,
  ): void {
    const { effect, uniforms } = this;
    const { appearance, hasPictures, shape } = this.surface;
    uniforms.bindToEffect(effect, "");
    this.inputs.bind(uniforms, 0);
    const scale = 2 / BLOCK;
    effect.setFloat4("bakeWindow", scale * width, scale * height, -1 - scale * left, -1 - scale * top);
    effect.setFloat4(
      "bakeMode",
      PASS_NAMES.indexOf(pass),
      range,
      Number(appearance.isTailored && !isPlain),
      Number(hasPictures),
    );
    effect.setFloat4("bakeFlat", Number(!!flat), Number(flat?.isThin ?? 0), ...lean);
    if (!shape) return;
    effect.setFloat4("bakeShape", ...(flat ? ([0, 0] as const) : shape.strength), 0, 0);
    effect.setTexture(SHAPE_SAMPLER, shape.texture);
  }

  /** Some drivers compile a program at its first draw, and WebGL's read would hold up the page for as long. */
  private async finishDrawing(): Promise<void> {
    this.hasDrawn = true;
    const gl = Reflect.get(this.job.scene.getEngine(), "_gl") as WebGL2RenderingContext | undefined;
    const fence = gl?.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    if (!gl || !fence) return;
    this.job.finally(() => gl.deleteSync(fence));
    gl.flush();
    await this.job.until(() => gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.SIGNALED);
  }

  /** Draws between the scene's frames, and leaves the engine as the scene had it. */
  private drawBlock(draw: () => void): void {
    const engine = this.job.scene.getEngine();
    const { depthCullingState, stencilState, currentViewport } = engine;
    const [depthTest, stencilTest] = [depthCullingState.depthTest, stencilState.stencilTest];
    leaveSnapshot(this.job.scene);
    engine.bindFramebuffer(this.target, 0, undefined, undefined, true);
    engine.clear(NOTHING, true, false, false);
    engine.setAlphaMode(Constants.ALPHA_DISABLE);
    engine.setState(false);
    depthCullingState.depthTest = stencilState.stencilTest = false;
    engine.enableEffect(this.wrapper);
    draw();
    engine.unBindFramebuffer(this.target);
    depthCullingState.depthTest = depthTest;
    stencilState.stencilTest = stencilTest;
    if (currentViewport) engine.setViewport(currentViewport);
    engine.wipeCaches();
  }
}
