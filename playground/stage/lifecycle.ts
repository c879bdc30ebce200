import type { Scene } from "@babylonjs/core/scene.js";
import { Pacing } from "./pacing.js";

/** The moment that a still shows, in seconds: the middle of a gust. */
const STILL_TIME = 7.3;
const WAKING_EVENTS = ["pointerdown", "pointermove", "wheel", "keydown", "input", "change", "click", "dblclick"];

/** Moves a scene on to a time. `isStill` asks for the end of any transition. Returns whether it is still moving. */
export type Advance = (time: number, step: number, isStill: boolean) => boolean;

/** Draws a scene until it is disposed: all the time; or, under reduced motion or once it economizes, when something changes. */
export class Lifecycle {
  private readonly reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  private readonly pacing = new Pacing(() => devicePixelRatio);
  private time = STILL_TIME;
  private request = 0;
  private sizedAt = 0;
  private isEconomizing = false;

  constructor(
    private readonly scene: Scene,
    canvas: HTMLCanvasElement,
    private readonly advance: Advance,
    private readonly economize?: () => void,
  ) {
    const stop = new AbortController();
    const { signal } = stop;
    const wake = (event: Event): void => {
      if (event.type !== "pointermove" || (event as PointerEvent).buttons) this.wake();
    };
    for (const type of WAKING_EVENTS) document.addEventListener(type, wake, { signal, passive: true });
    document.addEventListener("visibilitychange", () => (document.hidden ? this.sleep() : this.wake()), { signal });
    this.reducedMotion.addEventListener("change", wake, { signal });
    let size = String([canvas.clientWidth, canvas.clientHeight]);
    const resizing = new ResizeObserver(() => {
      // It is also called when it starts to observe, which would draw a still twice.
      if (size === (size = String([canvas.clientWidth, canvas.clientHeight]))) return;
      this.sizedAt = 0;
      this.wake();
    });
    resizing.observe(canvas);
    scene.onDisposeObservable.addOnce(() => {
      stop.abort();
      resizing.disconnect();
      this.sleep();
    });
  }

  /** Asks for a frame. */
  wake(): void {
    if (document.hidden || this.scene.isDisposed) return;
    this.request ||= requestAnimationFrame((now) => this.draw(now));
  }

  private sleep(): void {
    cancelAnimationFrame(this.request);
    this.request = 0;
    this.pacing.pause();
  }

  private draw(now: number): void {
    const { scene, pacing } = this;
    const engine = scene.getEngine();
    const step = pacing.step(now);
    if (pacing.isCrawling && this.economize && !this.isEconomizing) {
      this.isEconomizing = true;
      this.economize();
    }
    const isStill = this.reducedMotion.matches || this.isEconomizing;
    this.request = 0;
    this.time = isStill ? STILL_TIME : this.time + step;
    if (this.sizedAt !== pacing.pixelRatio) {
      this.sizedAt = pacing.pixelRatio;
      engine.setHardwareScalingLevel(1 / this.sizedAt);
    }
    const isMoving = this.advance(this.time, step, isStill);
    engine.beginFrame();
    const wasReady = scene.isReady();
    scene.render();
    engine.endFrame();
    // Waiting for a shader says nothing of how fast the device draws, and a still need not be fast.
    if (!wasReady || this.reducedMotion.matches) pacing.pause();
    if (!isStill || isMoving || !wasReady || !scene.isReady()) this.wake();
    else this.sleep();
  }
}
