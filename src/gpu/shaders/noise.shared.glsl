// How noise.field.glsl is laid out.
const float NOISE_CELLS = 16.0;
const float NOISE_STEEPNESS = 3.6;
const float NOISE_TEXELS_PER_CELL = 32.0;
// The deviations that a channel spans.
const float NOISE_RANGE = 8.0;
