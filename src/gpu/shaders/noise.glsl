// The shared noise field. Every channel has a mean of 0 and a deviation of about 1, until filtering calms it.
//   x   rolling noise, with features from a cell down to a quarter of one
//   yz  its slope per cell, over NOISE_STEEPNESS
//   w   gritty noise, as strong at a sixteenth of a cell as at a whole one
#include "math.glsl"
#include "noise.shared.glsl"

uniform sampler2D uNoise;

vec4 noiseIn(vec4 texel) {
  return NOISE_RANGE * (texel - 128.0 / 255.0);
}

// Filtered over the pixel's own shape, a little sharply. It takes derivatives, so it must be called outside any branch.
vec4 noiseOverPixel(vec2 cells) {
  return noiseIn(texture(uNoise, cells / NOISE_CELLS, -0.5));
}

// For a round pixel, whose width is in cells.
vec4 noiseAt(vec2 cells, float pixel) {
  return noiseIn(textureLod(uNoise, cells / NOISE_CELLS, mipLevel(pixel * NOISE_TEXELS_PER_CELL)));
}
