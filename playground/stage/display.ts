import type { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";
import { byId, element } from "../controls/dom.js";
import type { Showing } from "../showing.js";
import { createEngine, ENGINES } from "./engine.js";
import { Lifecycle } from "./lifecycle.js";

/** The canvas, its engine, and the drawing of one scene on it. */
export class Display {
  engine!: AbstractEngine;
  /** The engine that was asked for, if any was. */
  asked: string | null = null;
  private lifecycle: Lifecycle | undefined;

  get engineName(): string {
    return this.engine.isWebGPU ? "webgpu" : "webgl2";
  }

  async start(name: string | null): Promise<void> {
    // A canvas keeps its first kind of context, so each engine gets a new one.
    const canvas = element("canvas", { role: "img", ariaLabel: "The scene. Drag, or use the arrow keys, to turn it." });
    this.engine?.dispose();
    byId("viewport").replaceChildren(canvas);
    this.asked = name !== null && ENGINES.has(name) ? name : null;
    this.engine = await createEngine(this.asked, canvas);
    this.engine.canvasTabIndex = 0;
  }

  /** Draws it from when it is ready until it is disposed. */
  async draw({ scene, exhibit, orbit }: Showing): Promise<void> {
    await scene.whenReadyAsync();
    this.lifecycle = new Lifecycle(
      scene,
      this.engine.getRenderingCanvas() as HTMLCanvasElement,
      (time, step, isStill) => {
        exhibit.update?.(time);
        return orbit.advance(time, step, isStill);
      },
      exhibit.economize,
    );
  }

  wake(): void {
    this.lifecycle?.wake();
  }
}
