// A tile that fibers are drawn into, one by one. A shader would have to look for them from every texel.
export const TURN = 2 * Math.PI;

export type Random = () => number;

/** About normal, with a mean of 0 and a deviation of 1. */
export const normalFrom = (random: Random): number => 2 * (random() + random() + random() - 1.5);

/** A square that wraps. Lengths are in texels. */
export class Mat {
  readonly heights: Float32Array;
  readonly tones: Float32Array;
  /** Whatever number the fiber on top was laid with. */
  readonly marks: Float32Array;

  /** `side` is a power of two. */
  constructor(readonly side: number) {
    [this.heights, this.tones, this.marks] = [0, 0, 0].map(() => new Float32Array(side * side));
  }

  /** A dab of a fiber that drapes over all that is there. Dabs a texel apart add up to about `thickness`. */
  drape(x: number, y: number, radius: number, thickness: number, tone: number): void {
    const { side, heights, tones } = this;
    for (let row = Math.ceil(y - radius); row < y + radius; row++) {
      for (let column = Math.ceil(x - radius); column < x + radius; column++) {
        const depth = 1 - ((column - x) ** 2 + (row - y) ** 2) / radius ** 2;
        if (depth <= 0) continue;
        const at = (row & (side - 1)) * side + (column & (side - 1));
        heights[at] += (depth * depth * thickness) / radius;
        tones[at] += depth * depth * (tone - tones[at]);
      }
    }
  }

  /** A dab of a round fiber at a height of its own, which shows only where nothing is higher. */
  lay(x: number, y: number, height: number, radius: number, tone: number, mark = 0): void {
    const { side, heights, tones, marks } = this;
    for (let row = Math.ceil(y - radius); row < y + radius; row++) {
      for (let column = Math.ceil(x - radius); column < x + radius; column++) {
        const depth = radius - ((column - x) ** 2 + (row - y) ** 2) / radius;
        const at = (row & (side - 1)) * side + (column & (side - 1));
        if (depth <= 0 || height + depth <= heights[at]) continue;
        const share = Math.min(depth, 1) ** 2;
        heights[at] += share * (height + depth - heights[at]);
        tones[at] += share * (tone - tones[at]);
        marks[at] = mark;
      }
    }
  }
}

/** How a kind of fiber lies. Lengths are in texels. */
export interface Lie {
  readonly length: number;
  /** The deviation of its heading from x, in radians. */
  readonly spread: number;
  /** The radians that it typically turns in a texel, and the texels over which it keeps turning one way. */
  readonly curl: number;
  readonly wave: number;
}

/** Visits each texel's length of a fiber that starts anywhere. `taper` rises from 0 at its ends to 1. */
export function wander(
  random: Random,
  side: number,
  { length, spread, curl, wave }: Lie,
  visit: (x: number, y: number, taper: number) => void,
): void {
  const steps = length * (0.4 + 1.2 * random());
  let [x, y] = [side * random(), side * random()];
  const heading = spread * normalFrom(random);
  const [first, second, size] = [TURN * random(), TURN * random(), curl * (0.3 + 1.4 * random())];
  const pace = (0.6 + 0.8 * random()) / wave;
  for (let step = 0; step < steps; step++) {
    const course =
      heading + (size / pace) * (Math.sin(first + step * pace) + 0.35 * Math.sin(second + 2.7 * step * pace));
    x += Math.cos(course);
    y += Math.sin(course);
    visit(x, y, Math.min((4 * Math.min(step + 1, steps - step)) / steps, 1));
  }
}
