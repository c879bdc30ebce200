// A mat of separate fibers, each laid over those before it.
//   x   the tone of what is on top, about 0.5
//   yz  the slope, about 0.5
//   w   how many fibers lie here, over FELT_DEPTH
#include "../../gpu/shaders/field.glsl"
#include "felt.shared.glsl"

// The coverage and the slope of one fiber, an arc that reaches at most a cell from its middle.
vec3 fiberAt(vec2 fromCell, vec4 random) {
  vec4 more = fract(random * 61.0);
  mat2 lie = turnBy(TURN * random.z);
  vec2 local = lie * (fromCell - random.xy);
  float bow = 0.8 * (more.x - 0.5);
  float kink = 0.7 * (more.y - 0.5);
  vec2 across = normalize(vec2(-(2.0 * bow + 3.0 * kink * local.x) * local.x, 1.0));
  float offset = (local.y - (bow + kink * local.x) * local.x * local.x) * across.y * FELT_TEXELS / FELT_CELLS;
  float halfWidth = mix(0.45, 1.2, more.z * more.z) * (1.0 - smoothstep(0.5, 1.0, length(local)));
  float coverage = bandCoverage(offset, halfWidth, 1.2);
  return vec3(coverage, -(across * lie) * offset * bandCoverage(offset, 1.5 * halfWidth, 1.5));
}

vec4 texelAt(vec2 tile) {
  vec2 place = tile * FELT_CELLS;
  vec4 felt = vec4(0.38, 0.0, 0.0, 0.0);
  for (int layer = 0; layer < FIBERS_PER_CELL; layer++) {
    for (int index = 0; index < 9; index++) {
      vec2 cell = floor(place) + vec2(float(index % 3 - 1), float(index / 3 - 1));
      vec4 random = hashCell(mod(cell, FELT_CELLS), float(layer + 50));
      vec3 fiber = fiberAt(place - cell, random);
      float tone = 0.35 + 0.6 * random.w * float(layer + 4) / float(FIBERS_PER_CELL + 3);
      felt = vec4(mix(felt.x, tone, fiber.x), felt.yz * (1.0 - fiber.x) + fiber.yz, felt.w + fiber.x);
    }
  }
  return vec4(felt.x, 0.5 + 0.35 * felt.yz, felt.w / FELT_DEPTH);
}
