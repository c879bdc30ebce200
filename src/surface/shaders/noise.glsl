// The shared noise field. Every channel has a mean of 0 and a deviation of about 1, until filtering calms it.
//   x   rolling noise, with features from a cell down to a quarter of one
//   yz  its slope per cell, over NOISE_STEEPNESS
//   w   gritty noise, as strong at a sixteenth of a cell as at a whole one
uniform sampler2D uNoise;

const float NOISE_CELLS = 16.0;
const float NOISE_STEEPNESS = 3.6;
const float NOISE_TEXELS_PER_CELL = 32.0;

// Filtered over a pixel whose sides are `stepX` and `stepY`. All are in cells.
vec4 noiseOver(vec2 cells, vec2 stepX, vec2 stepY) {
  return textureGrad(uNoise, cells / NOISE_CELLS, stepX / NOISE_CELLS, stepY / NOISE_CELLS);
}

// Cheaper, for a round pixel.
vec4 noiseAt(vec2 cells, float pixel) {
  return textureLod(uNoise, cells / NOISE_CELLS, log2(max(pixel * NOISE_TEXELS_PER_CELL, 1.0)));
}
