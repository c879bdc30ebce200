#include "rings.glsl"
#include "cells.glsl"

// The earlywood and the latewood, with the finish already on them.
uniform vec3 uColor;
uniform vec3 uRingColor;
// What is left of the color in a pore, on the end grain, in a ray and in a knot.
uniform vec3 uPoreTint;
uniform vec3 uEndTint;
uniform vec3 uRayTint;
uniform vec3 uKnotTint;
uniform float uPores;
uniform float uRays;
// A ray's width and height, and the distance between two.
uniform vec3 uRaySize;
uniform float uStreaks;
uniform float uChecks;
uniform float uCharring;
uniform float uToolMarks;
uniform float uRoughness;
uniform float uLuster;
uniform float uCoat;
uniform float uCoatRoughness;
// How far the finish levels the relief.
uniform float uFill;

// Darker wood is redder wood: how strongly each channel follows a change of tone.
const vec3 PIGMENT = vec3(0.82, 1.0, 1.2);
// Pores in the latewood of a ring-porous tree, against those in the band.
const float LATE_PORES = 0.09;
// Fields of streaks: the tile's side and a streak's length, in meters.
const vec2 FIBERS = vec2(0.017, 0.0022);
const vec2 BUNDLES = vec2(0.24, 0.05);
// A drying check's cell, and a crack's in the char, in meters.
const vec2 CHECK_CELL = vec2(0.011, 0.09);
const vec2 CHAR_CELL = vec2(0.007, 0.021);
// Meters between the ripples that a planer leaves.
const float TOOL_PITCH = 0.006;
// The fibers lie under the finish, whose refraction makes their dip look this much steeper.
const float FINISH_INDEX = 1.55;

Point pointOn(Point mesh) {
  return mesh;
}

// Each layer below marks the color, the roughness and the relief together.

void addPores(inout Surface wood, Section section, Point point, float density) {
  vec3 pores = uPores * poresAt(section, point, density);
  wood.color *= mix(vec3(1.0), uPoreTint, pores.x);
  wood.roughness += 0.25 * pores.x;
  wood.coatSlope.xy += 0.55 * pores.yz;
  wood.occlusion -= 0.3 * pores.x;
}

void addRays(inout Surface wood, Growth growth, vec2 barkPixel, float seed) {
  vec2 cell = vec2(uRaySize.z, 1.4 * uRaySize.y);
  float rays = uRays * (1.0 - growth.knot) * slitsAt(growth.bark / cell, barkPixel / cell, uRaySize.x / uRaySize.z, 0.85, seed).x;
  wood.color = mix(wood.color, uColor * uRayTint, rays);
  wood.roughness -= 0.08 * rays;
  wood.coatSlope *= 1.0 - rays;
}

void addCrack(inout Surface wood, vec2 crack, vec3 across) {
  wood.color *= 1.0 - 0.8 * crack.x;
  wood.roughness += 0.5 * crack.x;
  wood.coatSlope += 1.6 * crack.y * across;
  wood.occlusion *= 1.0 - 0.8 * crack.x;
}

void addCracks(inout Surface wood, Growth growth, vec2 barkPixel, vec2 bundles, float seed) {
  vec3 around = vec3(growth.outward.y, -growth.outward.x, 0.0);
  // A check goes only so deep: it closes, and another opens, every few centimeters of radius.
  float depth = growth.radius / 0.04 + 0.3 * sin(40.0 * growth.bark.x);
  float opening = 4.0 * fract(depth) * (1.0 - fract(depth));
  vec2 place = (growth.bark + vec2(0.00012 * bundles.y, 0.0)) / CHECK_CELL;
  addCrack(wood, slitsAt(place, barkPixel / CHECK_CELL, 0.06 * opening, uChecks, seed + floor(depth)), around);
  if (uCharring == 0.0) return;

  // Char shrinks along the grain, and breaks across it into blocks.
  vec2 across = vec2(growth.bark.y + 0.0005 * bundles.x, growth.bark.x + 0.7 * growth.radius) / CHAR_CELL;
  addCrack(wood, slitsAt(across, barkPixel.yx / CHAR_CELL, 0.16 * uCharring, 0.9, seed), vec3(0.0, 0.0, 1.0));
}

void addToolMarks(inout Surface wood, Growth growth, Point point, float wobble) {
  float detail = uToolMarks * resolved(pixelAlong(point, vec3(0.0, 0.0, 1.0 / TOOL_PITCH)), 0.15, 0.45);
  float ripple = detail * sin(TURN * growth.bark.y / TOOL_PITCH + 2.0 * sin(70.0 * growth.bark.y) + 0.15 * wobble);
  wood.coatSlope.z += 0.045 * ripple;
  wood.color *= 1.0 + 0.012 * ripple;
}

Surface surfaceAt(Point point) {
  vec4 piece = hashCell(vec2(point.seed, 1.0), 2.0);
  Growth growth = growthAt(point, piece);
  // Knots and lumps crowd the rings, so these footprints are taken after the warp.
  float radialPixel = length(vec2(dFdx(growth.radius), dFdy(growth.radius)));
  Section section = Section(growth.section + piece.zw, dFdx(growth.section), dFdy(growth.section), growth.bark.y);
  vec2 barkPixel = max(vec2(length(vec2(dFdx(growth.bark.x), dFdy(growth.bark.x))), pixelAlong(point, vec3(0.0, 0.0, 1.0))), 1e-7);

  Rings rings = ringsAt(growth, radialPixel, piece);
  vec2 bundles = streaksAt(section, point, BUNDLES.x, BUNDLES.y);
  vec2 fibers = vec2(0.0);
  float fiberDetail = resolved(pixelSize(point), 0.0006, 0.0012);
  if (fiberDetail > 0.0) fibers = fiberDetail * streaksAt(section, point, FIBERS.x, FIBERS.y);

  float endGrain = max(pow(abs(point.normal.z), 4.0), growth.knot);
  float tone = uStreaks * (0.1 * rings.tone + 0.09 * bundles.x * (1.0 - 0.5 * endGrain)) + 0.085 * fibers.x;
  Surface wood = matteSurface();
  wood.color = mix(uColor, uRingColor, rings.late) * max(1.0 + tone * PIGMENT, 0.1);
  wood.color *= mix(vec3(1.0), uKnotTint, 0.55 * growth.knot + 0.45 * growth.halo) * (1.0 - 0.7 * growth.rim);
  wood.roughness = 0.04 * bundles.y - 0.1 * rings.late + 0.14 * endGrain;
  // Hard latewood stands proud, and much more so once fire has eaten the rest.
  vec3 crossGrain = vec3(point.normal.y, -point.normal.x, 0.0) + point.normal.z * growth.outward;
  wood.coatSlope = growth.outward * rings.lateSlope * (0.008 + 0.05 * uCharring) + crossGrain * (0.05 * fibers.y + 0.006 * bundles.y);

  if (uPores > 0.0) addPores(wood, section, point, mix(LATE_PORES * max(1.0 + bundles.y, 0.0), 1.0, rings.porous) * (1.0 - 0.8 * growth.knot));
  if (uRays > 0.0) addRays(wood, growth, barkPixel, point.seed + 1.0);
  if (uChecks + uCharring > 0.0) addCracks(wood, growth, barkPixel, bundles, point.seed + 2.0);
  addToolMarks(wood, growth, point, bundles.x);
  wood.color *= mix(vec3(1.0), uEndTint, endGrain);

  // The coat is the surface's own gloss. Under it, the base lobe is the glint of the fibers, in their color,
  // spread across them and tipped by their dip.
  float coarseness = wood.roughness;
  wood.fiber = vec3(0.0, 0.0, 1.0);
  wood.slope = wood.coatSlope + vec3(0.0, 0.0, FINISH_INDEX * uLuster * (growth.dip + 0.02 * bundles.y) * dot(growth.outward, point.normal));
  wood.coatSlope *= 1.0 - uFill;
  wood.coat = uCoat * (1.0 - (1.0 - uFill) * (0.5 * endGrain + 2.0 * (1.0 - wood.occlusion)));
  wood.coatRoughness = uCoatRoughness + (1.0 - uFill) * coarseness;
  wood.roughness = uRoughness + coarseness;
  wood.anisotropy = 0.6 * (1.0 - endGrain);
  wood.specular = 0.032 * (1.0 - uCoat) * wood.occlusion + 0.3 * uLuster * (1.0 - endGrain) * wood.color;
  wood.grazing = 0.7 - 0.5 * uCoat;
  return wood;
}

// Seen from low down, the near wall of a pore hides its dark floor.
Surface seenFrom(Surface wood, Point point, vec3 view) {
  wood.occlusion = mix(1.0, wood.occlusion, dot(view, point.normal));
  return wood;
}

#include "../../surface/shaders/shade.glsl"
