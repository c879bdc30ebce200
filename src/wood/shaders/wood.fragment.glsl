#include "sawing.glsl"
#include "rings.glsl"
#include "cells.glsl"
#include "luster.glsl"
#include "marks.glsl"
#include "finish.glsl"

// A conifer has none.
bool nmWithPores = false;

// The earlywood and the latewood, with the stain and the finish already on them.
uniform vec3 uColor;
uniform vec3 uRingColor;
// What each of these does to the color.
uniform vec3 uSapTint;
uniform vec3 uPoreTint;
uniform vec3 uEndTint;
uniform vec3 uRayTint;
uniform vec3 uRayEndTint;
uniform vec3 uKnotTint;
// Darker wood is richer wood: how strongly each channel follows a change of tone.
uniform vec3 uPigment;
// What the finish leaves in the pores.
uniform vec3 uPoreFiller;
uniform float uPores;

// The contrast of the years' colors, of blotches, of bundles of fibers, of the cut cells, and of the hue.
uniform float uStreaks;
uniform float uMottling;
uniform float uFibers;
uniform float uGrit;
uniform float uBlush;
// The share of the light that thin veins take, and broad ones.
uniform vec2 uVeins;

// A drift from olive to pink.
const vec3 BLUSH = vec3(0.007, -0.003, 0.015);
// What a warmer board does to each channel.
const vec3 WARMTH = vec3(0.7, -0.15, -1.0);
// What a crack in a knot takes, and its outline.
const vec3 SPLIT_SHADE = vec3(0.72, 0.84, 0.92);
// Broad veins are grayer than the wood.
const vec3 VEIN_PIGMENT = vec3(1.0, 0.83, 0.5);
// How far a ray is like the earlywood, wherever it is.
const float RAY_PALENESS = 0.45;
// The share of the pores that a ray hides: as a flake, and cut through, when they mostly bend round it.
const vec2 RAY_HIDES = vec2(0.9, 0.3);
// Pores in the latewood of a ring-porous tree, against those in the band.
const float LATE_PORES = 0.1;
// How much the floor of a vessel sparkles, and how much darker one of its walls is than the other.
const float PORE_GRAIN = 0.5;
const float PORE_WALL = 0.36;
// The sizes of grit, in meters, between which it turns to fuzz.
const vec2 FUZZY_GRIT = vec2(0.001, 0.002);
// The share of the environment that a vessel hides from its floor.
const float PORE_OCCLUSION = 0.3;
// What a vessel loses besides, where it is a hole.
const vec3 HOLE_SHADE = vec3(0.18, 0.34, 0.45);
// Where fibers dip, their open ends drink the finish: how much darker the wood is for each of the dip.
const float DIP_SHADE = 0.22;
// A knife that runs along the rings tears their edges: by so many meters of radius.
const float PEELED_FRAY = 0.00012;
// A log is steamed before it is peeled, which leaves this share of the contrast between its years.
const float PEELED_STREAKS = 0.8;

float sapwoodAt(Growth growth, Point point, float radialPixel, float ragged) {
  if (uSapwood == 0.0) return 0.0;
  return smoothstep(-1.0, 1.0, (growth.radius - point.onPiece.sapRadius + 0.0012 * ragged) / (0.003 + radialPixel));
}

// The changes of lightness, about 0. The years' own are the heartwood's, and strongest in a knot.
float toneAt(Growth growth, Rings rings, vec2 bundles, vec2 fibers, float sap, float endGrain) {
  float years = 0.075 * uStreaks * (nmWithPlywood ? PEELED_STREAKS : 1.0) * (1.0 - 0.6 * sap) + 0.3 * growth.knot;
  float streaks = 0.025 * sqrt(uFibers) * bundles.x * (1.0 - 0.5 * endGrain) + 0.055 * uFibers * fibers.x;
  // On an end, pale tissue winds through the latewood.
  streaks += 0.07 * uPores * endGrain * rings.late * fibers.y;
  return years * rings.tone.x + 0.04 * uMottling * growth.blotch.x + (1.0 - 0.6 * growth.knot) * streaks;
}

// The share of the light that veins take. Their edges break up into fibers, and they fade out in pale patches.
vec3 veinsAt(Growth growth, Rings rings, float bundle, vec2 fibers, float grit) {
  float ragged = 0.7 * bundle + fibers.y + 0.5 * grit - 0.5 * uMottling * growth.blotch.x;
  vec2 veins = rings.veins * (1.0 + (1.0 - rings.veins) * ragged);
  veins = uVeins * (nmWithPlywood ? mix(VEIN_MEANS, veins, PEELED_STREAKS) : veins);
  return veins.x + VEIN_PIGMENT * veins.y * (1.0 - 0.045 * (fibers.x + 0.6 * grit));
}

// Each layer below marks the color, the roughness and the relief together.

// A vessel is a trough on a face, whose floor glints with the walls of its cells; and a hole in an end.
void addPores(inout Surface wood, Section section, Point point, float density, vec4 grit, float gum, float endGrain) {
  vec3 pores = uPores * poresAt(section, point, density, grit.w);
  float grain = grit.w - 0.35 * grit.x + 0.3 * grit.z + 0.45 * gum;
  vec3 floorTint = uPoreTint * (1.0 - endGrain * HOLE_SHADE) * max(1.0 + PORE_GRAIN * uPigment * grain, 0.3);
  wood.color = mix(wood.color, wood.color * floorTint + uPoreFiller, pores.x);
  wood.color *= 1.0 + PORE_WALL * uPigment * dot(pores.yz, vec2(0.8, 0.6));
  wood.roughness += 0.25 * pores.x;
  wood.coatSlope.xy += 0.5 * pores.yz;
  wood.occlusion -= PORE_OCCLUSION * pores.x;
}

// A ray is dark where it is cut through, and glassy where it is cut along.
void addRays(inout Surface wood, float coverage, float cutThrough, float endGrain) {
  vec3 tint = mix(uRayTint, uRayEndTint, cutThrough) * (1.0 + 0.45 * endGrain);
  vec3 color = mix(wood.color, uColor, RAY_PALENESS) * tint;
  wood.color = mix(wood.color, color, coverage);
  wood.roughness -= 0.12 * coverage;
}

Surface surfaceAt(Point point) {
  vec4 piece = hashCell(vec2(point.seed, 1.0), 2.0);
  Growth growth = growthAt(point, piece);
  // Knots and lumps crowd the rings, so these footprints are taken after the warp.
  float radialChange = changeOf(growth.radius - growth.flute, point, vec3(growth.outward.xy, -growth.dip.x));
  float radialPixel = length(vec2(radialChange, growth.blur));
  Section section = Section(growth.section + piece.zw, dFdx(growth.section), dFdy(growth.section), growth.bark.y);
  if (point.onPiece.isAtJoint) section = Section(section.place, point.stepX.xy, point.stepY.xy, section.along);
  float aroundPixel = max(changeOf(growth.bark.x, point, aroundOf(growth)), 1e-7);
  vec2 barkPixel = vec2(aroundPixel, pixelAlong(point, vec3(0.0, 0.0, 1.0)));

  vec2 bundles = bundlesAt(section, point);
  vec2 fibers = fibersAt(section, point);
  vec4 grit = gritAt(point, 0.7 * growth.blotch.yy);
  // A ring's edge is frayed by the fibers that it is made of.
  growth.radius += 0.00002 * (fibers.y + grit.w) + 0.00003 * (0.6 + uFigure) * bundles.y;
  if (nmWithPlywood) growth.radius += PEELED_FRAY * (bundles.y + 0.4 * fibers.y);
  // Broad veins seep along the fibers, whatever their year.
  growth.radius += uVeins.y * (0.00016 * fibers.y + 0.00022 * bundles.x);
  // Where the pixel is partly on other pieces, their figure is taken for the mean.
  Joints joints = point.onPiece.joints;
  if (point.onPiece.isJoined) growth = withFadedKnots(growth, point, joints.own);
  Rings rings = ringsAt(growth, radialPixel, piece, 0.7 * bundles.y + 0.6 * min(uFibers, 1.0) * fibers.x);
  if (hasJoints()) rings = fadedRings(rings, joints.own);

  float endGrain = joints.endGrain;
  float sap = sapwoodAt(growth, point, radialPixel, bundles.x);
  vec2 dip = dipAt(growth, point, radialPixel, bundles);
  float tone = joints.own * toneAt(growth, rings, bundles, fibers, sap, endGrain) - DIP_SHADE * dip.x;
  float hue = joints.own * uBlush * (rings.tone.y + 0.25 * growth.blotch.y + 0.25 * bundles.y);
  // The cut cells scatter a paler light. Coarse grit is a torn fuzz, which is softer.
  float cells = mix(grit.w - 0.3 * grit.x, 0.7 * grit.x, smoothstep(FUZZY_GRIT.x, FUZZY_GRIT.y, uGritSize));
  float sparkle = 0.1 * uGrit * cells * max(1.0 + 0.4 * growth.blotch.x, 0.0);
  vec3 veins = (1.0 - sap) * veinsAt(growth, rings, bundles.y, fibers, grit.w);

  Surface wood = matteSurface();
  float late = rings.late * (1.0 + 0.13 * bundles.x + 0.12 * cells);
  wood.color = max(mix(uColor, uRingColor, late), 0.0);
  wood.color *= max(1.0 + tone * uPigment + hue * BLUSH + sparkle * (0.5 + 0.5 * uPigment), 0.1);
  wood.color *= max(1.0 - veins, 0.04) * mix(vec3(1.0), uSapTint, sap);
  wood.color *= mix(vec3(1.0), uKnotTint, growth.resin) * (1.0 - SPLIT_SHADE * growth.split);
  wood.roughness = 0.04 * bundles.y + 0.05 * grit.w - 0.1 * rings.late + 0.14 * endGrain + 0.3 * growth.split;
  // Hard latewood stands proud, and much more so under paint, or once fire has eaten the rest.
  vec3 crossGrain = vec3(point.normal.y, -point.normal.x, 0.0) + point.normal.z * growth.outward;
  wood.coatSlope = growth.outward * rings.lateSlope * (0.008 + 0.02 * uPaint.a + 0.06 * uCharring);
  wood.coatSlope += crossGrain * (0.04 * fibers.y + 0.006 * bundles.y + 0.03 * grit.y) + vec3(0.0, 0.0, 0.015 * grit.z);
  if (nmIsLow) wood.coatSlope = vec3(0.0);

  float rays = raysAt(growth, point, fibers.x + bundles.y + grit.z);
  // Small pores gather in flames, and dwindle through the year.
  float latePores = LATE_PORES * max(1.0 + bundles.y, 0.0) * (1.7 - 1.4 * rings.season);
  float cutThrough = abs(dot(growth.outward, point.normal));
  float hidden = rays * mix(RAY_HIDES.x, RAY_HIDES.y, cutThrough);
  float density = mix(latePores, 1.0, rings.porous) * (1.0 - 0.8 * growth.knot) * (1.0 - hidden);
  if (nmWithPores) addPores(wood, section, point, density, grit, fibers.y, endGrain);
  addRays(wood, rays, cutThrough, endGrain);
  if (nmWithChar) addChar(wood, growth, point, bundles + 0.3 * fibers);
  if (!nmIsLow && nmWithChecks) addChecks(wood, growth, barkPixel, bundles + 0.3 * fibers, point.seed + 2.0);
  if (!nmIsLow) addToolMarks(wood, point, growth.blotch.y + 0.25 * bundles.x + 0.3 * grit.w, endGrain);
  wood.color *= mix(vec3(1.0), uEndTint, endGrain);
  if (hasJoints()) wood.color *= 1.0 + joints.tone.x * uPigment + joints.tone.y * WARMTH;
  wood.color = mix(wood.color, uPaint.rgb, uPaint.a);

  float worn = wornAt(point, growth, bundles.x, fibers.x) * wood.occlusion;
  wood.color = mix(wood.color, uWornColor * (1.0 + tone), worn) * (1.0 - joints.shade);
  // Each flake of ray lies at its own slant.
  float flake = rays * (1.0 - cutThrough * cutThrough) * (1.0 - uPaint.a);
  addFinish(wood, growth.outward, flake, max(endGrain, growth.knot), mix(dip.x, 0.1 * growth.blotch.y, flake), worn);
  if (hasJoints()) addJoints(wood, joints);
  if (nmWithRipples) spreadGlint(wood, squared(dipSeen()) * dip.y);
  return wood;
}

// Seen from low down, the near wall of a pore hides its dark floor.
Surface seenFrom(Surface wood, Point point, vec3 view) {
  float facing = dot(view, point.normal);
  wood.occlusion = mix(1.0, wood.occlusion, facing);
  if (nmWithRipples) blurDipAtGraze(wood, facing);
  return wood;
}

#include "../../surface/shaders/shade.glsl"
