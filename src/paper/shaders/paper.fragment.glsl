#include "../../surface/shaders/sheet.glsl"
#include "../../surface/shaders/noise.glsl"
#include "../../surface/shaders/strands.glsl"

uniform sampler2D uFeltField;
// The color of a thick pile, and what one sheet reflects and passes, with the change of each per doubling of weight.
uniform vec3 uColor;
uniform vec3 uReflected;
uniform vec3 uReflectedChange;
uniform vec3 uPassed;
uniform vec3 uPassedChange;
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
uniform float uRoughness;
uniform float uSheen;

// Sizes in meters: a cloud of the formation, a wave of the cockle, the felt's tile, and a fleck's cell.
const float CLOUD_SIZE = 0.021;
const float COCKLE_SIZE = 0.11;
const float FELT_TILE = 0.0105;
const float FLECK_CELL = 0.009;
// The means of the felt's tone and depth.
const vec2 FELT_MEAN = vec2(0.45, 0.135);
const vec3 BARK_TINT = vec3(0.3, 0.2, 0.11);

// What the layers of the sheet add up to.
struct Pulp {
  // The local grammage, in doublings from the mean. Reflection and transmission both follow it.
  float weight;
  vec3 tint;
  vec2 slope;
};

// Two mats at unrelated scales and turns, so that neither's tile shows.
void addFelt(inout Pulp pulp, Point point, vec2 wander) {
  float detail = resolved(pixelSize(point), 0.0003, 0.0008);
  if (detail == 0.0) return;
  for (int layer = 0; layer < 2; layer++) {
    mat2 turn = turnBy(0.5 + 1.9 * float(layer));
    mat2 toTile = turn * (1.0 / (FELT_TILE * (1.0 + 0.93 * float(layer))));
    vec4 felt = textureGrad(uFeltField, toTile * (point.position.xy + wander), toTile * point.stepX.xy, toTile * point.stepY.xy);
    vec2 fibers = detail * (felt.xw - FELT_MEAN);
    pulp.tint *= 1.0 + 0.9 * (uFiberTones.y - uFiberTones.x) * fibers.x;
    pulp.weight += 0.7 * fibers.y;
    pulp.slope += 0.55 * detail * (felt.yz - 128.0 / 255.0) * turn;
  }
}

// Bundles that the beater left whole.
void addLongFibers(inout Pulp pulp, Point point) {
  float detail = resolved(pixelSize(point) / uFiberLength, 0.06, 0.16);
  if (detail * uFibers == 0.0) return;
  for (int layer = 0; layer < 4; layer++) {
    float index = float(layer);
    float scale = exp2(0.62 * index - 0.8);
    Strand strand = strandAt(point, turnBy(0.3 + 0.83 * index), scale * uFiberLength, 0.00011 * sqrt(scale), uFibers, index);
    float coverage = detail * strand.coverage;
    pulp.tint *= mix(1.0, mix(uFiberTones.x, uFiberTones.y, sqrt(strand.tone)), coverage);
    pulp.weight += 1.1 * coverage;
    pulp.slope += 0.55 * detail * strand.slope;
  }
}

// Specks of bark: mostly tiny, each an ellipse with a ragged edge.
void addFlecks(inout Pulp pulp, Point point, float ragged) {
  float pixel = pixelSize(point);
  float detail = resolved(pixel / FLECK_CELL, 0.1, 0.25);
  vec2 place = turnBy(0.7) * point.position.xy / FLECK_CELL;
  vec4 random = hashCell(floor(place), point.seed + 9.0);
  if (detail == 0.0 || random.w >= uFlecks) return;
  vec4 more = fract(random * 61.0);
  vec2 offset = FLECK_CELL * (turnBy(TURN * random.z) * (fract(place) - mix(vec2(0.15), vec2(0.85), random.xy)));
  float radius = mix(0.00004, 0.00022, pow(more.x, 5.0)) * (1.0 + 0.22 * ragged);
  float away = length(offset * vec2(mix(0.3, 0.9, more.y), 1.0));
  // A speck smaller than the pixel spreads over it, and pales to match.
  float spread = max(radius, 0.55 * pixel);
  float coverage = clamp((spread - away) / (pixel + 0.4 * radius) + 0.5, 0.0, 1.0) * radius * radius / (spread * spread);
  pulp.tint *= mix(vec3(1.0), BARK_TINT, detail * coverage * mix(0.35, 1.0, more.z));
  pulp.weight += 2.0 * detail * coverage;
}

// Less pulp settles on the wires of the mold, and on the threads that tie them.
void addMoldLines(inout Pulp pulp, Point point, vec2 wander) {
  vec2 place = (point.position.yx + 0.1 * wander) / uMold;
  float laid = uLaidLines * resolved(pixelAlong(point, vec3(0.0, 1.0 / uMold.x, 0.0)), 0.2, 0.45);
  float chainPixel = pixelAlong(point, vec3(1.0, 0.0, 0.0));
  float chain = uChainLines * bandCoverage((fract(place.y) - 0.5) * uMold.y, 0.00025, chainPixel + 0.0005);
  chain *= resolved(chainPixel / uMold.y, 0.1, 0.3);
  pulp.weight += 0.16 * laid * sin(TURN * place.x) - 0.55 * chain;
  pulp.slope.y += 0.045 * laid * cos(TURN * place.x);
}

Surface surfaceAt(Point point) {
  vec4 piece = hashCell(vec2(point.seed, 1.0), 2.0);
  float pixel = pixelSize(point);
  vec2 place = point.position.xy;
  vec4 cockle = noiseAt(place / COCKLE_SIZE + NOISE_CELLS * piece.xy, pixel / COCKLE_SIZE);
  // Bending each finer layer by a coarser one keeps its tile from repeating.
  vec2 wander = 0.0006 * cockle.yz + 0.004 * cockle.x;
  mat2 toCloud = turnBy(0.9) * (1.0 / CLOUD_SIZE);
  vec4 cloud = noiseOver(toCloud * (place + wander) + NOISE_CELLS * piece.zw, toCloud * point.stepX.xy, toCloud * point.stepY.xy);
  mat2 toothTurn = turnBy(2.1);
  mat2 toTooth = toothTurn * (0.5 / uToothSize);
  vec4 tooth = noiseOver(toTooth * (place + wander) + NOISE_CELLS * piece.yz, toTooth * point.stepX.xy, toTooth * point.stepY.xy);

  Pulp pulp;
  pulp.weight = uFormation * (0.3 * cloud.w + 0.1 * cockle.w + 0.07 * cloud.x) + uTooth * (0.08 * tooth.x + 0.08 * tooth.w);
  pulp.tint = vec3(1.0 + (uFiberTones.y - uFiberTones.x) * (0.06 * uFormation * (cloud.w + 0.5 * cockle.w) + 0.07 * tooth.w) + 0.012 * uTooth * tooth.x);
  pulp.slope = uCockle * (0.035 * cockle.yz + 0.014 * cloud.yz * turnBy(0.9)) + 0.16 * uTooth * tooth.yz * toothTurn;
  addFelt(pulp, point, wander + piece.xz);
  addLongFibers(pulp, point);
  addFlecks(pulp, point, tooth.w);
  addMoldLines(pulp, point, wander);

  Surface paper = matteSurface();
  float backlit = isBacklit(point);
  float weight = clamp(pulp.weight, -1.5, 2.0);
  vec3 reflected = min(uReflected + uReflectedChange * weight, uColor);
  // Even on a backing, a thin spot is a little grayer.
  paper.color = min(mix(uColor + 0.4 * uReflectedChange * weight, reflected, backlit) * pulp.tint, 0.95);
  paper.transmission = backlit * clamp((uPassed + uPassedChange * weight) * min(pulp.tint, 1.0), vec3(0.0), 1.0 - paper.color);
  paper.slope = vec3(pulp.slope, 0.0);
  paper.roughness = uRoughness - 0.06 * weight;
  paper.specular = vec3(0.025);
  paper.grazing = 0.6;
  paper.sheen = uSheen * paper.color;
  paper.sheenRoughness = 0.6;
  return paper;
}

// Seen at a slant, light has farther to go through the sheet.
Surface seenFrom(Surface paper, Point point, vec3 view) {
  paper.transmission *= 0.7 + 0.3 * view.z;
  return paper;
}

#include "../../surface/shaders/shade.glsl"
