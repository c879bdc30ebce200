// What a sheet is made of, layer by layer.
#include "../../gpu/shaders/noise.glsl"
#include "../../surface/shaders/strands.glsl"
#include "felt.shared.glsl"

uniform sampler2D uFeltField;
uniform float uFormation;
uniform float uFibers;
uniform float uFiberLength;
// What a loose fiber does to the color, at its darkest and at its lightest.
uniform vec2 uFiberTones;
uniform float uFlecks;
uniform float uTooth;
uniform float uToothSize;
uniform float uCockle;
uniform float uLaidLines;
uniform float uChainLines;
// Meters between laid lines, and between chain lines.
uniform vec2 uMold;

// Sizes in meters: a cloud of the formation, a wave of the cockle, the felt's smallest and largest tile, and a fleck's
// cell.
const float CLOUD_SIZE = 0.014;
const float COCKLE_SIZE = 0.11;
const vec2 FELT_TILE = vec2(0.005, 0.011);
const float FLECK_CELL = 0.009;
const vec3 BARK_TINT = vec3(0.3, 0.2, 0.11);

struct Pulp {
  // The local grammage, in doublings from the mean. Reflection and transmission both follow it.
  float weight;
  vec3 tint;
  vec2 slope;
  // How much a fiber lies on top here, for ink to run along: mean 0.
  float fiber;
  // Noises for whatever marks the sheet later: the size of the tooth, and of a cloud.
  vec4 tooth;
  vec4 cloud;
};

// Two mats at unrelated scales and turns, so that neither's tile shows.
void addFelt(inout Pulp pulp, Point point, vec2 wander) {
  float pixel = pixelSize(point);
  float detail = resolved(pixel, 0.0005, 0.0012);
  if (nmIsLow || detail == 0.0) return;
  for (int layer = 0; layer < 2; layer++) {
    mat2 turn = turnBy(0.5 + 1.9 * float(layer));
    float tile = clamp(1.4 * uFiberLength, FELT_TILE.x, FELT_TILE.y) * (1.0 + 0.93 * float(layer));
    vec4 felt = textureLod(uFeltField, turn * (point.position.xy + wander) / tile, mipLevel(300.0 * pixel / tile));
    vec2 fibers = detail * (felt.xw - FELT_MEAN);
    // The upper mat has the pale fibers, and the lower the dark ones.
    pulp.tint *=
      1.0 + (layer == 0 ? 0.12 + 1.3 * (uFiberTones.y - 1.0) : 1.3 * (uFiberTones.x - 0.8) + 0.05) * fibers.x;
    pulp.weight += 0.8 * fibers.y;
    pulp.fiber += 2.5 * fibers.y;
    pulp.slope += 0.9 * detail * (felt.yz - 128.0 / 255.0) * turn;
  }
}

// Bundles that the beater left whole.
void addLongFibers(inout Pulp pulp, Point point) {
  float detail = resolved(pixelSize(point) / uFiberLength, 0.1, 0.3);
  int layers = detail > 0.0 ? int(ceil(5.0 * uFibers)) : 0;
  // The first layers hold the longest, which are the last to be lost with distance.
  if (nmIsLow) layers = min(layers, 2);
  for (int layer = 0; layer < layers; layer++) {
    float index = float(layer);
    float scale = exp2(1.0 - 0.6 * index);
    Strand strand = strandAt(
      point,
      turnBy(0.3 + 0.83 * index),
      scale * uFiberLength,
      0.00004 + 0.0075 * scale * uFiberLength,
      min(5.0 * uFibers - index, 1.0),
      index
    );
    // A bundle dives under the mat and comes up again.
    float coverage = detail * strand.coverage * clamp(0.75 + 0.3 * pulp.cloud.y, 0.1, 1.0);
    pulp.tint *= mix(1.0, mix(uFiberTones.x, uFiberTones.y, sqrt(strand.tone)), coverage);
    pulp.weight += 1.3 * detail * strand.coverage;
    pulp.fiber += coverage;
    pulp.slope += 0.6 * detail * strand.slope;
  }
}

// A round speck with a ragged edge, in a share of the cells: its coverage. Most are far smaller than `largest`.
float speckAt(Point point, float cell, float share, float largest, float softness, float ragged) {
  float pixel = pixelSize(point);
  vec2 place = turnBy(0.7) * point.position.xy / cell;
  vec4 random = hashCell(floor(place), point.seed + 9.0);
  vec4 more = fract(random * 61.0);
  vec2 offset = cell * (turnBy(TURN * random.z) * (fract(place) - mix(vec2(0.2), vec2(0.8), random.xy)));
  float radius = largest * mix(0.18, 1.0, pow(more.x, 5.0)) * max(1.0 + 0.22 * ragged, 0.1);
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
  float laidPixel = 0.5 * TURN * pixelAlong(point, vec3(0.0, 1.0 / uMold.x, 0.0));
  float laid = uLaidLines * sin(laidPixel) / laidPixel * resolved(laidPixel, 1.7, 3.0) *
    (1.0 + 0.25 * pulp.cloud.x + 0.2 * pulp.tooth.x);
  float chainPixel = pixelAlong(point, vec3(1.0, 0.0, 0.0));
  float fromChain = (fract(place.y) - 0.5) * uMold.y;
  float chains = uChainLines * resolved(chainPixel / uMold.y, 0.15, 0.4);
  float chain = chains *
    bandCoverage(fromChain, 0.0003 * max(1.0 + 0.3 * pulp.cloud.w + 0.2 * pulp.tooth.x, 0.0), chainPixel + 0.0005);
  pulp.weight += 0.2 * laid * sin(TURN * place.x) - 0.6 * chain +
    0.14 * chains * (bandCoverage(fromChain, 0.002, 0.004) - 0.004 / uMold.y);
  pulp.slope += vec2(0.25 * chain * fromChain / (0.0005 + chainPixel), 0.085 * laid * cos(TURN * place.x));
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
  wander += 0.0007 * pulp.cloud.x;
  pulp.tooth = noiseOverPixel(toTooth * (place + wander) + NOISE_CELLS * piece.yz);
  float clouds = pulp.cloud.w + 0.25 * cockle.w;
  pulp.weight = 0.3 * uFormation * clouds + uTooth * (0.1 * pulp.tooth.x + 0.06 * pulp.tooth.w);
  pulp.tint = vec3(
    1.0 + (uFiberTones.y - uFiberTones.x) * (0.045 * uFormation * clouds + 0.085 * pulp.tooth.w) +
    0.014 * uTooth * pulp.tooth.x
  );
  // Pressing flattens the peaks of the tooth, and leaves its pits sharp.
  float pitted = clamp(1.0 - 0.55 * pulp.tooth.x, 0.2, 2.0);
  pulp.slope = uCockle * (0.05 * cockle.yz + 0.015 * pulp.cloud.yz * cloudTurn) +
    0.14 * uTooth * pitted * pulp.tooth.yz * toothTurn;
  pulp.fiber = 0.0;
  addFelt(pulp, point, wander + piece.xz);
  addLongFibers(pulp, point);
  float fleck = speckAt(point, FLECK_CELL, uFlecks, 0.0003, 0.0, pulp.tooth.w);
  pulp.tint *= mix(vec3(1.0), BARK_TINT, fleck);
  pulp.weight += 2.0 * fleck;
  addMoldLines(pulp, point, wander);
  return pulp;
}
