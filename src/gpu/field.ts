import type { Effect } from "@babylonjs/core/Materials/effect.js";
import { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { setTexels } from "../babylon/internals.js";
import { leaveSnapshot } from "../babylon/redraw.js";
import { Baker, type Drawing, type TargetOptions } from "./baker.js";
import type { Shader } from "./shader.js";
import type { TextureSource } from "./sharedTextures.js";

export interface FieldOptions extends Omit<TargetOptions, "hasMipmaps"> {
  /** Samples that a read may take along a slanted footprint. */
  readonly anisotropy: number;
}

const SQUARE: Drawing = {
  vertices: Float32Array.of(1, 1, 0, 1, -1, 1, 0, 1, -1, -1, 0, 1, 1, -1, 0, 1),
  indices: Uint32Array.of(0, 1, 2, 0, 2, 3),
};

/** A texture that is baked on the GPU, and that is not ready, nor is its scene, until then. */
export class Field extends BaseTexture {
  protected isBaked = false;
  protected isDue = true;
  private readonly baker: Baker;

  constructor(
    name: string,
    library: Shader,
    private readonly options: FieldOptions,
    scene: Scene,
  ) {
    super(scene);
    this.name = name;
    this.anisotropicFilteringLevel = options.anisotropy;
    this.baker = new Baker(scene.getEngine(), name, {
      attributes: ["corner"],
      varyings: ["vTile"],
      vertex: { main: "out.vTile = 0.5 * in.corner + 0.5; out.position = in.corner;" },
      fragment: { library, main: "nmTile = in.vTile.xy; nmMain(); out.color = nmTexel;" },
    });
    this.resize(options);

    let lastFrame = -1;
    const readyCheck = { isReady: (): boolean => this.isReadyOrNotBlocking() };
    const observers = [
      // It is notified again for each camera, whose framebuffer is bound by then.
      scene.onAfterRenderTargetsRenderObservable.add(() => {
        if (lastFrame !== (lastFrame = scene.getFrameId())) this.startFrame();
      }),
      // Babylon brings the texture back empty, and without its sRGB storage.
      scene.getEngine().onContextRestoredObservable.add(() => this.resize(this.getSize()), undefined, true),
    ];
    scene.addIsReadyCheck(readyCheck);
    this.onDisposeObservable.add(() => {
      scene.removeIsReadyCheck(readyCheck);
      for (const observer of observers) observer.remove(true);
      setTexels(this, null);
      this.baker.dispose();
    });
  }

  override isReadyOrNotBlocking(): boolean {
    return this.isBaked;
  }

  /** Starts anew at a size. */
  protected resize({ width, height }: { width: number; height?: number }): void {
    setTexels(this, this.baker.allocate({ ...this.options, width, height, hasMipmaps: true }));
    [this.isBaked, this.isDue] = [false, true];
    // A program may wait for its scene before it draws any frame. The microtask keeps this out of a render pass.
    this.baker.effect.executeWhenCompiled(() => queueMicrotask(() => this.bakeIfDue()));
  }

  protected startFrame(): void {
    this.bakeIfDue();
  }

  protected bind?(effect: Effect): void;

  /** A bake that is part of every frame belongs in a snapshot of one. */
  protected bakeIfDue(isInEveryFrame = false): void {
    const scene = this.getScene();
    if (!scene || !(this.isDue || isInEveryFrame) || !this.baker.effect.isReady()) return;
    if (this.isDue) leaveSnapshot(scene);
    this.baker.draw(SQUARE, (effect) => this.bind?.(effect));
    [this.isBaked, this.isDue] = [true, false];
  }
}

/** A tiling field, baked once from a `.field.glsl` file. */
export function field(name: string, shader: Shader, options: FieldOptions): TextureSource {
  const key = `natural ${name} field`;
  return { key, create: (scene) => new Field(key, shader, options, scene) };
}
