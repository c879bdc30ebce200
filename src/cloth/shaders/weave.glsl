// The interlacing: thread by thread while a pixel resolves them, and beyond that as its average over the pixel.
#include "figure.glsl"

// How often, per crossing, an end and a pick change sides.
uniform vec2 uCrimp;
// The ends and the picks from one wale to the next, and which way the wales run, from -1 to 1.
uniform vec2 uWale;
uniform float uLean;

struct Weave {
  // The shares of the pixel that show the warp and the weft. The rest is gaps.
  vec2 shares;
  // The same, times the shade that each lies in.
  vec2 lit;
  // The slope of each set, times its share.
  vec2 warpSlope;
  vec2 weftSlope;
  // The weft's `lit`, over a whole repeat.
  float evenWeft;
};

// The lift and the climb of a yarn that runs on to a neighboring crossing, `away` from the middle of this one.
vec2 crimp(float lift, float nextLift, float away) {
  float change = 0.5 * (lift - nextLift);
  float angle = 0.5 * TURN * away;
  return vec2(lift - change + change * cos(angle), -0.5 * TURN * change * sin(angle));
}

vec2 layered(float warpUp, vec2 coverage) {
  return coverage * (1.0 - coverage.yx * vec2(1.0 - warpUp, warpUp));
}

Weave weaveNear(Crossings crossings, Threads ends, Threads picks, Spin warpSpin, Spin weftSpin) {
  vec2 own = step(0.5, crossings.place);
  vec2 away = crossings.place - own;
  vec4 end = vec4(0.0, 1.0 - own.x, own.x, 0.0);
  vec4 pick = vec4(0.0, 1.0 - own.y, own.y, 0.0);
  float lift = 2.0 * warpUpOver(crossings, end, pick) - 1.0;
  vec2 warpCrimp = crimp(lift, 2.0 * warpUpOver(crossings, end, pick.wzyx) - 1.0, away.y);
  vec2 weftCrimp = crimp(-lift, 1.0 - 2.0 * warpUpOver(crossings, end.wzyx, pick), away.x);
  Yarn warp = yarnAt(ends, warpSpin, warpCrimp.x, warpCrimp.y);
  Yarn weft = yarnAt(picks, weftSpin, weftCrimp.x, weftCrimp.y);

  vec2 pixel = ends.pixel + 0.01;
  float warpUp =
    warpUpOver(crossings, weightsOver(crossings.place.x, pixel.x), weightsOver(crossings.place.y, pixel.y));
  vec2 shares = layered(warpUp, vec2(warp.coverage, weft.coverage));
  return Weave(shares, shares * vec2(warp.shade, weft.shade), shares.x * warp.slope, shares.y * weft.slope.yx, 0.0);
}

// The same shapes, as their mean and their first harmonic, which a pixel averages in closed form.
Weave weaveFar(Crossings crossings, Figure figure, Threads ends, Spin warpSpin, Spin weftSpin) {
  vec2 pixel = ends.pixel;
  // Whole wales cancel, so a pixel wider than one sees only what is left over, inverted and weakened.
  vec2 wale = uWale;
  vec2 isWider = step(wale, pixel);
  vec2 span = clamp(mix(spanOf(pixel), min(pixel - wale, 2.0 * wale - pixel), isWider), 0.05, 3.0);
  vec2 gain = mix(1.0 - smoothstep(0.75 * wale, wale, pixel), -span / pixel, isWider) * step(pixel, 2.0 * wale);
  vec4 endWeights = weightsOver(crossings.place.x, span.x);
  vec4 pickWeights = weightsOver(crossings.place.y, span.y);
  // A pixel that slants along the wales blurs them less than its upright box would, and across them more.
  float slant = uLean * (ends.stepX.x * ends.stepX.y + ends.stepY.x * ends.stepY.y) / (wale.x * wale.y);
  float detail = gain.x * gain.y * exp(clamp(-2.7 * slant, -1.5, 0.3));
  float warpUp = mix(crossings.mean, warpUpOver(crossings, endWeights, pickWeights), detail);
  warpUp = mix(warpUp, crossings.mean + figure.excess.w, figure.blurred);
  vec2 wider = min(span + 0.3, 2.0);
  vec4 endChange = weightsOver(crossings.place.x + 0.3, wider.x) - weightsOver(crossings.place.x - 0.3, wider.x);
  vec4 pickChange = weightsOver(crossings.place.y + 0.3, wider.y) - weightsOver(crossings.place.y - 0.3, wider.y);
  vec2 climb = vec2(-warpUpOver(crossings, endChange, pickWeights), warpUpOver(crossings, endWeights, pickChange));

  vec2 sinc = sin(0.5 * TURN * pixel) / (0.5 * TURN * pixel) * (1.0 - smoothstep(1.3, 1.9, pixel));
  vec2 gaps = sinc * cos(TURN * ends.place);
  vec2 flanks = sinc * sin(TURN * ends.place);

  vec2 onTop = vec2(crossings.mean, 1.0 - crossings.mean);
  // The share of each set's floats that is spent diving, and so how high the yarn that shows lies.
  vec2 diving = min(0.5 * uCrimp / max(onTop, 0.01), 1.0);
  vec2 topLift = 1.0 - 0.363 * diving;
  vec2 width = vec2(warpSpin.width, weftSpin.width) * (0.92 + 0.1 * topLift);
  // A yarn wider than its pitch is cut off by its neighbors.
  width = min(min(width, 0.6 * width + 0.365), 0.99);
  // The harmonic of a thin yarn overshoots, and would cover less than nothing.
  vec2 coverage = width - min(0.637 * sin(0.5 * TURN * width), 1.2 * width) * gaps;
  vec2 shares = layered(warpUp, coverage);
  vec2 underLift = mix(vec2(-1.0), -0.8 * (1.0 - width.yx), min(0.5 * uCrimp / max(onTop.yx, 0.01), 1.0));
  vec2 tops = vec2(warpUp, 1.0 - warpUp) * coverage;
  vec2 lit = shares + DIVE_SHADE * (tops * (topLift - 1.0) + (shares - tops) * (underLift - 1.0));
  lit -= layered(warpUp, width) * (0.42 * DIVE_SHADE * diving * gaps.yx + 0.17 * FLANK_SHADE * width * width * gaps);

  vec2 across = 1.1 * FLANK_SLOPE * flanks;
  vec2 along = 3.3 * DIVE_SLOPE * detail * climb * resolved(max(pixel.x, pixel.y), 1.5, 2.6);
  float under = crossings.mean * (1.0 - width.x) * (1.0 + DIVE_SHADE * (underLift.y - 1.0));
  float evenWeft = width.y * (onTop.y * (1.0 + DIVE_SHADE * (topLift.y - 1.0)) + under);
  return Weave(shares, lit, shares.x * vec2(across.x, along.y), shares.y * vec2(along.x, across.y), evenWeft);
}
