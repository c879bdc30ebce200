import { Constants } from "@babylonjs/core/Engines/constants.js";
import type { RenderTargetWrapper } from "@babylonjs/core/Engines/renderTargetWrapper.js";
import { ShaderLanguage } from "@babylonjs/core/Materials/shaderLanguage.js";
import { ProceduralTexture } from "@babylonjs/core/Materials/Textures/Procedurals/proceduralTexture.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { leaveSnapshot } from "../babylon/redraw.js";
import { declareSamplers, type Shader } from "./shader.js";
import type { TextureSource } from "./sharedTextures.js";

export interface FieldOptions {
  /** In texels. The shaders that bake and read a field know its size too. */
  readonly width: number;
  readonly height?: number;
  /** Half floats suit signed or smooth values, and sRGB suits colors. By default a field holds bytes from 0 to 1. */
  readonly storage?: "half" | "srgb";
  /** Samples that a read may take along a slanted footprint. */
  readonly anisotropy: number;
}

function bakeSource(shader: Shader, wgsl: boolean): string {
  const uniforms = shader.slots.map((slot) => (wgsl ? `uniform ${slot}: vec4f;` : `uniform vec4 ${slot};`));
  const lines = wgsl
    ? [
        "varying vUV: vec2f;",
        shader.wgsl,
        "@fragment",
        "fn main(input: FragmentInputs) -> FragmentOutputs {",
        "nmTile = input.vUV; nmMain(); fragmentOutputs.color = nmTexel;",
      ]
    : [
        "precision highp int;",
        "varying vec2 vUV;",
        shader.glsl,
        "void main(void) {",
        "nmTile = vUV; nmMain(); gl_FragColor = nmTexel;",
      ];
  return [...uniforms, declareSamplers(shader, wgsl), ...lines, "}"].join("\n");
}

/** A texture that is baked on the GPU, and that is not ready, nor is its scene, until then. */
export class Field extends ProceduralTexture {
  protected isBaked = false;
  private readonly readyCheck = { isReady: (): boolean => this.isReadyOrNotBlocking() };

  constructor(
    name: string,
    shader: Shader,
    { width, height = width, storage, anisotropy }: FieldOptions,
    scene: Scene,
  ) {
    const { isWebGPU } = scene.getEngine();
    super(name, { width, height }, { fragmentSource: bakeSource(shader, isWebGPU) }, scene, {
      shaderLanguage: isWebGPU ? ShaderLanguage.WGSL : ShaderLanguage.GLSL,
      type: storage === "half" ? Constants.TEXTURETYPE_HALF_FLOAT : Constants.TEXTURETYPE_UNSIGNED_BYTE,
      useSRGBBuffer: storage === "srgb",
    });
    this.refreshRate = 0;
    this.gammaSpace = false;
    this.anisotropicFilteringLevel = anisotropy;
    this.onGeneratedObservable.add(() => (this.isBaked = true));
    scene.addIsReadyCheck(this.readyCheck);
  }

  /**
   * The scene bakes at the start of a frame, but a program may wait for it to be ready before it draws any.
   * The microtask keeps this bake out of a render pass that may be under way.
   */
  bakeSoon(): this {
    this.executeWhenReady(() =>
      queueMicrotask(() => {
        if (this._shouldRender()) this.render();
      }),
    );
    return this;
  }

  override render(): void {
    // One that is drawn in every frame belongs in the snapshot.
    if (this.refreshRate === 0 || !this.isBaked) leaveSnapshot(this.getScene() as Scene);
    super.render();
  }

  /** Asked at every bind, where `ProceduralTexture`'s own answer would allocate. */
  override isReady(): boolean {
    return this.isBaked || super.isReady();
  }

  override isReadyOrNotBlocking(): boolean {
    return this.isBaked;
  }

  /** Called when a lost context is back, without the texels. */
  override _rebuild(): void {
    super._rebuild();
    this.isBaked = false;
    this.bakeSoon();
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

/** A tiling field, baked once from a `.field.glsl` file. */
export function field(name: string, shader: Shader, options: FieldOptions): TextureSource {
  const key = `natural ${name} field`;
  return { key, create: (scene) => new Field(key, shader, options, scene).bakeSoon() };
}
