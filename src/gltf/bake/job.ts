import { Clamp } from "@babylonjs/core/Maths/math.scalar.functions.js";
import type { Scene } from "@babylonjs/core/scene.js";

/** How long work goes on before the page gets a turn, in milliseconds. A page with slow frames gets fewer turns. */
const SLICE = 12;
const LONGEST_SLICE = 150;

/** One export's progress, its turns with the page, and all that it must free however it ends. */
export class Job {
  private readonly stopper = new AbortController();
  private readonly cleanups: (() => void)[] = [];
  private done = 0;
  private span = 1;
  private nextTurn = 0;

  private constructor(
    readonly scene: Scene,
    private readonly onProgress?: (done: number) => void,
  ) {}

  static async run<Result>(
    scene: Scene,
    { signal, onProgress }: { signal?: AbortSignal | undefined; onProgress?: ((done: number) => void) | undefined },
    work: (job: Job) => Promise<Result>,
  ): Promise<Result> {
    signal?.throwIfAborted();
    const job = new Job(scene, onProgress);
    const { stopper } = job;
    signal?.addEventListener("abort", () => stopper.abort(signal.reason), { signal: stopper.signal });
    const observers = [
      scene.onDisposeObservable.add(() => stopper.abort(new Error("The scene was disposed during the export."))),
      scene
        .getEngine()
        .onContextLostObservable.add(() => stopper.abort(new Error("The GPU was lost during the export."))),
    ];
    try {
      onProgress?.(0);
      const result = await work(job);
      stopper.signal.throwIfAborted();
      onProgress?.(1);
      return result;
    } finally {
      stopper.abort();
      for (const observer of observers) observer.remove();
      for (const cleanup of job.cleanups.reverse()) cleanup();
    }
  }

  /** Has something done when the job ends. */
  finally(cleanup: () => void): void {
    this.cleanups.push(cleanup);
  }

  /** Runs a task that is a share of the present one. */
  async part<Result>(share: number, task: () => Promise<Result>): Promise<Result> {
    const { span, done } = this;
    this.span = share * span;
    const result = await task();
    this.span = span;
    this.reach(done + share * span);
    return result;
  }

  /** Reports that a further share of the present task is done. */
  advance(share: number): void {
    this.reach(this.done + share * this.span);
  }

  /** Waits for a promise, but no longer than the job lasts. */
  wait<Value>(promise: Promise<Value>): Promise<Value> {
    const { signal } = this.stopper;
    return new Promise((resolve, reject) => {
      const stop = (): void => reject(signal.reason);
      if (signal.aborted) stop();
      signal.addEventListener("abort", stop);
      promise.then(resolve, reject).finally(() => signal.removeEventListener("abort", stop));
    });
  }

  /** Waits for something that has no event. */
  async until(isSo: () => boolean): Promise<void> {
    while (!isSo()) await this.wait(new Promise((resolve) => setTimeout(resolve, SLICE)));
  }

  /** Gives the page a turn if one is due, and throws if the job has been stopped. */
  async yieldToPage(): Promise<void> {
    const start = performance.now();
    if (start > this.nextTurn) {
      // A timer would wait a whole second in a hidden tab.
      const { port1, port2 } = new MessageChannel();
      await new Promise((resolve) => {
        port1.onmessage = resolve;
        port2.postMessage(null);
      });
      port1.close();
      const end = performance.now();
      this.nextTurn = end + Clamp(end - start, SLICE, LONGEST_SLICE);
    }
    this.stopper.signal.throwIfAborted();
  }

  private reach(done: number): void {
    if (done <= this.done) return;
    this.done = done;
    this.onProgress?.(Math.min(done, 1));
  }
}
