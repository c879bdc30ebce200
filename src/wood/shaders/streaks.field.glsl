// A cross-section through bundles of fibers: four independent noises about 0.5, xy fine and zw coarse.
#include "../../gpu/shaders/field.glsl"

vec4 texelAt(vec2 tile) {
  vec4 noises = vec4(0.0);
  // Two octaves to a channel. A loop compiles much sooner than eight calls.
  for (int index = 0; index < 8; index++) {
    float cells = (index < 4 ? 112.0 : 28.0) * float(1 + index % 2);
    noises[index / 2] += tilingNoise(tile, vec2(cells), float(21 + index)).x;
  }
  return 0.5 + noises / 10.0;
}
