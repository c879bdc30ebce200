#include "sawing.glsl"
#include "rings.glsl"
#include "cells.glsl"
#include "luster.glsl"

bool nmWithChar = false;
bool nmWithChecks = false;

// The earlywood and the latewood, with the stain and the finish already on them.
uniform vec3 uColor;
uniform vec3 uRingColor;
// What each of these does to the color.
uniform vec3 uSapTint;
uniform vec3 uPoreTint;
uniform vec3 uEndTint;
uniform vec3 uRayTint;
uniform vec3 uKnotTint;
// The wood where the finish has been rubbed off.
uniform vec3 uWornColor;
uniform float uWear;
uniform float uPores;

uniform float uStreaks;
// Dark lines of mineral or gum.
uniform float uVeins;
uniform float uChecks;
uniform float uCharring;
uniform float uToolMarks;
uniform float uRoughness;
uniform float uLuster;
uniform float uCoat;
uniform float uCoatRoughness;
// How far the finish levels the relief.
uniform float uFill;

// Darker wood is redder wood: how strongly each channel follows a change of tone. And a drift from pink to olive.
const vec3 PIGMENT = vec3(0.82, 1.0, 1.2);
const vec3 BLUSH = vec3(0.014, -0.004, 0.008);
// What a warmer board does to each channel.
const vec3 WARMTH = vec3(0.7, -0.15, -1.0);
const vec3 RAY_END_TINT = vec3(0.55, 0.44, 0.33);
// Pores in the latewood of a ring-porous tree, against those in the band.
const float LATE_PORES = 0.1;
// A drying check's cell, and a block of char, in meters.
const vec2 CHECK_CELL = vec2(0.011, 0.09);
const vec2 CHAR_BLOCK = vec2(0.0075, 0.012);
// Meters between the marks of a planer and of a saw, and from the saw's arbor to the pith.
const float TOOL_PITCH = 0.006;
const float SAW_PITCH = 0.0016;
const vec2 SAW_ARBOR = vec2(0.21, 0.05);
// How far in from an arris the finish wears, in meters.
const float WEAR_REACH = 0.0035;
// The fibers lie under the finish, whose refraction makes their dip look this much steeper.
const float FINISH_INDEX = 1.55;

float sapwoodAt(Growth growth, Point point, float radialPixel, float ragged) {
  if (uSapwood == 0.0) return 0.0;
  return smoothstep(-1.0, 1.0, (growth.radius - point.onPiece.sapRadius + 0.0012 * ragged) / (0.003 + radialPixel));
}

// The changes of lightness that show from arm's length: streaks and veins, which are the heartwood's, and a knot's
// rings.
float broadTone(Growth growth, Rings rings, vec2 bundles, float sap, float endGrain) {
  float streak = 0.085 * rings.tone + 0.065 * growth.blotch + 0.05 * bundles.x * (1.0 - 0.5 * endGrain);
  float vein = uVeins * (1.0 - sap) * smoothstep(0.7, 1.9, 0.45 * bundles.y - rings.tone);
  return uStreaks * (1.0 - 0.6 * sap) * streak - 0.62 * vein + 0.035 * bundles.x + 0.2 * growth.knot * rings.tone;
}

// How much of the finish has been rubbed off, in patches along the arrises.
float wornAt(Point point, Growth growth, float bundle, float fiber) {
  float reach = WEAR_REACH * uWear * max(0.6 + 0.3 * bundle + 0.45 * growth.blotch, 0.0);
  return bandCoverage(point.onPiece.toEdge, reach, 0.002 + pixelSize(point)) * clamp(0.7 + 0.25 * fiber, 0.0, 1.0);
}

// Each layer below marks the color, the roughness and the relief together.

void addPores(inout Surface wood, Section section, Point point, float density, float grit) {
  vec3 pores = uPores * poresAt(section, point, density, grit);
  // The walls between a vessel's cells glint along the floor of its trough.
  wood.color *= mix(vec3(1.0), uPoreTint * (1.0 + 0.3 * grit), pores.x);
  wood.roughness += 0.25 * pores.x;
  wood.coatSlope.xy += 0.5 * pores.yz;
  wood.occlusion -= 0.3 * pores.x;
}

// A ray is dark where it is cut through, and pale and glassy where it is cut along.
void addRays(inout Surface wood, float coverage, float cutThrough, float endGrain) {
  vec3 color = mix(wood.color, uColor, 0.45) * mix(uRayTint, RAY_END_TINT, cutThrough) * (1.0 + 0.3 * endGrain);
  wood.color = mix(wood.color, color, coverage);
  wood.roughness -= 0.1 * coverage;
}

void addCrack(inout Surface wood, vec2 crack, vec3 across) {
  wood.color *= 1.0 - 0.8 * crack.x;
  wood.roughness += 0.5 * crack.x;
  if (!nmIsLow) wood.coatSlope += 1.6 * crack.y * across;
  wood.occlusion *= 1.0 - 0.8 * crack.x;
}

void addChecks(inout Surface wood, Growth growth, vec2 barkPixel, vec2 ragged, float seed) {
  vec3 around = vec3(growth.outward.y, -growth.outward.x, 0.0);
  // A check goes only so deep: it closes, and another opens, every few centimeters of radius.
  float depth = growth.radius / 0.04 + 0.3 * sin(40.0 * growth.bark.x);
  float opening = 4.0 * fract(depth) * (1.0 - fract(depth));
  vec2 place = (growth.bark + vec2(0.00008 * ragged.y, 0.0)) / CHECK_CELL;
  addCrack(wood, slitsAt(place, barkPixel / CHECK_CELL, 0.05 * opening, uChecks, seed + floor(depth)), around);
}

// Char shrinks, and breaks into domed blocks: rows that follow the grain, each cracked across at its own places.
void addChar(inout Surface wood, Growth growth, Point point, vec2 ragged) {
  vec3 across = abs(point.normal.x) > 0.7 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0);
  vec3 along = abs(point.normal.z) > 0.7 ? vec3(0.0, 1.0, 0.0) : vec3(0.0, 0.0, 1.0);
  vec2 place = vec2(dot(point.position, along), dot(point.position, across)) / CHAR_BLOCK + vec2(0.035, 0.02) * ragged;
  place.y += 0.3 * sin(2.1 * place.y + 0.4 * place.x) + 0.25 * growth.blotch;
  vec4 row = hashCell(vec2(floor(place.y), 0.0), point.seed);
  place.x = place.x * mix(0.75, 1.3, row.x) + 9.0 * row.y;
  place.x += 0.3 * sin(1.9 * place.x + TURN * row.z) + 0.3 * (row.w - 0.5) * fract(place.y);
  vec2 toCrack = fract(place + 0.5) - 0.5;
  vec2 pixel = vec2(pixelAlong(point, along), pixelAlong(point, across)) / CHAR_BLOCK;
  float depth = uCharring * clamp(0.8 + 0.3 * growth.blotch, 0.0, 1.2);
  vec2 width = depth * vec2(0.06, 0.018) * max(1.0 + 0.25 * ragged.yx, 0.0);
  vec2 detail = vec2(resolved(pixel.x, 0.25, 0.6), resolved(pixel.y, 0.25, 0.6));
  vec2 cracks =
    vec2(bandCoverage(toCrack.x, width.x, pixel.x + 0.04), bandCoverage(toCrack.y, width.y, pixel.y + 0.02));
  cracks = mix(2.0 * width, cracks, detail);
  vec2 dome = depth * detail * toCrack * (1.0 - 2.0 * abs(toCrack)) / (abs(toCrack) + 0.1 + pixel);
  addCrack(wood, vec2(max(cracks.x, cracks.y), 0.5), dome.x * along + 0.7 * dome.y * across);
}

// A planer ripples the faces, and a saw scores the ends in arcs.
void addToolMarks(inout Surface wood, Growth growth, Point point, float wobble, float endGrain) {
  vec3 feed =
    endGrain > 0.5 ? vec3(normalize(point.position.xy + SAW_ARBOR), 0.0) / SAW_PITCH : vec3(0.0, 0.0, 1.0 / TOOL_PITCH);
  float marks = endGrain > 0.5 ? length(point.position.xy + SAW_ARBOR) / SAW_PITCH : growth.bark.y / TOOL_PITCH;
  float depth = mix(uToolMarks, 1.6 * sqrt(uToolMarks), endGrain) * resolved(pixelAlong(point, feed), 0.15, 0.45);
  float ripple = depth * sin(TURN * marks + 2.0 * sin(0.42 * marks) + 0.15 * wobble) * (1.0 + 0.8 * sin(1.7 * marks));
  wood.coatSlope += 0.045 * ripple * normalize(feed);
  wood.color *= 1.0 + mix(0.012, 0.07, endGrain) * ripple;
}

// The coat is the surface's own gloss. Under it, the base lobe is the glint of the fibers, in their color.
// Until here `roughness` has held only what the layers added.
void addFinish(inout Surface wood, float endGrain, float dip, float worn) {
  float coarseness = wood.roughness;
  float open = 1.0 - uFill;
  wood.fiber = vec3(0.0, 0.0, 1.0);
  wood.slope = wood.coatSlope + vec3(0.0, 0.0, FINISH_INDEX * min(uLuster, 1.0) * dip);
  wood.coatSlope *= open;
  wood.coat = uCoat * (1.0 - worn) * (1.0 - open * (0.5 * endGrain + 2.0 * (1.0 - wood.occlusion)));
  wood.coatRoughness = uCoatRoughness + open * coarseness;
  wood.roughness = uRoughness + coarseness;
  wood.anisotropy = 0.62 * (1.0 - endGrain);
  vec3 glint = 0.26 * uLuster * (1.0 - endGrain) * wood.color;
  wood.specular = 0.03 * (1.0 - uCoat) * wood.occlusion + glint;
  wood.color -= 0.5 * glint * (1.0 - wood.color);
  wood.grazing = 0.7 - 0.5 * uCoat;
}

// A finish follows a bevel, however well it fills the pores.
void addJoints(inout Surface wood, Joints joints) {
  wood.slope += joints.slope;
  wood.coatSlope += joints.slope;
  wood.coat *= 1.0 - joints.shade;
  // A round highlight is darker than the mean of two long ones, so theirs gives way late.
  wood.anisotropy *= sqrt(sqrt(joints.alignment));
}

Surface surfaceAt(Point point) {
  vec4 piece = hashCell(vec2(point.seed, 1.0), 2.0);
  Growth growth = growthAt(point, piece);
  // Knots and lumps crowd the rings, so these footprints are taken after the warp.
  float radialPixel = length(vec2(changeOf(growth.radius, point, vec3(growth.outward.xy, -growth.dip)), growth.blur));
  Section section = Section(growth.section + piece.zw, dFdx(growth.section), dFdy(growth.section), growth.bark.y);
  if (point.onPiece.isAtJoint) section = Section(section.place, point.stepX.xy, point.stepY.xy, section.along);
  float aroundPixel = max(changeOf(growth.bark.x, point, vec3(growth.outward.y, -growth.outward.x, 0.0)), 1e-7);
  vec2 barkPixel = vec2(aroundPixel, pixelAlong(point, vec3(0.0, 0.0, 1.0)));

  vec2 bundles = bundlesAt(section, point);
  vec2 fibers = fibersAt(section, point);
  vec4 grit = gritAt(point, growth.knot);
  // A ring's edge is frayed by the fibers that it is made of.
  growth.radius += 0.000014 * (fibers.y + grit.w) + 0.00005 * bundles.y;
  // Where the pixel is partly on other pieces, their figure is taken for the mean.
  Joints joints = point.onPiece.joints;
  if (hasJoints()) growth = withFadedKnots(growth, point, joints.own);
  Rings rings = ringsAt(growth, radialPixel, piece, bundles.y + 0.6 * fibers.x);
  if (hasJoints()) rings = fadedRings(rings, joints.own);

  float endGrain = joints.endGrain;
  float sap = sapwoodAt(growth, point, radialPixel, bundles.x);
  float tone = broadTone(growth, rings, bundles, sap, endGrain) + 0.055 * fibers.x + 0.105 * (grit.w - 0.15 * grit.x);
  vec3 tint = joints.own * (tone * PIGMENT + uStreaks * (rings.blush + 1.5 * growth.blotch) * BLUSH);

  Surface wood = matteSurface();
  wood.color = mix(uColor, uRingColor, rings.late) * max(1.0 + tint, 0.1);
  wood.color *= mix(vec3(1.0), uSapTint, sap) * mix(vec3(1.0), uKnotTint, growth.resin) * (1.0 - 0.8 * growth.split);
  wood.roughness = 0.04 * bundles.y + 0.05 * grit.w - 0.1 * rings.late + 0.14 * endGrain + 0.3 * growth.split;
  // Hard latewood stands proud, and much more so once fire has eaten the rest.
  vec3 crossGrain = vec3(point.normal.y, -point.normal.x, 0.0) + point.normal.z * growth.outward;
  wood.coatSlope = growth.outward * rings.lateSlope * (0.008 + 0.06 * uCharring);
  wood.coatSlope += crossGrain * (0.04 * fibers.y + 0.006 * bundles.y + 0.03 * grit.y) + vec3(0.0, 0.0, 0.015 * grit.z);
  if (nmIsLow) wood.coatSlope = vec3(0.0);

  float rays = raysAt(growth, point, fibers.x + 2.0 * bundles.y);
  float density =
    mix(LATE_PORES * max(1.0 + bundles.y, 0.0), 1.0, rings.porous) * (1.0 - 0.8 * growth.knot) * (1.0 - 0.85 * rays);
  if (uPores > 0.0) addPores(wood, section, point, density, grit.w);
  addRays(wood, rays, abs(dot(growth.outward, point.normal)), endGrain);
  if (nmWithChar) addChar(wood, growth, point, bundles + 0.3 * fibers);
  if (!nmIsLow && nmWithChecks) addChecks(wood, growth, barkPixel, bundles + 0.3 * fibers, point.seed + 2.0);
  if (!nmIsLow) addToolMarks(wood, growth, point, bundles.x, endGrain);
  wood.color *= mix(vec3(1.0), uEndTint, endGrain);

  float worn = wornAt(point, growth, bundles.x, fibers.x) * wood.occlusion;
  wood.color = mix(wood.color, uWornColor * (1.0 + tone), worn);
  if (hasJoints()) wood.color *= (1.0 + joints.tone.x * PIGMENT + joints.tone.y * WARMTH) * (1.0 - joints.shade);
  float dip = mix(dipAt(growth, point, radialPixel, bundles), 0.06 * growth.blotch, rays);
  addFinish(wood, max(endGrain, growth.knot), joints.own * dip, worn);
  if (hasJoints()) addJoints(wood, joints);
  return wood;
}

// Seen from low down, the near wall of a pore hides its dark floor.
Surface seenFrom(Surface wood, Point point, vec3 view) {
  wood.occlusion = mix(1.0, wood.occlusion, dot(view, point.normal));
  return wood;
}

#include "../../surface/shaders/shade.glsl"
