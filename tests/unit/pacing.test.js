import { readFileSync } from "node:fs";
import { transformSync } from "esbuild";

const { code } = transformSync(readFileSync("playground/stage/pacing.ts", "utf8"), {
  loader: "ts",
  format: "iife",
  globalName: "built",
});
const { Pacing } = new Function(`${code}; return built;`)();

function ratioAfter(frames, frameMs, deviceRatio) {
  const pacing = new Pacing(() => deviceRatio);
  for (let frame = 0; frame < frames; frame++) pacing.step(frame * frameMs);
  return pacing.pixelRatio;
}

test("a time step is at most 1/30 s, and a pause takes no time", () => {
  const pacing = new Pacing(() => 1);
  expect([1000, 1016, 5000].map((now) => pacing.step(now))).toEqual([0, 0.016, 1 / 30]);
  pacing.pause();
  expect(pacing.step(90_000)).toBe(0);
});

test("the pixel ratio is at most 2, and steps down to 1 while frames are slow", () => {
  expect(ratioAfter(600, 16, 3)).toBe(2);
  expect(ratioAfter(600, 16, 1.5)).toBe(1.5);
  expect(ratioAfter(60, 30, 3)).toBe(1.75);
  expect(ratioAfter(600, 30, 3)).toBe(1);
});

test("where frames crawl, it goes on down to a half", () => {
  expect([ratioAfter(600, 150, 1), ratioAfter(12, 600, 1), ratioAfter(600, 600, 2)]).toEqual([1, 0.5, 0.5]);
});
