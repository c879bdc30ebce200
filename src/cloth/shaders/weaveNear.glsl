// The interlacing thread by thread, while a pixel resolves them. A pixel lies between two ends and two picks.
#include "ground.glsl"
#include "hairs.glsl"

// How often, per crossing, an end and a pick change sides.
uniform vec2 uChanges;
uniform float uLuster;

// How much less open a yarn is at its flanks, and where it dives; and its slope at each.
const float FLANK_SHADE = 0.62;
const float DIVE_SHADE = 0.2;
const float FLANK_SLOPE = 0.22;
const float DIVE_SLOPE = 0.1;
// How far a yarn leans away from the one that crosses over it, which shades it from light on that side.
const float SHADOW_SLOPE = 0.22;
// In threads: how far a twisted yarn swerves as it dives, and how far the end of a float is rounded.
const float SWERVE = 0.011;
const float FLOAT_ROUNDING = 0.3;
// How much wider a yarn lies on top than on average.
const float SPREADING = 0.1;
// Of what shows of a plain weave.
const float LIFT_VARIANCE = 0.2;
// The slant of the fibers in a hard-twisted yarn.
const float HARD_TWIST = 0.6;
// In meters: how far light spreads inside a yarn, which softens its edge.
const float GLOW_REACH = 0.00007;

// The width of a yarn's soft edge, in threads.
vec2 softness(Threads ends) {
  vec2 soft = GLOW_REACH * (0.5 + uFuzz) / uPitch + 0.06 + 0.12 * uFuzz + 0.12 * (1.0 - freedom);
  return min(min(soft, 0.45) * ends.density, 0.7);
}

// The same, as the pixel sees it.
vec2 blurOf(Threads ends) {
  vec2 soft = softness(ends);
  return sqrt(ends.pixel * ends.pixel + soft * soft);
}

// How far a crossing takes the color of those around it, which shows through the yarn and its fuzz.
float seenThrough() {
  return (0.3 + 0.7 * freedom) * (0.06 + 0.3 * uFuzz);
}

vec2 layered(float warpUp, vec2 coverage) {
  return coverage * (1.0 - coverage.yx * vec2(1.0 - warpUp, warpUp));
}

// The mean lift of what shows of each set, from -1 under to 1 on top.
vec2 meanLiftOf(float warpUp, vec2 coverage) {
  vec2 under = vec2(1.0 - warpUp, warpUp);
  // A yarn is deepest where another hides it, the more so the shorter its stay.
  vec2 diving = min(0.5 * uChanges / max(under, 0.01), 1.0);
  vec2 angle = 0.25 * TURN * coverage.yx;
  vec2 hidden = under * coverage.yx;
  return (1.0 - 2.0 * under + hidden * (1.0 - diving + diving * wavesAt(angle).xy / angle)) / (1.0 - hidden + 1e-4);
}

// The two yarns of a set that a pixel lies between.
struct Neighbors {
  Spin first;
  Spin second;
};

Neighbors neighborsAt(Threads threads, float uneven, vec2 start) {
  vec2 middle = vec2(floor(threads.place.x - 0.5) + 0.5, threads.place.y);
  return Neighbors(spinAt(middle, uneven, start), spinAt(middle + vec2(1.0, 0.0), uneven, start));
}

// How far the border between them lies from halfway.
float borderOf(Neighbors pair, float width) {
  float shift = 0.5 * (pair.first.stray + pair.second.stray) + 0.25 * width * (pair.first.swell - pair.second.swell);
  return clamp(shift, -0.25, 0.25);
}

// A set, as it is in the pixel.
struct Yarn {
  float coverage;
  // From -1 to 1 across it.
  float side;
  // From a third at its crown to below 0 at its flanks, with a mean of 0.
  float roundness;
  // 1 where it lies on top and -1 where it lies under, and the change of that per crossing.
  float lift;
  float climb;
  // The place on it, in threads: its middle is at 0.
  vec2 place;
};

// `between` is from 0 to 1 between their middles, across and along. `bits` is 1 where each is on top, at the
// crossing before and at the one after. `fray` holds how far loose fibers, and a dive, move it sideways.
Yarn yarnAt(Threads threads, Neighbors pair, float width, vec2 between, vec4 bits, float meanLift, vec2 fray,
  float blur) {
  vec2 arc = wavesAt(0.5 * TURN * between).yw;
  vec2 change = bits.zw - bits.xy;
  vec2 lift = bits.xy + bits.zw - 1.0 - change * arc.y;
  vec2 climb = 0.5 * TURN * change * arc.x;
  vec2 radius = 0.5 * width * max(1.0 + vec2(pair.first.swell, pair.second.swell) +
    SPREADING * freedom * crimpDepth() * (lift - meanLift), 0.35);
  vec2 stray = clamp(vec2(pair.first.stray, pair.second.stray), -0.7 * radius, 0.7 * radius);
  vec2 offset = between.x - vec2(0.0, 1.0) - stray - fray.y * climb + fray.x;

  // Where two overlap, each shows as far as the middle of the overlap. That is no matter on its far side.
  float overlap = max(radius.x + radius.y - offset.x + offset.y, 0.0);
  vec2 reach = radius - 0.5 * overlap;
  vec2 covered = clamp(0.5 + (reach - offset * vec2(1.0, -1.0)) / blur, vec2(0.0), min(2.0 * radius / blur, 1.0));
  float coverage = covered.x + covered.y;
  vec2 own = (covered + 1e-5) / (coverage + 2e-5);
  reach = mix(min(radius, 0.5), reach, min(2.5 * vec2(between.x, 1.0 - between.x), 1.0));
  // A blurred edge reaches farther. Allowing for that keeps the mean of the side's square at a third.
  vec2 side = clamp(offset * inversesqrt(reach * reach + 0.25 * blur * blur), -1.5, 1.5);
  float index = floor(threads.place.x - 0.5) + step(0.5, own.y);
  return Yarn(
    min(coverage, 1.0),
    dot(own, side),
    1.0 / 3.0 - dot(own, side * side),
    dot(own, lift),
    dot(own, climb),
    vec2(own.y < 0.5 ? offset.x : offset.y, threads.place.y + 37.3 * mod(index, 61.0))
  );
}

// The fibers of a yarn, which wind round it: their lightness, and their slope across and along it.
vec3 windingAt(vec2 place, float side, float slant, float pitch, float pixel) {
  float texels = sqrt(pitch) * 900.0;
  // They look steepest at its crown.
  float across = place.x * (1.0 + 0.35 * side * side) - slant * place.y;
  vec2 fibers = fibersAt(texels * vec2(place.y + slant * place.x, across + 0.37 * floor(place.y / 2300.0)),
    texels * pixel).xy;
  // A hard-twisted yarn is ridged by its plies.
  float turn = TURN * 1.7 * across + 0.9 * fibers.x + 2.0 * waveAt(1.3 * place.y);
  fibers += 2.2 * slant * slant * resolved(pixel, 0.08, 0.2) * wavesAt(vec2(turn)).xz;
  return vec3(fibers.x, fibers.y * vec2(1.0, -slant));
}

// `crossings.place` follows the borders between the yarns, and `between` does not.
Yarns weaveNear(Crossings crossings, vec2 between, Threads ends, Neighbors warps, Neighbors wefts, vec4 widths,
  float fray) {
  vec2 blur = blurOf(ends);
  vec2 next = nextShares(crossings.place, blur);
  vec4 up = nearestOf(crossings);
  vec2 meanLift = meanLiftOf(crossings.mean, widths.zw);
  float swerve = SWERVE * uTwist * crimpDepth();
  Yarn warp = yarnAt(ends, warps, widths.x, between, up.xzyw, meanLift.x, vec2(fray, swerve), blur.x);
  Yarn weft = yarnAt(picksOf(ends), wefts, widths.y, between.yx, 1.0 - up, meanLift.y, vec2(fray, -swerve), blur.y);

  // A float is longest along its crown. The one that lies across it is the shorter for that.
  vec2 sides = vec2(warp.side, weft.side);
  vec2 roundness = vec2(warp.roundness, weft.roundness);
  vec2 rising = risingAt(crossings, next);
  vec2 rounded = crossings.place + FLOAT_ROUNDING * freedom * vec2(-1.0, 1.0) * rising * roundness.yx + fray;
  vec2 over = nextShares(rounded, blur);
  float warpUp = mix(mix(up.x, up.y, over.y), mix(up.z, up.w, over.y), over.x);
  vec2 coverage = vec2(warp.coverage, weft.coverage);
  vec2 onTop = layered(warpUp, coverage);
  vec2 shares = layered(mix(warpUp, warpUpAround(crossings), seenThrough()), coverage);

  bool isWarp = shares.x > shares.y;
  vec3 fibers = windingAt(
    isWarp ? warp.place : weft.place,
    isWarp ? warp.side : weft.side,
    HARD_TWIST * (isWarp ? uTwist : -uTwist),
    max(uPitch.x, uPitch.y),
    max(ends.pixel.x, ends.pixel.y)
  );
  vec2 lifts = vec2(warp.lift, weft.lift);
  // A yarn is widest where it is highest.
  vec2 spread = SPREADING * freedom * crimpDepth() * LIFT_VARIANCE * uChanges;
  vec2 openness = crimpDepth() *
    (FLANK_SHADE * roundness + DIVE_SHADE * (0.15 + 0.85 * freedom) * (lifts - meanLift - spread));
  openness += (0.12 + 0.08 * max(max(uTwist, uFuzz), 1.5 * uLuster)) * fibers.x;

  vec2 across = -FLANK_SLOPE * sides * inversesqrt(max(1.0 - 0.7 * sides * sides, 0.3));
  vec2 along = DIVE_SLOPE * vec2(warp.climb, weft.climb);
  // The ground rises toward a yarn that lies over this one.
  along -= SHADOW_SLOPE * (0.5 - 0.5 * lifts) * wavesAt(TURN * between).yx;
  // Smooth filaments each catch the light for themselves.
  vec2 grooves = (0.1 + 0.16 * uLuster) * fibers.yz;
  vec2 warpSlope = crimpDepth() * vec2(across.x, along.x) + grooves;
  vec2 weftSlope = crimpDepth() * vec2(along.y, across.y) + grooves.yx;
  float glint = 0.73 * squared(1.0 + waveAt(TURN * (crossings.place.x + fray + 0.25))) *
    max(1.0 + 2.2 * weft.roundness, 0.0);
  return Yarns(shares, onTop * openness, shares.x * warpSlope, shares.y * weftSlope, glint);
}
