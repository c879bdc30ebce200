// Babylon draws with the previous program until the next has compiled. A program for other structures would misread
// the new uniforms and textures, so it goes on getting its own, and the previous picture stays up.
import type { Effect } from "@babylonjs/core/Materials/effect.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { SurfaceProgram } from "../surface/definition.js";
import { ShaderInputs, type Appearance } from "../surface/shaderInputs.js";
import { withStructure } from "./pbrShader.js";

export class Handover {
  /** The inputs of the newest recipe. */
  inputs: ShaderInputs;
  private structures: readonly string[] = [];
  private hasBeenDrawn = false;
  private outgoing: { inputs: ShaderInputs; isInUse: boolean; stop(): void } | null = null;

  constructor(
    private readonly program: SurfaceProgram,
    private readonly scene: Scene,
  ) {
    this.inputs = new ShaderInputs(program, scene);
  }

  update(appearance: Appearance): void {
    if (this.hasBeenDrawn && String(appearance.structures) !== String(this.structures)) this.setAside();
    this.structures = appearance.structures;
    this.inputs.update(appearance);
  }

  inputsFor(effect: Effect | null): ShaderInputs {
    if (this.outgoing && effect && !this.isCurrent(effect)) {
      this.outgoing.isInUse = true;
      return this.outgoing.inputs;
    }
    this.hasBeenDrawn = true;
    return this.inputs;
  }

  release(): void {
    this.finish();
    this.inputs.release();
    this.hasBeenDrawn = false;
  }

  private isCurrent({ defines }: Effect): boolean {
    return this.program.fragment.structures.every(
      (name) => defines.includes(`${withStructure(name)}\n`) === this.structures.includes(name),
    );
  }

  /** Keeps the inputs until a frame has gone by without them. */
  private setAside(): void {
    this.finish();
    const frames = this.scene.onAfterRenderObservable.add(() => {
      if (!outgoing.isInUse) this.finish();
      outgoing.isInUse = false;
    });
    const outgoing = { inputs: this.inputs, isInUse: false, stop: () => frames.remove() };
    this.outgoing = outgoing;
    this.inputs = new ShaderInputs(this.program, this.scene);
    this.hasBeenDrawn = false;
  }

  private finish(): void {
    this.outgoing?.stop();
    this.outgoing?.inputs.release();
    this.outgoing = null;
  }
}
