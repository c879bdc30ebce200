// A knot is a branch, cut through. The stem's rings turn to meet it, and run on into its own (Larsson et al. 2022).
#include "growth.glsl"

// At most one branch grows in each such stretch of trunk: radians around it, and meters along.
const vec2 BRANCH_CELL = vec2(1.05, 0.3);
// The rise of a branch for each meter outward.
const float BRANCH_RISE = 0.35;
// A branch leaves the stem at a slant, so its cut is up to so much longer than wide, and leans by up to this slope.
const float KNOT_OVAL = 0.7;
const float KNOT_LEAN = 0.7;
// In its radii: how much older the wood is at its rim than far from it, and at its pith than at its rim.
const float KNOT_SWELL = 3.4;
const float KNOT_AGE = 3.0;
// The share of knots that are dead, and so have a dark outline.
const float DEAD_KNOTS = 0.3;
// The share of a pixel's size by which it spreads a knot, around the trunk and along it.
const vec2 KNOT_BLUR = vec2(0.3, 0.17);
// The pixel, in meters, that spreads half of a knot's resin out of its cell; and the mean of all resin, for each square
// meter of a knot's size.
const vec2 RESIN_LOST = vec2(0.1, 0.3);
const float MEAN_RESIN = 170.0;

// Turns one unit vector by the angle of another.
vec2 turned(vec2 first, vec2 second) {
  return vec2(first.x * second.x - first.y * second.y, first.x * second.y + first.y * second.x);
}

// `ragged` is a noise that frays the knot's outline.
Growth withBranch(Growth stem, Point point, float angle, float ragged) {
  float row = (stem.bark.y - BRANCH_RISE * stem.radius) / BRANCH_CELL.y;
  vec2 place = vec2(angle / BRANCH_CELL.x + 0.382 * floor(row), row);
  vec4 random = hashCell(floor(place), point.seed);
  if (random.w >= point.onPiece.knots.x) return stem;

  vec2 inCell = fract(place) - 0.5;
  vec4 traits = fract(61.0 * random) - 0.5;
  // A branch thickens as the stem does, only slower. Its pull must be gone by the edge of its cell.
  float thickness = min(point.onPiece.knots.y * mix(0.32, 0.75, random.z) * sqrt(stem.radius / 0.1), 0.2 * stem.radius);
  vec2 inside = 1.0 - smoothstep(0.15, 0.5, abs(inCell));
  float reach = inside.x * inside.y;
  vec2 fromAxis = (inCell - 0.3 * (random.xy - 0.5)) * BRANCH_CELL * vec2(stem.radius, 1.0) / thickness;
  fromAxis.y /= 1.0 + KNOT_OVAL * (0.5 + traits.y);
  fromAxis.x -= KNOT_LEAN * traits.z * fromAxis.y * inversesqrt(1.0 + 0.2 * fromAxis.y * fromAxis.y);
  float plain = max(length(fromAxis), 1e-3);
  vec2 bearing = fromAxis / plain;
  vec2 twice = turned(bearing, bearing);
  vec2 thrice = turned(twice, bearing);
  float lobes = nmIsLow ? 0.0 : 0.08 * dot(thrice, traits.xw) + 0.035 * dot(turned(thrice, twice), traits.zy);
  float away = plain * (1.0 + lobes + 0.025 * ragged);
  // Fibers part well before the knot and close well after it.
  vec2 inWake = fromAxis * (away / plain) * vec2(1.0, mix(1.0, 0.5, smoothstep(0.9, 4.0, away)));
  float wake = dot(inWake, inWake);
  // A large pixel spreads a knot, and thins it by as much.
  vec2 pixel = barkPixelOf(stem, point) / thickness;
  vec2 spread = sqrt(1.0 + KNOT_BLUR * KNOT_BLUR * pixel * pixel);
  float thinned = reach / (spread.x * spread.y);
  float blur = 0.025 + min(max(pixel.x, pixel.y), 0.7);

  Growth grown = stem;
  float isDead = step(traits.x + 0.5, DEAD_KNOTS);
  // A live knot grows into the stem below it, and is pinched by the stem above.
  float edge = blur + (1.0 - isDead) * (0.24 - 0.19 * bearing.y);
  grown.knot = thinned * (1.0 - smoothstep(1.0 - edge, 1.0 + edge, away));
  // A branch lays on more wood below than above, so its pith is off center.
  float fromPith = length(fromAxis * (away / plain) - vec2(0.5 * traits.w, 0.34) * max(1.0 - away, 0.0));
  float swell = reach * KNOT_SWELL / (1.0 + 0.55 * wake) + KNOT_AGE * (1.0 - sqrt(min(fromPith, 1.0))) * grown.knot;
  grown.radius = stem.radius - min(thickness, 0.15 * stem.radius) * swell;
  float parting = reach * thickness * fromAxis.x / max(wake, 1.0);
  grown.section = stem.section * grown.radius / stem.radius - parting * aroundOf(stem).xy;
  grown.dip += reach * vec2(0.22 * fromAxis.y, 0.3 * fromAxis.x * fromAxis.y / (1.0 + wake)) / (1.0 + wake);
  // The branch's own heart is darkest, and the stem has most resin under it.
  float heart = 0.16 + 0.26 * (1.0 - smoothstep(0.55 - blur, 0.7 + blur, fromPith));
  float halo = (0.55 - 0.2 * bearing.y * min(away, 1.0)) / (1.0 + 0.3 * dot(inWake / spread, inWake / spread));
  grown.resin = min((grown.knot * heart * (1.0 + 0.8 * traits.w) + thinned * halo) * (1.0 + 0.12 * ragged), 1.0);
  if (nmIsLow) return grown;

  float outline = bandCoverage(away - 1.0, mix(0.03 * bearing.y, 0.04 + 0.025 * twice.y, isDead), blur + 0.05);
  float cracks = away * (dot(twice, traits.zx) + 0.6 * dot(thrice, traits.wy) + 0.03 * ragged);
  float crack = bandCoverage(cracks, 0.02 * max(0.25 + 0.7 * isDead - fromPith, 0.0), 0.6 * blur);
  grown.split = thinned * max(max(outline, crack), 0.6 * bandCoverage(fromPith, 0.045, blur + 0.05));
  return grown;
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
