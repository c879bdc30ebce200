// Checks on what page/mixes.js draws.

/** The surface's red is there, the GPU took the program, and the library counted what that program really has. */
export function expectDrawn({ dressed: { red, green, complaints }, real, counted }, mix) {
  const isRed = red > 30 && red > 1.25 * green;
  expect({ mix, isRed, complaints, counted }).toEqual({ mix, isRed: true, complaints: [], counted: real });
}

const SOFT_SHADOWS = ["soft shadow", "second soft shadow", "third soft shadow"];

/** Each needs one of the patches to Babylon's shader, or is at one of WebGPU's limits. None loses anything. */
const HARD_MIXES = {
  "three soft shadows and a normal map": {
    surface: "printed cloth",
    features: [...SOFT_SHADOWS, "environment", "occlusion", "normal map"],
  },
  "cascaded shadows, tangents and fog": {
    surface: "wood",
    features: ["cascaded shadows", "tangents", "normal map", "color map", "fog"],
  },
  "clustered lights with no highlights, in fog": {
    surface: "cloth",
    features: ["clustered lights", "no highlights", "fog"],
  },
  "clustered lights, and a morph of hidden colors": {
    surface: "paper",
    features: ["clustered lights", "vertex colors", "color map", "tangents", "morph"],
  },
};

export function testHardMixes(run, engine) {
  test.each(Object.entries(HARD_MIXES))("a surface draws with %s", async (_, mix) => {
    const seen = await run(engine, (stage, mix) => mixes.draw(stage, mix), { ...mix, known: true });
    expectDrawn(seen, mix);
    expect(seen.losses).toEqual([]);
  });
}
