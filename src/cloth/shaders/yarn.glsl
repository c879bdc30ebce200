// One set of threads, the warp or the weft. Coordinates count threads: x across the set and y along it.
#include "../../surface/shaders/flat.glsl"
#include "yarn.shared.glsl"

uniform sampler2D uYarnField;
uniform float uUnevenness;
uniform float uHeather;
uniform float uSlubs;
uniform float uCrepe;
uniform float uTwist;
// How far the yarns may differ in shape, from 0 to 1. In a busy pattern, a thread that bulged would change the color
// in a way that no larger pixel could follow.
uniform float uFreedom;
// The same for this pixel: in macro they are always free.
float freedom = 1.0;

// A pixel up to this many times as long as it is wide is read as a round one.
const float ROUND_ENOUGH = 1.5;
const float MOST_YARN_READS = 8.0;
// The mean of the field's knots.
const float MEAN_KNOT = 0.008;
// At an amount of 1: the deviation of a yarn's width, as a share of it, and of its place, in threads.
const float WIDTH_SPREAD = 0.14;
const float STRAY_SPREAD = 0.085;
const float KINK_SPREAD = 0.1;
// At an amount of 1: the deviation of a yarn's tone, and how much wider a slub and a knot are.
const float TONE_SPREAD = 0.3;
const float SLUB_WIDTH = 1.15;
const float KNOT_WIDTH = 0.5;
// The bulges between which a knot begins and is whole, and how much lighter it is.
const vec2 KNOT_BULGE = vec2(3.5, 7.0);
const float KNOT_TONE = 0.2;
// What a kink does to its tone.
const float KINK_TONE = 0.1;

struct Threads {
  vec2 place;
  vec2 stepX;
  vec2 stepY;
  // The pixel's reach across the set and along it.
  vec2 pixel;
  // The threads to a mean spacing here.
  vec2 density;
};

// What a spinner left in the yarn here.
struct Spin {
  // How much lighter it is, and how much wider, both about 0.
  float tone;
  float swell;
  float bulge;
  // How much warmer in hue.
  float warmth;
  // How far it lies from its place.
  float stray;
};

Spin evenSpin() {
  return Spin(0.0, 0.0, 1.0, 0.0, 0.0);
}

// `uneven` scales how much this set varies.
Spin spinOf(vec4 texel, float uneven) {
  vec2 varies = uneven * YARN_RANGE * (texel.xy - 128.0 / 255.0);
  float bulge = LARGEST_BULGE * texel.z;
  float slub = uneven * uSlubs * (texel.w * (1.0 + CROWDED) - CROWDED);
  float swell = WIDTH_SPREAD * uUnevenness * varies.y + SLUB_WIDTH * slub;
  return Spin(
    (0.35 + 0.65 * freedom) * (TONE_SPREAD * uHeather * varies.x + 0.1 * swell - 0.08 * slub) +
      KINK_TONE * uCrepe * (bulge - 1.0),
    freedom * swell,
    bulge,
    uHeather * (0.05 * varies.y),
    freedom * STRAY_SPREAD * uUnevenness * varies.x
  );
}

// Where a place in a set is in the field. `start` is the piece's own corner of it.
vec2 inYarnField(vec2 place, vec2 start) {
  // Past the tile's last yarn the first comes again, from another point of its length.
  float along = place.y + 293.0 * floor((place.x + start.x) / YARN_TILE.x);
  // And a yarn is drawn out unevenly, so that it does not meet itself one tile on.
  vec2 drawn = abs(fract(place.y / vec2(2580.0, 1090.0) + place.x / vec2(1950.0, -1450.0)) - 0.5);
  return (vec2(place.x, along + dot(vec2(330.0, 170.0), drawn)) + start) / YARN_TILE;
}

// Of the yarns under a pixel of any size.
Spin spinOver(Threads threads, float uneven, vec2 start) {
  // Each yarn is one column of texels: read its middle, but blend across a pixel that spans two.
  float border = floor(threads.place.x + 0.5);
  float across = border + clamp((threads.place.x - border) / min(threads.pixel.x, 1.0), -0.5, 0.5);
  vec2 tile = inYarnField(vec2(across, threads.place.y), start);
  // A mip level is softer than the pixel that it stands for.
  vec2 toTile = 0.9 / YARN_TILE;
  vec2 sides = vec2(length(threads.stepX * toTile * YARN_TEXELS), length(threads.stepY * toTile * YARN_TEXELS));
  float longer = max(sides.x, sides.y);
  float shorter = max(min(sides.x, sides.y), 1.0);
  if (nmIsLow) return spinOf(textureLod(uYarnField, tile, mipLevel(sqrt(longer * shorter))), uneven);
  // Round reads along a slanted pixel. One that is given its gradients costs more, and differs from driver to driver.
  float count = clamp(ceil(longer / shorter - ROUND_ENOUGH + 1.0), 1.0, MOST_YARN_READS);
  float share = 1.0 / count;
  vec2 apart = share * toTile * (sides.x > sides.y ? threads.stepX : threads.stepY);
  float level = mipLevel(share * longer);
  vec4 sum = vec4(0.0);
  for (int index = 0; true; index++) {
    sum += textureLod(uYarnField, tile + (float(index) + 0.5 - 0.5 * count) * apart, level);
    if (isLast(index, count)) break;
  }
  return spinOf(share * sum, uneven);
}

// Only a yarn that is several pixels wide shows its kinks.
Spin kinked(Spin spin, float detail) {
  float kink = detail * uCrepe * (log(spin.bulge + 0.03) / BULGE_SPREAD + 0.4);
  spin.stray += freedom * KINK_SPREAD * kink;
  spin.tone += KINK_TONE * (1.4 * kink - detail * uCrepe * (spin.bulge - 1.0));
  spin.warmth -= 0.1 * kink;
  // The largest bulges of a slubby yarn are knots.
  float knot = detail * uSlubs * (smoothstep(KNOT_BULGE.x, KNOT_BULGE.y, spin.bulge) - MEAN_KNOT);
  spin.swell += KNOT_WIDTH * freedom * knot;
  spin.tone += KNOT_TONE * knot;
  return spin;
}

// Of one such yarn, by its middle.
Spin spinAt(vec2 middle, float uneven, vec2 start) {
  return kinked(spinOf(textureLod(uYarnField, inYarnField(middle, start), 0.0), uneven), 1.0);
}

Spin spinBetween(Spin first, Spin second, float share) {
  vec4 mixed = mix(
    vec4(first.tone, first.swell, first.bulge, first.warmth),
    vec4(second.tone, second.swell, second.bulge, second.warmth),
    share
  );
  return Spin(mixed.x, mixed.y, mixed.z, mixed.w, 0.0);
}

// The mean share of its pitch that each set covers, and how fast that grows with the yarn's width. Yarns that would
// overlap in one place cannot make up for the gap that they leave in another.
vec4 coverageOf(vec2 width, vec2 uneven) {
  vec2 variance = uneven * uneven * uUnevenness * uUnevenness *
    (0.5 * WIDTH_SPREAD * WIDTH_SPREAD * width * width + 2.0 * STRAY_SPREAD * STRAY_SPREAD) +
    2.0 * squared(KINK_SPREAD * uCrepe);
  vec2 gap = 1.0 - width;
  vec2 blurred = sqrt(gap * gap + 0.5 * freedom * freedom * variance + 1e-6);
  return vec4(1.0 - 0.5 * (gap + blurred), 0.5 + 0.5 * gap / blurred);
}
