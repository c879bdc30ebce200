// The colors of a tree's years along x, which change slowly from place to place in the trunk along y.
//   xy  lightness and hue, about 0.5
//   zw  the coverage of thin veins, and of broad ones
#include "../../gpu/shaders/field.glsl"
#include "history.shared.glsl"

// Each year has a color of its own, and runs of years are zones with sharp borders. Within a year are fine lines.
float colorAt(vec2 tile, float salt) {
  vec2 ofYear = vec2((floor(tile.x * HISTORY_YEARS) + 0.5) / HISTORY_YEARS, tile.y);
  float sum = 0.0;
  // A loop compiles much sooner than six calls.
  for (int index = 0; index < 6; index++) {
    float layer = float(index);
    float cells = index < 2 ? mix(97.0, 27.0, layer) : index < 4 ? mix(19.0, 47.0, layer - 2.0) : 230.0 * (layer - 3.0);
    float noise = tilingNoise(index < 2 ? ofYear : tile, vec2(cells, index < 4 ? 2.0 : 4.0), salt + layer).x;
    sum += 0.41 * (index == 1 ? 1.1 * clamp(3.0 * noise, -1.0, 1.0) : noise);
  }
  return sum;
}

vec4 texelAt(vec2 tile) {
  vec2 colors = vec2(0.0);
  for (int index = 0; index < 2; index++) colors[index] = colorAt(tile, float(31 + 6 * index));
  // A broad vein is a crowd of fine lines, so it weighs the fine octaves more.
  vec2 veins = vec2(0.0);
  for (int index = 0; index < 5; index++) {
    vec2 cells = floor(vec2(43.0, 2.0) * pow(vec2(2.0, 1.3), vec2(float(index))));
    veins += (vec2(0.48, 0.27) + vec2(-0.02, 0.07) * float(index)) * tilingNoise(tile, cells, float(51 + index)).x;
  }
  return vec4(0.5 + colors / TONE_RANGE, smoothstep(0.85, 1.7, veins.x), smoothstep(-1.07, 0.93, veins.y));
}
