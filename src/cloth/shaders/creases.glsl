// A soft rumpling, and over it a few sharp ridges such as folding leaves.
#include "dyes.glsl"

uniform float uCreases;

// In meters: the length of the shorter creases, and the rounding of a ridge.
const float CREASE_LENGTH = 0.09;
const float RIDGE_RADIUS = 0.0008;

// The slope of one crease to a cell.
vec2 ridgeAt(Point point, mat2 turn, float size, float waver) {
  vec2 place = turn * point.position.xy / size;
  vec4 random = hashCell(floor(place), point.seed + 20.0);
  vec2 fromMiddle = fract(place) - 0.5;
  vec2 across = vec2(cos(TURN * random.x), sin(TURN * random.x));
  float offset = size * (dot(fromMiddle, across) + 0.3 * (random.y - 0.5)) + waver;
  float ridge = clamp(offset / (RIDGE_RADIUS + pixelSize(point)), -1.0, 1.0) * exp(-abs(offset) / (0.06 * size));
  return -0.3 * random.z * ridge * max(1.0 - 4.0 * dot(fromMiddle, fromMiddle), 0.0) * across * turn;
}

vec2 creasesAt(Point point, Variation varies) {
  float waver = 0.0012 * varies.blotch.x;
  vec2 ridges =
    ridgeAt(point, turnBy(0.3), CREASE_LENGTH, waver) + ridgeAt(point, turnBy(1.6), 1.9 * CREASE_LENGTH, waver);
  return uCreases * (ridges + 0.04 * varies.blotch.yz * turnBy(BLOTCH_TURN)) + 0.012 * uUnevenness * varies.wave.yz;
}
