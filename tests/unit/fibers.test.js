import fc from "fast-check";
import { mipmapsOf } from "../../dist/gpu/mipmaps.js";
import { blurred, meanOf, prominence, slopesOf, standardized, texelsOf } from "../../dist/surface/fibers/channels.js";
import { Mat } from "../../dist/surface/fibers/mat.js";

const SIDE = 16;
const SEEDED = { seed: 15, numRuns: 40 };
const channels = fc
  .array(fc.integer({ min: -50, max: 50 }), { minLength: SIDE ** 2, maxLength: SIDE ** 2 })
  .filter((values) => new Set(values).size > 8)
  .map((values) => Float32Array.from(values));
const shifts = fc.tuple(fc.nat(SIDE - 1), fc.nat(SIDE - 1));

const shifted = (values, [x, y]) =>
  values.map((_, at) => values[((Math.floor(at / SIDE) + y) % SIDE) * SIDE + ((at + x) % SIDE)]);
const farthest = (ours, theirs) => Math.max(...ours.map((value, at) => Math.abs(value - theirs[at])));

test("a field has no seam: what is done to a channel does not depend on where its tile starts", () => {
  const steps = [
    (values) => blurred(values, 2),
    (values) => prominence(values, 3),
    ...[0, 1].map((axis) => (values) => slopesOf(values, 1)[axis]),
  ];
  fc.assert(
    fc.property(channels, shifts, (values, shift) => {
      for (const step of steps)
        expect(farthest(step(shifted(values, shift)), shifted(step(values), shift))).toBeLessThan(1e-3);
    }),
    SEEDED,
  );
});

test("nor does a fiber that crosses the tile's edge", () => {
  fc.assert(
    fc.property(shifts, fc.constantFrom("drape", "lay"), ([x, y], method) => {
      const [moved, centered] = [new Mat(SIDE), new Mat(SIDE)];
      moved[method](8.25 - x, 8.5 - y, 3, 3, 1);
      centered[method](8.25, 8.5, 3, 3, 1);
      expect(Math.max(...centered.heights)).toBeGreaterThan(0.5);
      expect(farthest(moved.heights, shifted(centered.heights, [x, y]))).toBeLessThan(1e-5);
    }),
    SEEDED,
  );
});

test("a standardized channel keeps a mean of 0 in its bytes, so that it shifts no color as it fades", () => {
  fc.assert(
    fc.property(channels, (values) => {
      const channel = standardized(values);
      expect(meanOf(channel.map((value) => value * value))).toBeCloseTo(1, 3);
      const { data } = texelsOf(Array(4).fill(channel));
      if (
        farthest(
          channel,
          channel.map(() => 0),
        ) < 3.9
      )
        expect(meanOf(data)).toBeCloseTo(128, 0);
    }),
    SEEDED,
  );
});

test("every mipmap of a field keeps the mean of each channel, whatever its shape", () => {
  const bytes = fc.uint8Array({ minLength: 4 * SIDE ** 2, maxLength: 4 * SIDE ** 2 });
  const meanIn = (data, channel) => meanOf(data.filter((_, at) => at % 4 === channel));
  fc.assert(
    fc.property(bytes, fc.constantFrom(1, 4, SIDE, 64, SIDE ** 2), (data, width) => {
      const levels = mipmapsOf({ width, height: SIDE ** 2 / width, data });
      expect(levels).toHaveLength(1 + Math.log2(Math.max(width, SIDE ** 2 / width)));
      for (const level of levels) {
        expect(level.data).toHaveLength(4 * level.width * level.height);
        for (const channel of [0, 1, 2, 3])
          expect(Math.abs(meanIn(level.data, channel) - meanIn(data, channel))).toBeLessThanOrEqual(0.5);
      }
    }),
    SEEDED,
  );
});
