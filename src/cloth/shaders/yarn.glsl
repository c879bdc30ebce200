// One set of threads, the warp or the weft. Coordinates count threads: x across the set and y along it.
#include "../../surface/shaders/surface.glsl"
#include "../../surface/shaders/noise.glsl"

uniform sampler2D uYarnField;
// The share of its pitch that a yarn fills.
uniform float uCover;
uniform float uUnevenness;
uniform float uSlubs;
uniform float uTwist;
uniform float uFuzz;

// Yarns across the field's tile, and crossings along it.
const vec2 YARN_TILE = vec2(512.0, 768.0);
// The mean of the field's slubs.
const float MEAN_SLUB = 0.03;
// The slant of the fibers in a hard-twisted yarn.
const float HARD_TWIST = 0.62;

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
  float width;
  float stray;
};

Spin spinAt(Threads threads, vec2 start) {
  // Each yarn is one column of texels: read its middle, but blend across a pixel that spans two.
  float border = floor(threads.place.x + 0.5);
  float across = border + clamp((threads.place.x - border) / min(threads.pixel.x, 1.0), -0.5, 0.5);
  // Past the tile's last yarn the first comes again, from another point of its length.
  float along = threads.place.y + 293.0 * floor((threads.place.x + start.x) / YARN_TILE.x);
  vec2 tile = (vec2(across, along) + start) / YARN_TILE;
  vec4 texel = textureGrad(uYarnField, tile, threads.stepX / YARN_TILE, threads.stepY / YARN_TILE);
  vec3 varies = 6.0 * uUnevenness * (texel.xyz - 128.0 / 255.0);
  float slub = uSlubs * (texel.w - MEAN_SLUB);
  return Spin(1.0 + 0.13 * varies.x + 0.05 * varies.y + 0.38 * slub, uCover * (1.0 + 0.11 * varies.y + 0.45 * slub), 0.05 * varies.z);
}

// A yarn that is several pixels wide.
struct Yarn {
  float coverage;
  // Its lightness, about 1.
  float shade;
  // Across it and along it.
  vec2 slope;
};

// `lift` is 1 where it lies on top and -1 where it lies under; `climb` is the change of that per crossing.
Yarn yarnAt(Threads threads, Spin spin, float lift, float climb) {
  float index = floor(threads.place.x);
  // It spreads where it floats, and is pinched where it dives.
  float halfWidth = 0.5 * spin.width * (0.95 + 0.07 * lift);
  float offset = threads.place.x - index - 0.5 - spin.stray;
  float side = clamp(offset / halfWidth, -1.0, 1.0);
  float crown = sqrt(1.0 - 0.85 * side * side);

  // Fibers wind round the yarn, so they look steepest at its crown.
  float winding = offset * (1.0 + 0.35 * side * side) - HARD_TWIST * uTwist * threads.place.y;
  vec2 cells = vec2(1.15 * winding, 0.1 * threads.place.y + 0.25 * uTwist * offset) + index * vec2(3.37, 1.93);
  vec4 fibers = noiseAt(cells, 0.9 * (threads.pixel.x + HARD_TWIST * uTwist * threads.pixel.y));
  float roughed = 0.35 + 0.65 * max(uTwist, uFuzz);

  float edge = halfWidth + roughed * (0.022 * fibers.x + 0.022 * fibers.w);
  float coverage = bandCoverage(offset, edge, threads.pixel.x + 0.03 + 0.1 * uFuzz);
  float shade = (0.44 + 0.68 * crown) * (0.88 + 0.2 * lift) * (1.0 + roughed * (0.05 * fibers.x + 0.17 * fibers.w));
  vec2 slope = vec2(-0.55 * side / crown, 0.17 * climb) + 0.16 * roughed * fibers.y * vec2(1.0, -HARD_TWIST * uTwist);
  return Yarn(coverage, shade, slope);
}
