// A soft rumpling, and over it a few sharp ridges such as folding leaves.
#include "dyes.glsl"

uniform float uCreases;

// In meters: the length of the shorter creases, and the rounding of a ridge.
const float CREASE_LENGTH = 0.09;
const float RIDGE_RADIUS = 0.0008;
// A crinkle's width, in deviations of the streaks; and how much more open one side of it lies.
const float CRINKLE_WIDTH = 0.5;
const float CRINKLE_TONE = 0.2;

// The slope of one crease to a cell.
vec2 ridgeAt(Point point, mat2 turn, float size, float waver) {
  vec2 place = turn * point.position.xy / size;
  vec4 random = hashCell(floor(place), point.seed + 20.0);
  vec2 fromMiddle = fract(place) - 0.5;
  vec2 across = normalize(random.xw - 0.50001);
  float offset = size * (dot(fromMiddle, across) + 0.3 * (random.y - 0.5)) + waver;
  float ridge = clamp(offset / (RIDGE_RADIUS + pixelSize(point)), -1.0, 1.0) /
    squared(1.0 + abs(offset) / (0.09 * size));
  return -0.3 * random.z * ridge * max(1.0 - 4.0 * dot(fromMiddle, fromMiddle), 0.0) * across * turn;
}

// Short folds down the warp, which washing leaves: from -1 on one side of each to 1 on the other.
float crinkleAt(Point point, Variation varies) {
  float offset = (varies.streak.y + 0.5 * varies.blotch.y + 0.15 * varies.wave.x) / CRINKLE_WIDTH;
  float showing = min(4.0 * uStreaks, 1.0) * uCreases *
    clamp(0.3 + 0.4 * varies.blotch.z + 0.25 * varies.wave.y, 0.0, 1.0);
  return showing * resolved(pixelSize(point) / STREAK_SIZE.x, 0.02, 0.08) * 3.0 *
    offset / squared(1.0 + offset * offset);
}

vec2 creasesAt(Point point, Variation varies, float crinkle) {
  float waver = 0.0012 * varies.blotch.x;
  vec2 ridges =
    ridgeAt(point, turnBy(0.3), CREASE_LENGTH, waver) + ridgeAt(point, turnBy(1.6), 1.9 * CREASE_LENGTH, waver);
  return uCreases * (ridges + 0.04 * varies.blotch.yz * turnBy(BLOTCH_TURN)) + 0.012 * uUnevenness * varies.wave.yz +
    vec2(0.1 * crinkle, 0.0);
}
