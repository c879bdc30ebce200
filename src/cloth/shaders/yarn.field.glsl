// Yarns side by side, one to a column of texels.
//   x  tone, about 0.5
//   y  thickness, about 0.5
//   z  how far it bulges at each crossing, over LARGEST_BULGE: 1 on average, mostly less, and now and then far more
//   w  slubs, and the yarns that they press aside
#include "../../gpu/shaders/field.glsl"
#include "yarn.shared.glsl"

// Noise along one yarn, with nothing in common with the next.
float alongYarn(vec2 tile, float yarn, float cells, float salt) {
  float place = tile.y * cells + hashCell(vec2(yarn, 0.0), salt).x * cells;
  float cell = floor(place);
  vec4 before = hashCell(vec2(yarn, mod(cell, cells)), salt + 1.0);
  vec4 after = hashCell(vec2(yarn, mod(cell + 1.0, cells)), salt + 1.0);
  return 2.9 * (mix(before.x + before.y, after.x + after.y, smoothstep(0.0, 1.0, place - cell)) - 1.0);
}

float thicknessOf(vec2 tile, float yarn) {
  return 0.6 * alongYarn(tile, yarn, 9.0, 39.0) + 0.65 * alongYarn(tile, yarn, 30.0, 41.0);
}

float slubOf(vec2 tile, float yarn) {
  return smoothstep(1.1, 2.4, 0.9 * alongYarn(tile, yarn, 14.0, 47.0) + 0.4 * alongYarn(tile, yarn, 70.0, 51.0));
}

vec4 texelAt(vec2 tile) {
  float yarn = floor(tile.x * YARN_TILE.x);
  float tone = 0.35 * alongYarn(tile, yarn, 9.0, 33.0) + 0.6 * alongYarn(tile, yarn, 60.0, 35.0) +
    0.7 * alongYarn(tile, yarn, 260.0, 37.0);
  vec2 own = vec2(0.0);
  vec2 beside = vec2(0.0);
  // A loop compiles much sooner than three calls.
  for (int side = -1; side <= 1; side++) {
    float each = mod(yarn + float(side), YARN_TILE.x);
    vec2 swelling = vec2(thicknessOf(tile, each), slubOf(tile, each));
    if (side == 0) own = swelling;
    else beside += swelling;
  }
  // A thick yarn crowds its neighbors.
  float thickness = 0.9 * own.x - 0.3 * beside.x + 0.45 * alongYarn(tile, yarn, 170.0, 49.0);
  float bulge = 0.3 * alongYarn(tile, yarn, 260.0, 43.0) + alongYarn(tile, yarn, 600.0, 45.0);
  float slub = (own.y - 0.17 * beside.y - 0.026 + CROWDED) / (1.0 + CROWDED);
  return vec4(
    0.5 + vec2(tone, thickness) / YARN_RANGE, exp(BULGE_SPREAD * (bulge - 0.5 * BULGE_SPREAD)) / LARGEST_BULGE, slub
  );
}
