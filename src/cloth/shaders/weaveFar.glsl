// The shapes of weaveNear.glsl as their mean and their first harmonic, which a pixel averages in closed form.
#include "figure.glsl"
#include "weaveNear.glsl"

// The ends and the picks from one wale to the next, and which way the wales run, from -1 to 1.
uniform vec2 uWale;
uniform float uLean;

// A wale that no pixel spans, in threads: the figure, and not a closed form, averages the weave.
const float NO_WALE = 10000.0;

// The share of the warp on top in a pixel, and how fast the weft and the warp climb there.
vec3 floatsOver(Crossings crossings, Threads ends) {
  vec2 pixel = ends.pixel;
  // Whole wales cancel, so a pixel wider than one sees only what is left over, inverted and weakened.
  vec2 wale = nmWithPattern ? vec2(NO_WALE) : uWale;
  vec2 isWider = step(wale, pixel);
  vec2 span = clamp(mix(spanOf(pixel), min(pixel - wale, 2.0 * wale - pixel), isWider), 0.05, 3.0);
  vec2 gain = mix(1.0 - smoothstep(0.75 * wale, wale, pixel), -span / pixel, isWider) * step(pixel, 2.0 * wale);
  vec4 endWeights = weightsOver(crossings.place.x, span.x);
  vec4 pickWeights = weightsOver(crossings.place.y, span.y);
  // A pixel that slants along the wales blurs them less than its upright box would, and across them more.
  float slant = uLean * (ends.stepX.x * ends.stepX.y + ends.stepY.x * ends.stepY.y) / (wale.x * wale.y);
  float detail = gain.x * gain.y * (nmWithTabby ? 1.0 : exp(clamp(-2.7 * slant, -1.5, 0.3)));
  float sharp = warpUpOver(crossings, endWeights, pickWeights);
  float warpUp = mix(crossings.mean, mix(sharp, warpUpAround(crossings), seenThrough()), detail);
  vec2 wider = min(span + 0.3, 2.0);
  vec4 endChange = weightsOver(crossings.place.x + 0.3, wider.x) - weightsOver(crossings.place.x - 0.3, wider.x);
  vec4 pickChange = weightsOver(crossings.place.y + 0.3, wider.y) - weightsOver(crossings.place.y - 0.3, wider.y);
  vec2 climb = vec2(-warpUpOver(crossings, endChange, pickWeights), warpUpOver(crossings, endWeights, pickChange));

  return vec3(warpUp, detail * climb * resolved(max(pixel.x, pixel.y), 1.5, 2.6));
}

// The climb alone, from the four nearest crossings.
vec2 floatsClimb(Crossings crossings, vec2 pixel) {
  vec2 place = crossings.place;
  vec2 rising = vec2(-1.0, 1.0) * risingAt(crossings, place);
  return 3.0 * rising * place * (1.0 - place) * resolved(max(pixel.x, pixel.y), 0.5, 1.5);
}

// `width` is the share of its pitch that each set covers here.
Yarns weaveFar(Crossings crossings, Figure figure, Threads ends, vec2 width) {
  vec2 pixel = ends.pixel;
  vec3 floats = hasParts() ? vec3(crossings.mean, floatsClimb(crossings, pixel)) : floatsOver(crossings, ends);
  float warpUp = mix(floats.x, crossings.mean + figure.side * figure.texel.w, figure.blurred);
  // The threads themselves fade before they can beat against the pixels.
  vec2 blur = 0.5 * TURN * blurOf(ends);
  vec2 sinc = wavesAt(blur).xy / blur * (1.0 - smoothstep(vec2(1.5), vec2(2.0), pixel));
  vec4 threads = wavesAt(TURN * ends.place);
  vec2 gaps = sinc * threads.zw;
  vec2 flanks = sinc * threads.xy;
  // The harmonic of a thin yarn overshoots, and would cover less than nothing.
  vec2 coverage = width - min(0.637 * wavesAt(0.5 * TURN * width).xy, 1.2 * width) * gaps;
  vec2 shares = layered(warpUp, coverage);

  vec2 diving = min(0.5 * uChanges / max(vec2(crossings.mean, 1.0 - crossings.mean), 0.01), 1.0);
  vec2 rounded = 0.405 * FLANK_SHADE * width * width * gaps + 0.42 * DIVE_SHADE * freedom * diving * gaps.yx;
  vec2 across = 1.1 * FLANK_SLOPE * flanks;
  vec2 along = 3.3 * DIVE_SLOPE * floats.yz;
  return Yarns(
    shares,
    -crimpDepth() * layered(warpUp, width) * rounded,
    crimpDepth() * shares.x * vec2(across.x, along.y),
    crimpDepth() * shares.y * vec2(along.x, across.y),
    1.0
  );
}
