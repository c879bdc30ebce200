// One set of threads, the warp or the weft. Coordinates count threads: x across the set and y along it.
#include "../../surface/shaders/flat.glsl"
#include "../../gpu/shaders/noise.glsl"

uniform sampler2D uYarnField;
uniform float uUnevenness;
uniform float uHeather;
uniform float uSlubs;
uniform float uTwist;
uniform float uFuzz;

// Yarns across the field's tile, and crossings along it; and its texels.
const vec2 YARN_TILE = vec2(256.0, 768.0);
const vec2 YARN_TEXELS = vec2(256.0, 512.0);
// A pixel up to this many times as long as it is wide is read as a round one.
const float ROUND_ENOUGH = 1.5;
// The mean of the field's slubs.
const float MEAN_SLUB = 0.03;
// The slant of the fibers in a hard-twisted yarn.
const float HARD_TWIST = 0.7;
// How much darker a yarn is at its flanks, and where it dives; and its slope at each.
const float FLANK_SHADE = 0.8;
const float DIVE_SHADE = 0.36;
const float FLANK_SLOPE = 0.5;
const float DIVE_SLOPE = 0.16;

struct Threads {
  vec2 place;
  vec2 stepX;
  vec2 stepY;
  // The pixel's reach across the set and along it.
  vec2 pixel;
};

// What a spinner left in the yarn here.
struct Spin {
  float tone;
  // The share of its pitch that it fills.
  float width;
  float stray;
};

vec4 yarnFieldAt(vec2 place, Threads threads) {
  vec2 tile = place / YARN_TILE;
  // A mip level is softer than the pixel that it stands for.
  vec2 toTile = 0.9 / YARN_TILE;
  vec2 sides = vec2(length(threads.stepX * toTile * YARN_TEXELS), length(threads.stepY * toTile * YARN_TEXELS));
  float longer = max(sides.x, sides.y);
  float shorter = max(min(sides.x, sides.y), 1.0);
  // An anisotropic read is dear, and a pixel that is about round, or inside one texel, needs none.
  if (!nmIsLow && longer > ROUND_ENOUGH * shorter)
    return textureGrad(uYarnField, tile, threads.stepX * toTile, threads.stepY * toTile);
  return textureLod(uYarnField, tile, mipLevel(nmIsLow ? sqrt(longer * shorter) : longer));
}

// `pinched` scales how much its width varies.
Spin spinAt(Threads threads, float cover, float pinched, vec2 start) {
  // Each yarn is one column of texels: read its middle, but blend across a pixel that spans two.
  float border = floor(threads.place.x + 0.5);
  float across = border + clamp((threads.place.x - border) / min(threads.pixel.x, 1.0), -0.5, 0.5);
  // Past the tile's last yarn the first comes again, from another point of its length.
  float along = threads.place.y + 293.0 * floor((threads.place.x + start.x) / YARN_TILE.x);
  // And a yarn is drawn out unevenly, so that it does not meet itself one tile on.
  along += dot(vec2(90.0, 45.0), sin(threads.place.y / vec2(410.0, 173.0) + threads.place.x / vec2(310.0, -230.0)));
  vec4 texel = yarnFieldAt(vec2(across, along) + start, threads);
  vec3 varies = 6.0 * (texel.xyz - 128.0 / 255.0);
  float slub = uSlubs * (texel.w - MEAN_SLUB);
  float tone = max(1.0 + 0.3 * uHeather * varies.x + 0.04 * uUnevenness * varies.y + 0.3 * slub, 0.1);
  return Spin(tone, cover * (1.0 + max(0.11 * pinched * uUnevenness * varies.y, -0.7) + 0.45 * slub), 0.05 * uUnevenness * varies.z);
}

// A yarn that is several pixels wide.
struct Yarn {
  float coverage;
  // Its lightness, about 1 on a float.
  float shade;
  // Across it and along it.
  vec2 slope;
};

// `lift` is 1 where it lies on top and -1 where it lies under; `climb` is the change of that per crossing.
Yarn yarnAt(Threads threads, Spin spin, float lift, float climb) {
  float index = floor(threads.place.x);
  // It spreads where it floats, and is pinched where it dives.
  float halfWidth = 0.5 * spin.width * (0.92 + 0.1 * lift);
  float offset = threads.place.x - index - 0.5 - spin.stray - 0.035 * uTwist * climb;
  float side = clamp(offset / (min(halfWidth, 0.55) + 0.19 * threads.pixel.x), -1.0, 1.0);
  float crown = sqrt(1.0 - 0.85 * side * side);

  // Fibers wind round the yarn, so they look steepest at its crown.
  float winding = offset * (1.0 + 0.35 * side * side) - HARD_TWIST * uTwist * threads.place.y;
  winding += 0.05 * uFuzz * sin(2.3 * threads.place.y + 7.0 * offset + index);
  vec2 cells = vec2(2.3 * winding, 0.3 * threads.place.y + 0.3 * uTwist * offset) + index * vec2(3.37, 1.93);
  vec4 fibers = noiseAt(cells, 1.3 * (threads.pixel.x + HARD_TWIST * uTwist * threads.pixel.y));
  float roughed = 0.55 + 0.45 * max(uTwist, uFuzz);

  // A slubby yarn is spun from coarse bundles, which stand out from its edge and differ in tone.
  float edge = halfWidth + roughed * ((0.01 + 0.03 * uSlubs) * fibers.x + 0.035 * fibers.w);
  // The neighbor is taken to be as wide, so that a pixel on the border between two counts both.
  float blur = threads.pixel.x + 0.03 + 0.08 * uFuzz;
  float coverage = min(bandCoverage(offset, edge, blur) + bandCoverage(1.0 - abs(offset), edge, blur), 1.0);
  // 0.83 is the mean of the crown.
  float shade = (1.0 + FLANK_SHADE * (crown - 0.83)) * (1.0 + DIVE_SHADE * (lift - 1.0));
  shade *= max(1.0 + roughed * (0.27 * fibers.w + 0.14 * fibers.y + 0.1 * uSlubs * fibers.x), 0.1);
  vec2 slope =
    vec2(-FLANK_SLOPE * side / crown, DIVE_SLOPE * climb) + 0.11 * roughed * fibers.y * vec2(1.0, -HARD_TWIST * uTwist);
  return Yarn(coverage, shade, slope);
}
