// A woven ground at any distance.
#include "pattern.glsl"
#include "weaveFar.glsl"

// The pixels, in threads, between which single yarns give way to their average.
const vec2 YARNS_LOST = vec2(0.25, 0.42);
// In a pixel of fewer threads than this, even a busy pattern needs no parts.
uniform float uNearThreads;

Yarns yarnsBetween(Yarns far, Yarns near, float detail) {
  return Yarns(
    mix(far.shares, near.shares, detail),
    mix(far.openness, near.openness, detail),
    mix(far.warpSlope, near.warpSlope, detail),
    mix(far.weftSlope, near.weftSlope, detail),
    mix(far.glint, near.glint, detail)
  );
}

// `starts` are the piece's corners of the yarn field, and `fray` is how far loose fibers move an outline.
// Where `isHidden`, something covers the threads, so that their differences need not be read.
Ground wovenAt(Threads even, Threads ends, vec4 starts, float fray, bool isBack, bool isHidden) {
  bool hasDetail = !nmIsLow && !isHidden;
  float detail = hasDetail ? resolved(max(ends.pixel.x, ends.pixel.y), YARNS_LOST.x, YARNS_LOST.y) : 0.0;
  Crossings crossings = crossingsAt(ends.place, isBack);
  vec2 between = crossings.place;
  Spin warp = evenSpin();
  Spin weft = evenSpin();
  Neighbors warps = Neighbors(warp, warp);
  Neighbors wefts = Neighbors(weft, weft);
  if (hasDetail && detail > 0.0) {
    warps = neighborsAt(ends, uUneven.x, starts.xy);
    wefts = neighborsAt(picksOf(ends), uUneven.y, starts.zw);
    crossings.place -= detail * vec2(borderOf(warps, uCover.x), borderOf(wefts, uCover.y));
    vec2 next = nextShares(crossings.place, ends.pixel + 0.5 * softness(ends));
    warp = spinBetween(warps.first, warps.second, next.x);
    weft = spinBetween(wefts.first, wefts.second, next.y);
  } else if (!isHidden) {
    warp = spinOver(ends, uUneven.x, starts.xy);
    weft = spinOver(picksOf(ends), uUneven.y, starts.zw);
  }

  // Parts know nothing of a yarn's own shape, so they give way once that shows.
  float fits = fitsParts(even);
  float isNear = max(smoothstep(0.15, 0.3, freedom),
    resolved(max(ends.pixel.x, ends.pixel.y) - uNearThreads, 0.0, 0.05));
  float inParts = fits * (1.0 - detail * isNear);
  Figure figure = Figure(vec4(0.0), 1.0, 0.0);
  if (!nmWithTabby && fits < 1.0) figure = figureAt(even, ends, isBack);
  // A float spreads over the yarn beside it, so the edge of a stripe is toothed.
  Crossings toothed = crossings;
  toothed.place -= 0.7 * detail * freedom * SPREADING * crimpDepth() * vec2(-1.0, 1.0) *
    risingAt(crossings, crossings.place);
  Orders orders = wovenOrders(toothed, even, ends, vec4(uCover, softness(ends)), figure.blurred);
  vec2 widths = uCover * vec2(orders.warp.a, orders.weft.a);
  vec4 coverage = coverageOf(widths, uUneven);
  Yarns yarns = Yarns(vec2(0.0), vec2(0.0), vec2(0.0), vec2(0.0), 0.0);
  vec2 swelling = coverage.zw * widths * vec2(warp.swell, weft.swell);
  if (detail < 1.0) yarns = weaveFar(crossings, figure, ends, coverage.xy + swelling);
  if (hasDetail && detail > 0.0)
    yarns = yarnsBetween(yarns, weaveNear(crossings, between, ends, warps, wefts, vec4(widths, coverage.xy), fray),
      detail);
  if (nmWithOrders && figure.blurred > 0.0) orders = figured(orders, figure, yarns.shares,
    coverage.x * coverage.y * (1.0 - seenThrough() * uChanges.x * uChanges.y));
  if (hasParts() && inParts > 0.0) {
    Pattern pattern = patternOver(even, coverage.xy, isBack);
    vec2 filled = pattern.shares + 0.5 * (1.0 - pattern.shares.x - pattern.shares.y) + 1e-5;
    orders.warp.rgb = mix(orders.warp.rgb, pattern.warp / filled.x, inParts);
    orders.weft.rgb = mix(orders.weft.rgb, pattern.weft / filled.y, inParts);
    // A thicker yarn shows more of itself, and hides more of what it lies on.
    vec2 grown = swelling / coverage.xy * pattern.shares -
      swelling.yx / coverage.yx * max(coverage.xy - pattern.shares, 0.0);
    yarns.shares = mix(yarns.shares, pattern.shares + grown, inParts);
  }

  // The set that is seldom on top lies deep among the floats of the other.
  vec2 meanShares = layered(crossings.mean, coverage.xy);
  float sunk = (2.0 * crossings.mean - 1.0) * (yarns.shares.x * meanShares.y - yarns.shares.y * meanShares.x);
  yarns.openness += 4.0 * DIVE_SHADE * freedom * crimpDepth() * sunk * meanShares;
  return Ground(yarns, meanShares, orders, warp, weft);
}

// The loose ends of a fringe, each of which is a strip of its own.
Ground fringeAt(Threads even, Threads ends, vec4 starts) {
  float side = (2.0 * fract(ends.place.x) - 1.0) * resolved(ends.pixel.x, 0.25, 0.5);
  vec3 fibers = windingAt(ends.place, side, HARD_TWIST * uTwist, uPitch.x, max(ends.pixel.x, ends.pixel.y));
  vec2 warpOnly = vec2(1.0, 0.0);
  float openness = 0.2 * fibers.x - FLANK_SHADE * side * side;
  Yarns yarns = Yarns(warpOnly, openness * warpOnly, 0.1 * fibers.yz - FLANK_SLOPE * side * warpOnly, vec2(0.0), 1.0);
  return Ground(yarns, warpOnly, ordersOver(even, ends), spinOver(ends, uUneven.x, starts.xy), evenSpin());
}
