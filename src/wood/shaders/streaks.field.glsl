// A cross-section through bundles of fibers: four independent noises about 0.5, xy fine and zw coarse.
#include "../../surface/shaders/field.glsl"

float twoOctaves(vec2 tile, float cells, float salt) {
  return tilingNoise(tile, vec2(cells), salt).x + tilingNoise(tile, vec2(2.0 * cells), salt + 1.0).x;
}

vec4 texelAt(vec2 tile) {
  return 0.5 +
    vec4(
      twoOctaves(tile, 112.0, 21.0),
      twoOctaves(tile, 112.0, 23.0),
      twoOctaves(tile, 28.0, 25.0),
      twoOctaves(tile, 28.0, 27.0)
    ) /
    10.0;
}
