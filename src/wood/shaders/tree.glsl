// Where a point of the timber was in the living tree. Every layer is looked up there, so all of them bend together.
#include "sawing.glsl"
#include "../../gpu/shaders/noise.glsl"

uniform float uFigure;

// The pith sways by three waves: their radians per meter, and their reach in meters.
const vec3 SWAY_RATES = vec3(2.9, 7.7, 19.3);
const vec3 SWAY_REACH = vec3(0.009, 0.0036, 0.0007);
// The trunk is not round. The size of a lump around and along it, and its height, in meters.
const vec2 LUMP_SIZE = vec2(0.05, 0.26);
// Only the roundest logs are peeled, and their lumps are so much broader.
const float PEELER_LUMPS = 2.8;
const float LUMP_HEIGHT = 0.0013;
// From the lowest to the highest of them in a pixel, in heights.
const float LUMP_SPREAD = 2.0;
const float FEATHER_HEIGHT = 0.00007;

// At most one branch grows in each such stretch of trunk: radians around it, and meters along.
const vec2 BRANCH_CELL = vec2(1.05, 0.3);
// The rise of a branch for each meter outward.
const float BRANCH_RISE = 0.35;
// How far from a branch the stem's rings turn to meet it: lower is farther (Larsson et al. 2022).
const float KNOT_BLEND = 2.6;
// The share of a pixel's size by which it spreads a knot, around the trunk and along it.
const vec2 KNOT_BLUR = vec2(0.3, 0.17);
// The pixel, in meters, that spreads half of a knot's resin out of its cell; and the mean of all resin, for each square
// meter of a knot's size.
const vec2 RESIN_LOST = vec2(0.1, 0.3);
const float MEAN_RESIN = 170.0;

struct Growth {
  // The radius, in a perfect trunk, of the same year's wood.
  float radius;
  // Which fiber this is: its place in a cross-section of that trunk.
  vec2 section;
  // Meters around the trunk, and along it.
  vec2 bark;
  // The direction away from the pith.
  vec3 outward;
  // Meters that the fiber runs outward for each meter along.
  float dip;
  // 1 in the wood of a branch, 0 in the stem's.
  float knot;
  // How much resin darkens a knot and the wood about it.
  float resin;
  // A knot's pith and its crack, and the outline of a dead one.
  float split;
  // A slow change of color through the trunk: mean 0, deviation 1.
  float blotch;
  // Meters over which the radius varies within the pixel, besides its slope.
  float blur;
};

// The pixel's size around the trunk and along it.
vec2 barkPixelOf(Growth growth, Point point) {
  vec3 around = vec3(growth.outward.y, -growth.outward.x, 0.0);
  return vec2(pixelAlong(point, around), pixelAlong(point, vec3(0.0, 0.0, 1.0)));
}

Growth withBranch(Growth stem, Point point, float angle, float pixel) {
  float row = (stem.bark.y - BRANCH_RISE * stem.radius) / BRANCH_CELL.y;
  vec2 place = vec2(angle / BRANCH_CELL.x + 0.382 * floor(row), row);
  vec4 random = hashCell(floor(place), point.seed);
  if (random.w >= point.onPiece.knots.x) return stem;

  vec2 inCell = fract(place) - 0.5;
  vec2 fromAxis = (inCell - 0.36 * (random.xy - 0.5)) * BRANCH_CELL * vec2(stem.radius, 0.8);
  // A branch thickens as the stem does, only slower. Its pull must be gone by the edge of its cell.
  float thickness = min(point.onPiece.knots.y * mix(0.3, 0.7, random.z) * sqrt(stem.radius / 0.1), 0.2 * stem.radius);
  vec2 inside = 1.0 - smoothstep(0.2, 0.5, abs(inCell));
  float reach = inside.x * inside.y;
  // At the low quality a knot is the same all round.
  float bearing = nmIsLow ? 0.0 : atan(fromAxis.y, fromAxis.x + 1e-9) + TURN * random.z;
  float wobble = 0.05 * sin(2.0 * bearing) + 0.035 * sin(3.0 * bearing + 9.0 * random.x) + 0.012 * sin(7.0 * bearing);
  if (!nmIsLow) thickness *= 1.0 + wobble;
  float away = max(length(fromAxis) / thickness, 1e-3);
  // Fibers part well before the knot and close well after it.
  vec2 inWake = fromAxis * vec2(1.0, mix(1.0, 0.45, smoothstep(1.0, 4.0, away))) / thickness;
  float wake = max(length(inWake), 1e-3);
  // A large pixel spreads a knot, and thins it by as much.
  vec2 blurs = KNOT_BLUR * barkPixelOf(stem, point) / thickness;
  vec2 spread = sqrt(1.0 + blurs * blurs);
  float thinned = reach / (spread.x * spread.y);

  Growth grown = stem;
  // A live knot merges with the stem on one side.
  float edge = 0.03 + 0.25 * max(sin(bearing), 0.0) + min(pixel / thickness, 0.7);
  grown.knot = thinned * (1.0 - smoothstep(1.0 - edge, 1.0 + edge, away));
  // A branch lays on more wood below than above, so its pith is off center.
  float fromPith = length(fromAxis / thickness - vec2(0.12, 0.3) * max(1.0 - away, 0.0));
  float pull = reach * pow(wake, -KNOT_BLEND);
  float swell = min(2.2 * thickness / stem.radius, 0.6) * (1.0 - pow(1.0 + pull, -1.0 / KNOT_BLEND));
  grown.radius = stem.radius * (1.0 - swell) - 2.6 * thickness * max(1.0 - fromPith, 0.0) * grown.knot;
  float parting = reach * fromAxis.x / max(wake * wake, 1.0);
  grown.section = stem.section * grown.radius / stem.radius - parting * vec2(stem.outward.y, -stem.outward.x);
  grown.dip += 0.16 * reach * fromAxis.y / thickness / (1.0 + wake * wake);
  grown.resin = min(
    grown.knot * (0.55 - 0.35 * fromPith) +
      (0.8 + 0.25 * sin(bearing) * min(away, 1.0)) * thinned / (1.0 + 0.45 * dot(inWake / spread, inWake / spread)),
    1.0
  );
  if (nmIsLow) return grown;

  float blur = 0.03 + min(pixel / thickness, 1.0);
  float dead = step(fract(random.x * 61.0), 0.4);
  float outline = dead * bandCoverage(away - 1.0, 0.05 - 0.04 * sin(bearing), blur + 0.05);
  float crack =
    bandCoverage(away * sin(bearing + 0.25 * sin(9.0 * away)), 0.03 * max(0.4 + 0.5 * dead - away, 0.0), blur);
  grown.split = thinned * max(max(outline, crack), 0.7 * bandCoverage(fromPith, 0.07, blur + 0.08));
  return grown;
}

Growth growthAt(Point point, vec4 piece) {
  float along = point.position.z + 4.0 * piece.x;
  vec3 phases = SWAY_RATES * along + TURN * piece.yzw;
  vec3 reach = SWAY_REACH * uFigure;
  vec2 section = point.position.xy + vec2(dot(reach, sin(1.31 * phases + 2.0)), dot(reach, sin(phases)));
  float radius = max(length(section), 1e-4);
  vec2 outward = section / radius;
  float angle = atan(outward.x, outward.y);
  vec2 bark = vec2(angle * point.onPiece.fromPith, along);

  float pixel = pixelSize(point);
  vec2 lumpSize = LUMP_SIZE * (nmWithPlywood ? PEELER_LUMPS : 1.0);
  vec2 lumpCells = bark / lumpSize + vec2(1.7, 2.3) * radius / LUMP_SIZE.y + NOISE_CELLS * piece.zw;
  vec3 toLumps = 1.0 / lumpSize.xxy;
  float lumpPixel = max(length(point.stepX * toLumps), length(point.stepY * toLumps));
  vec4 lump = noiseAt(lumpCells, 0.5 * lumpPixel);
  float lumpHeight = LUMP_HEIGHT * uFigure * min(radius / 0.06, 1.0);
  float trueRadius = max(radius + lumpHeight * lump.x + FEATHER_HEIGHT * lump.w, 1e-4);
  float dip = outward.y * dot(reach * SWAY_RATES, cos(phases)) + lumpHeight * NOISE_STEEPNESS * lump.z / lumpSize.y;

  // Fibers wander around the trunk too, which is what breaks a ray into flakes.
  float wander = 0.00025 * lump.y * uFigure;
  vec2 fiber = outward * trueRadius + wander * vec2(outward.y, -outward.x);
  float blotch = 0.8 * lump.x + 0.5 * lump.w;
  float blur = LUMP_SPREAD * lumpHeight * (1.0 - resolved(lumpPixel, 0.05, 1.0));
  // A saw cuts a chord, so the ends of a long pixel lie farther out than its middle.
  if (hasJoints() && !nmWithPlywood)
    blur += squared(pixelAlong(point, vec3(outward.y, -outward.x, 0.0))) / (6.0 * radius);
  Growth stem =
    Growth(trueRadius, fiber, bark + vec2(wander, 0.0), vec3(outward, 0.0), -dip, 0.0, 0.0, 0.0, blotch, blur);
  return withBranch(stem, point, angle, pixel);
}

// This piece's knots on a share of the pixel, and the mean of all knots on the rest.
Growth withFadedKnots(Growth growth, Point point, float share) {
  vec2 pixel = barkPixelOf(growth, point) / RESIN_LOST;
  // A knot shows only in the pixels that fall on its piece, so it needs more than its share of those.
  float weight = sqrt(share);
  float lost = 1.0 - weight / (1.0 + dot(pixel, pixel));
  vec2 knots = point.onPiece.knots;
  Growth faded = growth;
  faded.resin = weight * growth.resin + lost * knots.x * min(MEAN_RESIN * knots.y * knots.y, 0.2);
  faded.split *= share;
  faded.knot *= share;
  return faded;
}
