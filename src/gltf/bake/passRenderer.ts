import "@babylonjs/core/Engines/Extensions/engine.readTexture.js";
import type { Effect } from "@babylonjs/core/Materials/effect.js";
import { UniformBuffer } from "@babylonjs/core/Materials/uniformBuffer.js";
import { Matrix } from "@babylonjs/core/Maths/math.vector.js";
import { glOf, isStoredAsSrgb, readTexels } from "../../babylon/internals.js";
import { leaveSnapshot } from "../../babylon/redraw.js";
import { Baker, type Drawing } from "../../gpu/baker.js";
import type { Uniforms } from "../../gpu/shader.js";
import type { Pair } from "../../surface/baking.js";
import { ShaderInputs } from "../../surface/shaderInputs.js";
import { CUTOUT_SAMPLER, mapProgram, PASS_NAMES, SHAPE_SAMPLER, type Pass } from "./bakeShader.js";
import type { CapturedSurface } from "./capturedSurface.js";
import type { Job } from "./job.js";
import type { Pixels } from "./pixels.js";

/** A map is drawn in squares of this many texels, so that no draw holds up the page. */
export const BLOCK = 256;

export interface PassRequest {
  readonly pass: Pass;
  /** In place of the surface's own. */
  readonly uniforms?: Uniforms | undefined;
  /** Leaves out a finished object's sewing, edges and wear. */
  readonly isPlain?: boolean;
  /** For a flat piece with no mesh. */
  readonly flat?: { readonly isThin: boolean };
  /** The color that is stored as white. */
  readonly range?: number;
  /** How far the eye leans from the normal, along the tangent and the bitangent. */
  readonly lean?: Pair;
}

/** Draws one surface into maps. It holds the surface as it was when the export began, until the job ends. */
export class PassRenderer {
  private readonly inputs: ShaderInputs;
  private readonly baker: Baker;
  private readonly uniforms: UniformBuffer;
  private hasDrawn = false;

  constructor(
    readonly job: Job,
    readonly surface: CapturedSurface,
    program = mapProgram(surface),
  ) {
    const engine = job.scene.getEngine();
    this.inputs = new ShaderInputs({ vertex: surface.program.vertex, fragment: program.fragment.library }, job.scene);
    this.inputs.update(surface.appearance);
    this.baker = new Baker(engine, "natural bake", program, { width: BLOCK, hasMipmaps: false });
    this.uniforms = new UniformBuffer(engine, undefined, false, "natural bake", true);
    job.finally(() => {
      this.inputs.release();
      this.uniforms.dispose();
      this.baker.dispose();
    });
  }

  /** One pass of a drawing. Texels that it does not cover are zero. */
  async draw(drawing: Drawing, request: PassRequest, width: number, height: number): Promise<Pixels> {
    const { job, baker, inputs } = this;
    const { appearance, program } = this.surface;
    await job.yieldToPage();
    inputs.update({ ...appearance, uniforms: { ...appearance.uniforms, ...request.uniforms } });
    await job.until(() => {
      const error = baker.effect.getCompilationError();
      if (error) throw new Error(`The ${program.name} could not be baked: ${error}`);
      return baker.effect.isReady() && inputs.isReady();
    });

    const data = new Uint8ClampedArray(4 * width * height);
    const scale = 2 / BLOCK;
    for (let top = 0; top < height; top += BLOCK) {
      for (let left = 0; left < width; left += BLOCK) {
        await job.yieldToPage();
        leaveSnapshot(job.scene);
        baker.draw(drawing, (effect) => {
          this.bind(effect, request);
          effect.setFloat4("bakeWindow", scale * width, scale * height, -1 - scale * left, -1 - scale * top);
        });
        if (!this.hasDrawn) await this.finishDrawing();
        const read = await readTexels(baker.texels);
        const [columns, rows] = [width - left, height - top].map((rest) => Math.min(rest, BLOCK));
        for (let row = 0; row < rows; row++) {
          const line = new Uint8Array(read.buffer, read.byteOffset + 4 * BLOCK * row, 4 * columns);
          data.set(line, 4 * ((top + row) * width + left));
        }
        job.advance((columns * rows) / (width * height));
      }
    }
    baker.unload();
    return { data, width, height };
  }

  private bind(effect: Effect, { pass, isPlain, flat, range = 1, lean = [0, 0] }: PassRequest): void {
    const { appearance, shape, cutout } = this.surface;
    this.uniforms.bindToEffect(effect, "");
    this.inputs.setSheet(Matrix.IdentityReadOnly as Matrix, 0);
    this.inputs.bind(this.uniforms, 0);
    effect.setFloat4("bakeMode", PASS_NAMES.indexOf(pass), range, Number(appearance.isOnObject && !isPlain), 0);
    effect.setFloat4("bakeFlat", Number(!!flat), Number(flat?.isThin ?? 0), ...lean);
    const [alongU, alongV] = shape && !flat ? shape.strength : [0, 0];
    const isLinear = cutout && (!cutout.texture.gammaSpace || isStoredAsSrgb(cutout.texture));
    effect.setFloat4("bakeShape", alongU, alongV, cutout?.cutoff ?? 0, isLinear ? 1 / 2.2 : 1);
    if (shape) effect.setTexture(SHAPE_SAMPLER, shape.texture);
    if (cutout) effect.setTexture(CUTOUT_SAMPLER, cutout.texture);
  }

  /** Some drivers compile a program at its first draw, and WebGL's read would hold up the page for as long. */
  private async finishDrawing(): Promise<void> {
    this.hasDrawn = true;
    const gl = glOf(this.job.scene.getEngine());
    const fence = gl?.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    if (!gl || !fence) return;
    this.job.finally(() => gl.deleteSync(fence));
    gl.flush();
    await this.job.until(() => gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.SIGNALED);
  }
}
