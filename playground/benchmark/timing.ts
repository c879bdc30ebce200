// Times drift on any machine, so each is taken in turn with its baseline, and only their ratio is kept.
import type { Draw, Rig } from "./stage.js";

/** A timed run of frames lasts about this long, which hides the clock's step and the wait for the read-back. */
const RUN_MS = 60;
/** A frame is made larger until it takes this long, or the CPU's share of it would hide the shader's. */
const LEAST_FRAME_MS = 2;
const LARGEST_SCALE = 8;

export function median(values: readonly number[]): number {
  return [...values].sort((a, b) => a - b)[values.length >> 1];
}

/** How long a figure is measured for. */
export interface Pace {
  readonly rounds: number;
  /** Called between timings. It lets the page answer its visitor, and throws if they have pressed Stop. */
  rest(): Promise<void>;
}

/** The median of `first` over `second`, which are both in milliseconds. */
export async function ratioOf(
  { rounds, rest }: Pace,
  first: () => Promise<number>,
  second: () => Promise<number>,
): Promise<number> {
  const ratios = [];
  const timed = (time: () => Promise<number>): Promise<number> => rest().then(time);
  for (let round = 0; round < rounds; round++) ratios.push((await timed(first)) / (await timed(second)));
  return median(ratios);
}

/** Milliseconds a frame, until a read-back of the last. */
export async function frameTime(rig: Rig, draw: Draw, frames = 1): Promise<number> {
  const start = performance.now();
  for (let frame = 0; frame < frames; frame++) draw();
  await rig.finish();
  return (performance.now() - start) / frames;
}

/** How many frames make a run. It also warms up whatever a first frame has to. */
async function framesInRun(rig: Rig, draw: Draw): Promise<number> {
  await frameTime(rig, draw);
  let frames = 1;
  while (frames * (await frameTime(rig, draw, frames)) < RUN_MS) frames *= 2;
  return frames;
}

/** How many times wider and taller than 480 × 320 a frame must be for this GPU to have work to do. */
export async function scaleFor(rig: Rig, draw: Draw): Promise<number> {
  for (let scale = 1; scale < LARGEST_SCALE; scale *= 2) {
    rig.aim("full", scale);
    if ((await frameTime(rig, draw, await framesInRun(rig, draw))) > LEAST_FRAME_MS) return scale;
  }
  return LARGEST_SCALE;
}

export async function frameRatio(rig: Rig, draw: Draw, baseline: Draw, pace: Pace): Promise<number> {
  await pace.rest();
  draw();
  await rig.ready?.();
  await frameTime(rig, draw);
  const frames = await framesInRun(rig, baseline);
  return ratioOf(
    pace,
    () => frameTime(rig, draw, frames),
    () => frameTime(rig, baseline, frames),
  );
}
