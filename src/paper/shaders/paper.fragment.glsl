#include "../../surface/shaders/flat.glsl"
#include "pulp.glsl"
#include "ink.glsl"
#include "edges.glsl"

bool nmWithAge = false;

// The color of a thick pile, and what one sheet reflects and passes, with the change of each per doubling of weight.
uniform vec3 uColor;
uniform vec3 uReflected;
uniform vec3 uReflectedChange;
uniform vec3 uPassed;
uniform vec3 uPassedChange;
uniform float uRoughness;
// Its reflectance straight on.
uniform float uGloss;
uniform float uSheen;
uniform float uAge;

// What age does to the whole sheet and in a spot of foxing; and a spot's cell and largest radius, in meters.
const vec3 YELLOWING = vec3(0.95, 0.89, 0.74);
const vec3 FOXING = vec3(0.66, 0.42, 0.2);
const float FOXING_CELL = 0.017;
const float FOXING_RADIUS = 0.0016;
// A fiber's tone shows by as much as its color falls short of this.
const float UNBOUNCED = 1.1;
const vec3 WARM = vec3(0.05, 0.0, -0.075);
const vec3 GREEN = vec3(-0.03, 0.012, -0.025);
const float WHITEST = 0.98;
const float OPAQUE_ROUGHNESS = 0.62;
const float FOIL_ROUGHNESS = 0.3;
// The doublings of weight that a watermark takes away.
const float WATERMARK_DEPTH = 0.9;
// Vertices of the fray lie farther out than this; those of the rim, less.
const float RIM_DEPTH = -1e-6;

void addAge(inout Pulp pulp, Point point) {
  float spot = speckAt(point, FOXING_CELL, 0.6 * uAge, FOXING_RADIUS, 1.0, pulp.tooth.w + pulp.cloud.y);
  pulp.tint *=
    mix(vec3(1.0), YELLOWING, uAge * (0.8 + 0.15 * pulp.cloud.w)) * mix(vec3(1.0), FOXING, spot * sqrt(uAge));
}

Surface surfaceAt(Point point) {
  Placement uvs = placementOf(point.onPiece.uv, point);
  Placement art = placementOf(uArtworkSpread.x > 0.0 ? point.onPiece.fromAnchor : point.onPiece.uv, point);
  Pulp pulp = pulpAt(point);
  Edge edge = edgeAt(point);
  Surface paper = matteSurface();
  if (nmWithAge) addAge(pulp, point);
  if (nmIsOnObject) {
    addEdge(pulp, point, edge, uAge);
    addCreases(pulp, point);
    if (edge.inside < RIM_DEPTH) paper.coverage = frayAt(point, edge, pulp);
  }
  Ink ink = inkOn(pulp, point, art, edge.isBack);

  float backlit = isBacklit(point);
  float weight = clamp(pulp.weight, -1.9, 2.0);
  // Even on a backing, a thin spot is a little grayer.
  vec3 reflected = mix(uColor + 0.4 * uReflectedChange * weight, uReflected + uReflectedChange * weight, backlit);
  reflected = reflected * (1.0 + (UNBOUNCED - uColor) * (pulp.tone + WARM * pulp.hue.x + GREEN * pulp.hue.y)) +
    pulp.shift;
  paper.color = clamp(reflected * pulp.tint, 0.0, WHITEST) * ink.reflected + ink.body;
  vec3 passed = uPassed + uPassedChange * (weight - WATERMARK_DEPTH * watermarkAt(point, uvs));
  paper.transmission = backlit *
    clamp(passed * min(pulp.tint, 1.0) * ink.passed, vec3(0.0), max(WHITEST - paper.color, 0.0));
  paper.slope = vec3(pulp.slope, 0.0);
  paper.area = areaOf(paper.slope);
  paper.metal = uInk.y * ink.cover;
  float bareRoughness = uRoughness - 0.06 * weight - 0.15 * (1.0 - ink.reflected.g);
  paper.roughness = mix(bareRoughness, mix(OPAQUE_ROUGHNESS, FOIL_ROUGHNESS, uInk.y), ink.cover);
  paper.specular = vec3(uGloss);
  paper.grazing = 0.5 + 0.5 * paper.metal;
  paper.sheen = 0.5 * uSheen * paper.color * (1.0 - ink.cover);
  paper.sheenRoughness = 0.6;
  return paper;
}

// Seen at a slant, light has farther to go through the sheet.
Surface seenFrom(Surface paper, Point point, vec3 view) {
  paper.transmission *= 0.7 + 0.3 * view.z;
  return paper;
}

#include "../../surface/shaders/shade.glsl"
