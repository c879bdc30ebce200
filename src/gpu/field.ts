import type { Effect } from "@babylonjs/core/Materials/effect.js";
import { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { setTexels } from "../babylon/internals.js";
import { leaveSnapshot } from "../babylon/redraw.js";
import { anisotropyOn } from "./drivers.js";
import { Baker, type BakeProgram, type Drawing, type TargetOptions } from "./baker.js";
import { keepProgram } from "./keptPrograms.js";
import type { Shader } from "./shader.js";
import { lease, type TextureSource } from "./sharedTextures.js";

interface FieldOptions extends TargetOptions {
  /** Samples that a read may take along a slanted footprint. */
  readonly anisotropy?: number;
}

const SQUARE: Drawing = {
  vertices: Float32Array.of(1, 1, 0, 1, -1, 1, 0, 1, -1, -1, 0, 1, 1, -1, 0, 1),
  indices: Uint32Array.of(0, 1, 2, 0, 2, 3),
};

class FieldBaker extends Baker {
  isBaked = false;
  isDue = true;
}

function programOf(library: Shader): BakeProgram {
  const vertex = { main: "out.vTile = 0.5 * in.corner + 0.5; out.position = in.corner;" };
  const fragment = { library, main: "nmTile = in.vTile.xy; nmMain(); out.color = nmTexel;" };
  return { attributes: ["corner"], varyings: ["vTile"], vertex, fragment };
}

/** A texture that is baked on the GPU, and that is not ready, nor is its scene, until then. */
export class Field extends BaseTexture {
  protected readonly baker: FieldBaker;

  /** Fields of one name and one `owner` share their texels. */
  constructor(name: string, library: Shader, options: FieldOptions, scene: Scene, owner: object = scene.getEngine()) {
    super(scene);
    const engine = scene.getEngine();
    const { held, release } = lease(owner, name, () => new FieldBaker(engine, name, programOf(library), options));
    this.baker = held;
    keepProgram(held.effect, scene);
    Object.assign(this, { name, anisotropicFilteringLevel: anisotropyOn(engine, options.anisotropy ?? 1) });
    this.bakeSoon();

    let lastFrame = -1;
    const readyCheck = { isReady: (): boolean => this.isReadyOrNotBlocking() };
    const observers = [
      // It is notified again for each camera, whose framebuffer is bound by then.
      scene.onAfterRenderTargetsRenderObservable.add(() => {
        if (lastFrame !== (lastFrame = scene.getFrameId())) this.startFrame();
      }),
      engine.onContextRestoredObservable.add(() => this.bakeAnew(), undefined, true),
    ];
    scene.addIsReadyCheck(readyCheck);
    this.onDisposeObservable.add(() => {
      scene.removeIsReadyCheck(readyCheck);
      for (const observer of observers) observer.remove(true);
      setTexels(this, null);
      release();
    });
  }

  override isReadyOrNotBlocking(): boolean {
    return this.baker.isBaked;
  }

  protected bakeAnew(): void {
    Object.assign(this.baker, { isBaked: false, isDue: true });
    this.bakeSoon();
  }

  protected startFrame(): void {
    this.bakeIfDue();
  }

  protected bind?(effect: Effect): void;

  /** A bake that is part of every frame belongs in a snapshot of one. */
  protected bakeIfDue(isInEveryFrame = false): void {
    const { baker } = this;
    const scene = this.getScene();
    if (!scene || !(baker.isDue || isInEveryFrame) || !baker.effect.isReady()) return;
    if (baker.isDue) leaveSnapshot(scene);
    baker.draw(SQUARE, (effect) => this.bind?.(effect));
    [baker.isBaked, baker.isDue] = [true, false];
  }

  /** A program may wait for its scene before it draws any frame. The microtask keeps this out of a render pass. */
  private bakeSoon(): void {
    setTexels(this, this.baker.texels);
    this.baker.effect.executeWhenCompiled(() => queueMicrotask(() => this.bakeIfDue()));
  }
}

/** A tiling field, baked from a `.field.glsl` file once for an engine. */
export function field(name: string, shader: Shader, options: FieldOptions): TextureSource {
  const key = `natural ${name} field`;
  return { key, create: (scene) => new Field(key, shader, options, scene) };
}
