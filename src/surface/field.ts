import { Constants } from "@babylonjs/core/Engines/constants.js";
import { ShaderLanguage } from "@babylonjs/core/Materials/shaderLanguage.js";
import { ProceduralTexture } from "@babylonjs/core/Materials/Textures/Procedurals/proceduralTexture.js";
import type { RenderTargetWrapper } from "@babylonjs/core/Engines/renderTargetWrapper.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { Shader } from "./shader.js";
import type { TextureSource } from "./sharedTextures.js";

/** The same as FIELD_TEXELS in shaders/field.glsl. */
const FIELD_TEXELS = 512;

interface FieldOptions {
  /** Half floats, for signed or smooth values. Otherwise a field holds bytes, from 0 to 1. */
  readonly precise?: boolean;
  /** Samples that a read may take along a slanted footprint. */
  readonly anisotropy: number;
}

function bakeSource({ glsl, wgsl }: Shader, isWgsl: boolean): string {
  return isWgsl
    ? `varying vUV: vec2f;\n${wgsl}\n@fragment\nfn main(input: FragmentInputs) -> FragmentOutputs {
nmTile = input.vUV; nmMain(); fragmentOutputs.color = nmTexel;\n}`
    : `precision highp float;\nprecision highp int;\nvarying vec2 vUV;\n${glsl}\nvoid main(void) {
nmTile = vUV; nmMain(); gl_FragColor = nmTexel;\n}`;
}

/** A tiling texture that is baked once, and that is not ready, nor is its scene, until then. */
class Field extends ProceduralTexture {
  private isBaked = false;
  private readonly readyCheck = { isReady: (): boolean => this.isBaked };

  constructor(name: string, shader: Shader, { precise, anisotropy }: FieldOptions, scene: Scene) {
    const { isWebGPU } = scene.getEngine();
    super(name, FIELD_TEXELS, { fragmentSource: bakeSource(shader, isWebGPU) }, scene, {
      shaderLanguage: isWebGPU ? ShaderLanguage.WGSL : ShaderLanguage.GLSL,
      type: precise ? Constants.TEXTURETYPE_HALF_FLOAT : Constants.TEXTURETYPE_UNSIGNED_BYTE,
    });
    this.refreshRate = 0;
    this.gammaSpace = false;
    this.anisotropicFilteringLevel = anisotropy;
    this.onGeneratedObservable.addOnce(() => (this.isBaked = true));
    scene.addIsReadyCheck(this.readyCheck);
    // The scene bakes at the start of a frame, but a program may wait for it to be ready before it draws any.
    // The microtask keeps this bake out of a render pass that may be under way.
    this.executeWhenReady(() =>
      queueMicrotask(() => {
        if (this._shouldRender()) this.render();
      }),
    );
  }

  override isReadyOrNotBlocking(): boolean {
    return this.isBaked;
  }

  override dispose(): void {
    this.getScene()?.removeIsReadyCheck(this.readyCheck);
    this.isEnabled = false;
    // ProceduralTexture frees neither its program nor its framebuffer.
    this.reset();
    super.dispose();
    (this as unknown as { _rtWrapper: RenderTargetWrapper | null })._rtWrapper?.dispose(true);
  }
}

/** A field baked from a `.field.glsl` file. */
export function field(name: string, shader: Shader, options: FieldOptions): TextureSource {
  const key = `natural ${name} field`;
  return { key, create: (scene) => new Field(key, shader, options, scene) };
}
