// The channels are described in noise.glsl.
#include "field.glsl"
#include "noise.shared.glsl"

vec4 texelAt(vec2 tile) {
  vec3 rolling = vec3(0.0);
  float gritty = 0.0;
  float frequency = 1.0;
  float weight = 0.9;
  for (int octave = 0; octave < 5; octave++) {
    vec2 cells = vec2(NOISE_CELLS * frequency);
    if (octave < 3) rolling += weight * tilingNoise(tile, cells, float(octave + 1)) * vec3(1.0, frequency, frequency);
    gritty += 0.45 * tilingNoise(tile, cells, float(octave + 11)).x;
    frequency *= 2.0;
    weight *= 0.4;
  }
  vec4 noise = vec4(rolling.x, rolling.yz / NOISE_STEEPNESS, gritty);
  // In whole bytes, so that it is the same however it is stored.
  return clamp(floor(128.5 + 255.0 * noise / NOISE_RANGE) / 255.0, 0.0, 1.0);
}
