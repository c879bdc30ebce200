// Yarns side by side, one to a column of texels. Each channel is about 0.5:
//   x  tone, which a few neighbors share, as they come from one bobbin
//   y  thickness
//   z  how far it strays sideways
//   w  slubs, from 0
#include "../../gpu/shaders/field.glsl"

const float YARNS = 256.0;

// Noise along one yarn, with nothing in common with the next.
float alongYarn(vec2 tile, float yarn, float cells, float salt) {
  float place = tile.y * cells + hashCell(vec2(yarn, 0.0), salt).x * cells;
  float cell = floor(place);
  vec4 before = hashCell(vec2(yarn, mod(cell, cells)), salt + 1.0);
  vec4 after = hashCell(vec2(yarn, mod(cell + 1.0, cells)), salt + 1.0);
  return 2.9 * (mix(before.x + before.y, after.x + after.y, smoothstep(0.0, 1.0, place - cell)) - 1.0);
}

vec4 texelAt(vec2 tile) {
  float yarn = floor(tile.x * YARNS);
  float bobbin = tilingNoise(tile, vec2(36.0, 3.0), 31.0).x;
  float tone = 0.45 * alongYarn(tile, yarn, 7.0, 33.0) + 0.55 * alongYarn(tile, yarn, 48.0, 35.0) +
    0.55 * alongYarn(tile, yarn, 190.0, 37.0);
  float thickness = 0.62 * alongYarn(tile, yarn, 11.0, 39.0) + 0.62 * alongYarn(tile, yarn, 75.0, 41.0) +
    0.4 * alongYarn(tile, yarn, 170.0, 49.0);
  float stray = 0.8 * alongYarn(tile, yarn, 30.0, 43.0) + 0.6 * alongYarn(tile, yarn, 130.0, 45.0) +
    0.5 * alongYarn(tile, yarn, 280.0, 51.0);
  float slub = smoothstep(1.3, 2.4, alongYarn(tile, yarn, 36.0, 47.0));
  return vec4(0.5 + vec3(tone + 0.25 * bobbin, thickness, stray) / 6.0, slub);
}
