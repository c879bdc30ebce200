// Draws a scene that is never shown, between the frames of those that are.
import type { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";
import { RenderTargetTexture } from "@babylonjs/core/Materials/Textures/renderTargetTexture.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { glOf } from "../babylon/internals.js";
import { leaveSnapshot } from "../babylon/redraw.js";
import { valueIn } from "../basics/remembered.js";
import { pause } from "./pause.js";
import type { Pixels } from "./pixels.js";

/** The most milliseconds between two looks at a program that is compiling. Looking oftener would slow it. */
const LONGEST_WAIT = 20;

/** WebGL would stop the page until it had drawn, which takes a software renderer seconds with a new program. */
async function drawn(engine: AbstractEngine): Promise<void> {
  const gl = glOf(engine);
  const fence = gl?.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  if (!gl || !fence) return;
  gl.flush();
  do await pause(1);
  while (gl.clientWaitSync(fence, 0, 0) === gl.TIMEOUT_EXPIRED);
  gl.deleteSync(fence);
}

export class Offscreen {
  private readonly targets = new Map<number, RenderTargetTexture>();

  constructor(private readonly scene: Scene) {}

  /** A square picture of one mesh. `check` is called while it waits, and may throw to end that. */
  async draw(mesh: AbstractMesh, side: number, check: () => void): Promise<Pixels> {
    const { scene } = this;
    const engine = scene.getEngine();
    const target = this.targetOf(side);
    target.renderList = [mesh];
    await this.ready(target, check);
    leaveSnapshot(scene);
    const { currentViewport } = engine;
    scene.incrementRenderId();
    scene.resetCachedMaterial();
    target.render();
    if (currentViewport) engine.setViewport(currentViewport);
    engine.wipeCaches(true);
    await drawn(engine);
    check();
    const read = (await target.readPixels()) as Uint8Array;
    const data = new Uint8Array(4 * side * side);
    for (let row = 0; row < side; row++)
      data.set(read.subarray(4 * side * row, 4 * side * (row + 1)), 4 * side * (side - 1 - row));
    return { data, width: side, height: side };
  }

  private targetOf(side: number): RenderTargetTexture {
    for (const [other, target] of this.targets)
      if (this.targets.size > 3 && this.targets.delete(other)) target.dispose();
    return valueIn(this.targets, side, () => {
      const target = new RenderTargetTexture("natural swatch", side, this.scene, { generateMipMaps: false });
      return Object.assign(target, { ignoreCameraViewport: true });
    });
  }

  private async ready(target: RenderTargetTexture, check: () => void): Promise<void> {
    let failure: string | undefined;
    const observer = this.scene.getEngine().onEffectErrorObservable.add(({ effect, errors }) => {
      if (target.renderList?.[0].subMeshes[0].effect === effect) failure = errors;
    });
    try {
      for (let asked = 0; check(), !(this.scene.isReady(false) && target.isReadyForRendering()); asked++) {
        if (failure) throw new Error(`A swatch's program did not compile: ${failure}`);
        await pause(Math.min(asked, LONGEST_WAIT));
      }
    } finally {
      observer.remove();
    }
  }
}
