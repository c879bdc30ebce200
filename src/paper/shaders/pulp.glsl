// What a sheet is made of, layer by layer.
#include "../../gpu/shaders/noise.glsl"
#include "../../surface/shaders/strands.glsl"
#include "../../surface/shaders/fibers.glsl"

bool nmWithBuriedFibers = false;

// See napField.ts. Its channels are the tone of the fibers on top, their slope, and how open they lie.
uniform sampler2D uNapField;
uniform float uNap;
uniform float uNapSize;
uniform float uGrain;
uniform float uMottling;
// How far the fibers differ in hue.
uniform float uHues;
uniform float uFormation;
uniform float uFiberLayers;
uniform float uFiberLength;
// How the two kinds of long fiber differ from the sheet in color.
uniform vec3 uFiberShift;
uniform vec3 uAccentShift;
uniform float uFlecks;
uniform float uTooth;
uniform float uToothSize;
uniform float uCockle;
uniform float uLaidLines;
uniform float uChainLines;
// Meters between laid lines, and between chain lines.
uniform vec2 uMold;

// Sizes in meters: a cloud of the formation, a wave of the cockle, a fleck's cell, and half a laid line.
const float CLOUD_SIZE = 0.014;
const float COCKLE_SIZE = 0.11;
const float FLECK_CELL = 0.009;
const float LAID_RADIUS = 0.00016;
const vec3 BARK_TINT = vec3(0.34, 0.24, 0.15);
// The nap's field, and how many of its texels a floc spans.
const float NAP_TEXELS = 512.0;
const float FLOC_TEXELS = 16.0;
// The scale of its second layer.
const float COARSE_NAP = 0.47;
// For its fine layer and its coarse one: the contrast of the fibers and of the hollows, the slope, and the weight.
const vec2 FIBER_CONTRAST = vec2(0.4, 0.12);
const vec2 HOLLOW_CONTRAST = vec2(0.2, 0.06);
const vec2 NAP_SLOPE = vec2(0.25, 0.1);
const vec2 NAP_WEIGHT = vec2(0.1, 0.08);
// Past this many layers of long fibers, more lie buried; and how much of their color shows for each further layer.
const float CROWDED_LAYERS = 4.0;
const float BURIED = 0.003;
// The texels of the nap that stand for the length of a buried fiber.
const float BURIED_TEXELS = 22.0;
// The mean coverage of a layer of long fibers, for each of their width over their length.
const float STRAND_COVERAGE = 0.42;

struct Pulp {
  // The local grammage, in doublings from the mean. Reflection and transmission both follow it.
  float weight;
  // Lighter or darker, about 0: light that bounces among the fibers makes the darker places the richer.
  float tone;
  // How much warmer and how much greener it is, which changes apart from that.
  vec2 hue;
  // What a stain leaves of the color, and what foreign fibers add to it.
  vec3 tint;
  vec3 shift;
  vec2 slope;
  // How much a fiber lies on top here, for ink to run along: mean 0.
  float fiber;
  // Noises for whatever marks the sheet later: the size of the tooth, and of a cloud.
  vec4 tooth;
  vec4 cloud;
};

vec4 napAt(vec2 tile, float pixel) {
  float level = mipLevel(0.7 * NAP_TEXELS * pixel);
  // Two levels are blended only near halfway between them, so that most pixels read one.
  return fiberTexel(textureLod(uNapField, tile, floor(level) + clamp(2.0 * fract(level) - 0.5, 0.0, 1.0)));
}

// Two mats at unrelated scales, so that neither's tile shows.
void addNap(inout Pulp pulp, Point point, vec2 wander) {
  float detail = resolved(pixelSize(point) / uNapSize, 1.5, 3.0);
  if (nmIsLow || detail == 0.0) return;
  float perMeter = FLOC_TEXELS / (NAP_TEXELS * uNapSize);
  float stretch = 1.0 + uGrain;
  vec2 stretches = vec2(1.0 / stretch, stretch);
  vec2 tile = perMeter * stretches * (point.position.xy + wander);
  vec2 sides = vec2(length(stretches * point.stepX.xy), length(stretches * point.stepY.xy));
  float pixel = perMeter * sqrt(sides.x * sides.y);
  vec4 fine = detail * napAt(turnBy(0.2) * tile, pixel);
  vec4 coarse = detail * napAt(turnBy(-0.25) * tile * COARSE_NAP, COARSE_NAP * pixel + 2.0 / NAP_TEXELS);
  vec2 openness = vec2(fine.w, coarse.w);
  // It lies rougher in some places than in others.
  float roughed = clamp(1.0 + 0.13 * pulp.cloud.y, 0.3, 2.0);
  pulp.tone += uMottling * dot(FIBER_CONTRAST, vec2(fine.x + 0.25 * fine.w, coarse.x)) +
    uNap * uNap * dot(HOLLOW_CONTRAST, openness);
  pulp.hue += uHues * vec2(0.8 * coarse.x - 0.8 * coarse.w - (0.3 + 1.5 * uNap) * fine.w + 0.7 * fine.y,
    1.6 * coarse.y + 1.2 * fine.x);
  pulp.weight += dot(NAP_WEIGHT, openness);
  pulp.fiber = 0.25 * fine.w + 0.1 * coarse.w;
  pulp.slope += uNap * roughed * stretches *
    (NAP_SLOPE.x * fine.yz * turnBy(0.2) + NAP_SLOPE.y * coarse.yz * turnBy(-0.25));
}

// Bundles that the beater left whole, and fibers of other colors.
void addLongFibers(inout Pulp pulp, Point point) {
  float detail = resolved(pixelSize(point) / uFiberLength, 0.1, 0.3);
  // A layer that is all but empty is not worth its time.
  float layers = detail > 0.0 ? ceil(uFiberLayers - 0.02) : 0.0;
  // The first layers hold the longest, which are the last to be lost with distance.
  if (nmIsLow) layers = min(layers, 2.0);
  // Each dives under the nap and comes up again.
  float bare = clamp(1.0 + 0.15 * pulp.cloud.z - 0.6 * pulp.fiber, 0.0, 2.0);
  vec2 kink = CLOUD_SIZE * (0.012 * pulp.cloud.yz + 0.03 * pulp.cloud.x) + 0.00005 * pulp.fiber;
  if (nmWithBuriedFibers) {
    float perMeter = BURIED_TEXELS / (NAP_TEXELS * uFiberLength);
    vec2 stretches = vec2(1.0 / (1.0 + 2.0 * uGrain), 1.0 + uGrain);
    vec4 buried = napAt(perMeter * stretches * (point.position.xy + kink) + 0.37 * point.seed,
      perMeter * pixelSize(point));
    pulp.shift += BURIED * (uFiberLayers - CROWDED_LAYERS) *
      (uFiberShift * (buried.x - 0.6 * buried.w) + uAccentShift * buried.w);
  }
  if (layers < 1.0) return;
  float clear = 1.0;
  mat2 turn = turnBy(0.3);
  for (int layer = 0; true; layer++) {
    float index = float(layer);
    float size = uFiberLength * (0.85 + 1.15 / (1.0 + 0.6 * index));
    Strands kind = Strands(
      size, 0.00004 + 0.004 * size, min(uFiberLayers - index, 1.0), 1.0 / (1.0 + 12.0 * uGrain), 0.00002 + 0.007 * size
    );
    Strand strand = strandAt(point, kind, turn, kink / size, index);
    turn = turn * turnBy(0.83);
    float coverage = clear * min(detail * bare * strand.coverage, 1.0);
    clear -= coverage;
    // Taking away their mean keeps the sheet's color.
    float mean = detail * STRAND_COVERAGE * kind.share * kind.width / size;
    pulp.shift += coverage * mix(uFiberShift, uAccentShift, smoothstep(0.5, 0.7, strand.tone)) -
      mean * mix(uFiberShift, uAccentShift, 0.4);
    pulp.weight += 1.6 * (detail * strand.coverage - mean);
    pulp.fiber += coverage;
    pulp.slope += 0.4 * detail * strand.slope;
    if (isLast(layer, layers)) break;
  }
}

// A round speck with a ragged edge, in a share of the cells: its coverage. Most are far smaller than `largest`.
float speckAt(Point point, float cell, float share, float largest, float softness, float ragged) {
  float pixel = pixelSize(point);
  vec2 place = turnBy(0.7) * point.position.xy / cell;
  vec4 random = hashCell(floor(place), point.seed + 9.0);
  vec4 more = fract(random * 61.0);
  vec4 lie = wavesAt(vec2(TURN * random.z));
  vec2 offset = cell * (mat2(lie.z, lie.x, -lie.x, lie.z) * (fract(place) - mix(vec2(0.2), vec2(0.8), random.xy)));
  float radius = largest * mix(0.18, 1.0, more.x * squared(more.x * more.x)) * max(1.0 + 0.22 * ragged, 0.1);
  float away = length(offset * vec2(mix(0.4 + 0.4 * softness, 1.0, more.y), 1.0));
  // A speck smaller than the pixel spreads over it, and pales to match.
  float spread = max(radius, 0.55 * pixel);
  float coverage = clamp((spread - away) / (pixel + (0.4 + 1.6 * softness) * radius) + 0.5, 0.0, 1.0) * radius *
    radius / (spread * spread);
  return coverage * mix(0.35, 1.0, more.z) * step(random.w, share) * resolved(pixel / cell, 0.15, 0.35);
}

// Less pulp settles on the wires of the mold, and on the threads that tie them. It heaps up beside those.
void addMoldLines(inout Pulp pulp, Point point, vec2 wander) {
  vec2 place = (point.position.yx + vec2(0.06, 0.13) * wander) / uMold;
  float laidPixel = pixelAlong(point, vec3(0.0, 1.0, 0.0));
  float blur = min(laidPixel + 1.7 * LAID_RADIUS, uMold.x - 2.0 * LAID_RADIUS);
  float fromWire = (fract(place.x + 0.1 * pulp.fiber + 0.015 * pulp.tooth.w) - 0.5) * uMold.x;
  // Clumps of pulp bridge a line here and there, and no two wires lie equally deep.
  float grit = 0.6 + 0.4 * fract(7.3 * squared(fract(0.0618 * floor(place.x))) + 0.37 * floor(place.x)) +
    0.1 * pulp.cloud.y - 2.6 * pulp.fiber -
    0.3 * pulp.tooth.y;
  float depth = uLaidLines * resolved(laidPixel / uMold.x, 0.35, 0.8) * max(grit, 0.0);
  float wire = bandCoverage(fromWire, LAID_RADIUS, blur);
  float laid = depth * (wire - 2.0 * LAID_RADIUS / uMold.x);
  float chainPixel = pixelAlong(point, vec3(1.0, 0.0, 0.0));
  float fromChain = (fract(place.y) - 0.5) * uMold.y;
  float chains = uChainLines * resolved(chainPixel / uMold.y, 0.15, 0.4);
  float chain = chains *
    bandCoverage(fromChain, 0.0003 * max(1.0 + 0.3 * pulp.cloud.w + 0.2 * pulp.tooth.x, 0.0), chainPixel + 0.0005);
  pulp.weight += -0.45 * laid - 0.6 * chain +
    0.14 * chains * (bandCoverage(fromChain, 0.002, 0.004) - 0.004 / uMold.y);
  pulp.tone -= 0.13 * laid;
  pulp.slope += vec2(0.25 * chain * fromChain / (0.0005 + chainPixel), 0.2 * depth * wire * fromWire / blur);
}

Pulp pulpAt(Point point) {
  vec4 piece = hashCell(vec2(point.seed, 1.0), 2.0);
  float pixel = 0.6 * pixelSize(point);
  vec2 place = point.position.xy;
  vec4 cockle = noiseAt(place / COCKLE_SIZE + NOISE_CELLS * piece.xy, pixel / COCKLE_SIZE);
  // Bending each finer layer by a coarser one keeps its tile from repeating.
  vec2 wander = 0.0006 * cockle.yz + 0.004 * cockle.x;
  mat2 cloudTurn = turnBy(0.9);
  mat2 toothTurn = turnBy(2.1);
  mat2 toTooth = toothTurn * (0.5 / uToothSize);

  Pulp pulp;
  pulp.cloud = noiseAt(cloudTurn * (place + wander) / CLOUD_SIZE + NOISE_CELLS * piece.zw, pixel / CLOUD_SIZE);
  vec2 drift = 0.0002 * cockle.yz + 0.003 * cockle.x + 0.00015 * pulp.cloud.x;
  wander += 0.0007 * pulp.cloud.x;
  pulp.tooth = noiseOverPixel(toTooth * (place + wander) + NOISE_CELLS * piece.yz);
  float clouds = pulp.cloud.w + 0.25 * cockle.w;
  pulp.weight = 0.3 * uFormation * clouds + uTooth * (0.1 * pulp.tooth.x + 0.06 * pulp.tooth.w);
  pulp.tone = (0.03 + 0.08 * uMottling) * uFormation * clouds + 0.05 * uMottling * pulp.tooth.w +
    0.05 * uTooth * pulp.tooth.x;
  pulp.hue = uHues * vec2(0.3 * pulp.tooth.z - 0.2 * pulp.tooth.x - 0.5 * uFormation * clouds, 0.4 * pulp.tooth.y);
  pulp.shift = vec3(0.0);
  // Pressing flattens the peaks of the tooth, and leaves its pits sharp.
  float pitted = clamp(1.0 - 0.55 * pulp.tooth.x, 0.2, 2.0);
  pulp.slope = uCockle * (0.05 * cockle.yz + 0.015 * pulp.cloud.yz * cloudTurn) +
    0.14 * uTooth * pitted * pulp.tooth.yz * toothTurn;
  pulp.fiber = 0.0;
  addNap(pulp, point, drift + piece.xz);
  addLongFibers(pulp, point);
  float fleck = speckAt(point, FLECK_CELL, uFlecks, 0.0003, 0.08, pulp.tooth.w + 5.0 * pulp.fiber);
  // The nap lies over it.
  pulp.tint = mix(vec3(1.0), BARK_TINT, fleck * clamp(0.85 - pulp.fiber, 0.2, 1.0));
  pulp.weight += 2.0 * fleck;
  addMoldLines(pulp, point, wander);
  return pulp;
}
