const LONGEST_STEP_SECONDS = 1 / 30;
const HIGHEST_PIXEL_RATIO = 2;
const LOWEST_PIXEL_RATIO = 1;
const PIXEL_RATIO_STEP = 0.25;
const SLOW_FRAME_MS = 26;
/** A device that takes this long, as a software renderer does, gets fewer pixels than its screen has. */
const CRAWLING = { ms: 200, pixelRatio: 0.5 };
/** Frames are judged in runs of this many, or of this long where they are very slow. */
const RUN = { frames: 60, ms: 2000 };

/** Turns the times of frames into time steps, and into a pixel ratio that the device can keep up. */
export class Pacing {
  isCrawling = false;
  private ceiling = HIGHEST_PIXEL_RATIO;
  private last: number | null = null;
  private frames = 0;
  private elapsed = 0;

  constructor(private readonly deviceRatio: () => number) {}

  get pixelRatio(): number {
    return Math.min(this.deviceRatio(), this.ceiling);
  }

  /** The time until the next frame counts for nothing. */
  pause(): void {
    this.last = null;
  }

  /** The step, in seconds, for a frame at a time in milliseconds. */
  step(now: number): number {
    const ms = now - (this.last ?? now);
    this.last = now;
    this.elapsed += ms;
    if (++this.frames >= RUN.frames || (this.elapsed >= RUN.ms && this.frames >= 4)) {
      const mean = this.elapsed / this.frames;
      if (mean > CRAWLING.ms && this.pixelRatio <= LOWEST_PIXEL_RATIO) {
        this.isCrawling = true;
        this.ceiling = Math.max(this.pixelRatio - PIXEL_RATIO_STEP, CRAWLING.pixelRatio);
      } else if (mean > SLOW_FRAME_MS && this.pixelRatio > LOWEST_PIXEL_RATIO) {
        this.ceiling = Math.max(this.pixelRatio - PIXEL_RATIO_STEP, LOWEST_PIXEL_RATIO);
      }
      this.frames = this.elapsed = 0;
    }
    return Math.min(ms / 1000, LONGEST_STEP_SECONDS);
  }
}
