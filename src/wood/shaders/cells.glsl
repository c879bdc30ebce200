// The fine anatomy: vessels and fibers, which run along the tree, and rays and cracks, which run out from the pith.
#include "pores.shared.glsl"
#include "tree.glsl"

uniform sampler2D uPoreField;
uniform sampler2D uStreakField;
uniform float uPoreSize;
uniform float uGritSize;
uniform float uRays;
// A ray's width and height, and the distance between two.
uniform vec3 uRaySize;

// Pore diameters to the side of the field's tile, and texels.
const float PORE_TILE = 66.0;
const float TILE_TEXELS = 512.0;
// Fields of streaks: the tile's side and a streak's length, in meters.
const vec2 FIBERS = vec2(0.03, 0.0042);
const vec2 BUNDLES = vec2(0.22, 0.04);
// Turns the fields, so that following a ring never comes back to the same texels.
const mat2 FIELD_TURN = mat2(0.9135, 0.4067, -0.4067, 0.9135);
// A vessel is oval, and longer toward the bark, which is mostly along y.
const mat2 PORE_OVAL = mat2(1.1, 0.0, 0.0, 0.85);
// Vessels stray from the grain by this slope, so that each surfaces for a few millimeters only.
const vec2 VESSEL_STRAY = vec2(0.024, 0.019);
// The torn cell walls on a cut face are so much longer than wide.
const vec2 GRIT_SHAPE = vec2(1.0, 1.35);
// The share of its cell that a slit as wide as that fills, and the share of the cells that have a ray.
const float SLIT_FILL = 0.28;
const float RAY_SHARE = 0.85;

// A place in the cross-section, and the pixel's sides there, in meters.
struct Section {
  vec2 place;
  vec2 stepX;
  vec2 stepY;
  float along;
};

// A pixel on a face is a thin slice of the cross-section. This is its length and direction in a field's tile, a little
// short, for sharpness.
vec2 sliceOf(vec2 stepX, vec2 stepY) {
  return 0.95 * (dot(stepX, stepX) > dot(stepY, stepY) ? stepX : stepY);
}

// Coverage, then the slope in the cross-section. `density` shrinks the pores, down to nothing at 0.
vec3 poresAt(Section section, Point point, float density, float grit) {
  mat2 toTile = FIELD_TURN * PORE_OVAL * (1.0 / (PORE_TILE * uPoreSize));
  vec2 slice = sliceOf(
    toTile * (section.stepX + VESSEL_STRAY * point.stepX.z), toTile * (section.stepY + VESSEL_STRAY * point.stepY.z)
  );
  float texels = TILE_TEXELS * length(slice);
  float detail = resolved(texels, 48.0, 96.0);
  vec3 mean = vec3(PORE_MEAN * density, 0.0, 0.0);
  if (nmIsLow || detail == 0.0) return mean;

  // Two round reads along the slice, which cost less than one that is given its gradients.
  vec2 place = toTile * (section.place + VESSEL_STRAY * section.along);
  vec2 apart = 0.25 * slice * min(0.5 * texels, 1.0);
  float level = mipLevel(0.7 * texels);
  vec4 texel = 0.5 * (textureLod(uPoreField, place - apart, level) + textureLod(uPoreField, place + apart, level));
  float edge = (0.12 + 0.33 * texels) * sqrt(max(density, 0.0)) + 1e-4;
  float sharp =
    (1.0 - smoothstep(density - edge, density + edge, 2.0 * texel.w * (1.0 + 0.3 * grit))) * min(8.0 * density, 1.0);
  float coverage = mix(texel.z * density, sharp, resolved(texels, 0.75, 1.9));
  return mix(mean, vec3(coverage, (2.0 * texel.xy - 1.0) * FIELD_TURN * coverage / max(texel.z, 0.1)), detail);
}

float texelsAcross(Section section, float tile) {
  return TILE_TEXELS * length(sliceOf(section.stepX, section.stepY)) / tile;
}

vec2 streakPlace(Section section, float tile) {
  return FIELD_TURN * (section.place + 0.006 * section.along) / tile;
}

// Two independent noises, drawn out along the grain, with a deviation of 1 until filtering calms them.
// Turning through pairs of channels makes each streak swell and fade on its own.
vec2 streaksFrom(vec4 texel, Section section, Point point, float streakLength) {
  vec4 noises = 5.0 * (texel - 128.0 / 255.0);
  float phase = section.along / streakLength;
  float fine = resolved(pixelAlong(point, vec3(0.0, 0.0, 1.0 / streakLength)), 0.3, 0.9);
  vec4 turns = wavesAt(vec2(2.3 * phase + noises.z, 0.83 * phase));
  return 1.25 * fine * turned(turns.zx, noises.xy) + 0.75 * turned(turns.wy, noises.zw);
}

// A pixel that spans several texels takes two round reads along its slice. A parquet, busy with its joints, takes one.
vec2 bundlesAt(Section section, Point point) {
  vec2 place = streakPlace(section, BUNDLES.x);
  float texels = texelsAcross(section, BUNDLES.x);
  float parted = nmIsLow || nmWithHerringbone || nmWithChevron ? 0.0 : clamp(texels - 1.5, 0.0, 1.0);
  vec2 apart = 0.25 * parted * (FIELD_TURN * sliceOf(section.stepX, section.stepY)) / BUNDLES.x;
  float level = mipLevel((0.55 - 0.25 * parted) * texels);
  vec4 texel = textureLod(uStreakField, place - apart, level);
  if (parted > 0.0) texel = 0.5 * (texel + textureLod(uStreakField, place + apart, level));
  return streaksFrom(texel, section, point, BUNDLES.y);
}

vec2 fibersAt(Section section, Point point) {
  float detail = resolved(pixelSize(point), 0.0014, 0.0028);
  if (nmIsLow || detail == 0.0) return vec2(0.0);
  float level = mipLevel(texelsAcross(section, FIBERS.x));
  vec4 texel = textureLod(uStreakField, streakPlace(section, FIBERS.x), level);
  return detail * streaksFrom(texel, section, point, FIBERS.y);
}

// What the blade left of the cells. It belongs to the cut and not to the tree, so it is laid flat on each face.
// `shift` is in cells, and keeps it from repeating.
vec4 gritAt(Point point, vec2 shift) {
  float pixel = pixelSize(point);
  float detail = resolved(pixel / uGritSize, 0.7, 1.6);
  if (nmIsLow || detail == 0.0) return vec4(0.0);
  vec3 facing = abs(point.normal);
  vec2 cells = (facing.x > facing.y ? point.position.yz : point.position.xz) / (uGritSize * GRIT_SHAPE);
  if (facing.z > 0.8) cells = point.position.xy / uGritSize;
  return detail *
    noiseAt(cells + shift + vec2(0.0, 0.37 * cells.x * step(0.8, facing.z)), 0.5 * pixel / uGritSize);
}

// Four numbers from 0 to 1, of 8 bits each, at a third of the cost of hashCell.
vec4 roughHash(vec2 cell, float salt) {
  uint bits = uint(int(cell.x) * 7919 + int(cell.y) * 104729 + int(salt) * 1299709);
  bits = (bits ^ (bits >> 13u)) * 2654435761u;
  bits = (bits ^ (bits >> 15u)) * 2246822519u;
  return (vec4((uvec4(bits ^ (bits >> 16u)) >> uvec4(0u, 8u, 16u, 24u)) & uvec4(255u)) + 0.5) / 256.0;
}

// The one slit that a column may have beside a place; see slitsAt.
vec2 slitIn(float column, vec2 place, float pixel, float width, float share, float salt) {
  float row = place.y + fract(column * column * 0.137 + column * 0.618);
  vec4 random = roughHash(vec2(column, floor(row)), salt);
  float reach = mix(0.2, 0.5, random.y);
  float along = (fract(row) - mix(reach, 1.0 - reach, random.z)) / reach;
  float halfWidth = width * mix(0.2, 0.4, random.y) * max(1.0 - along * along, 0.0) * step(random.w, share);
  float offset = place.x - column - mix(0.15, 0.85, random.x);
  float coverage = bandCoverage(offset, halfWidth, pixel + 0.07 * width);
  return vec2(coverage, coverage * offset / (halfWidth + pixel));
}

// Spindle-shaped slits that run along y, at most one to a cell: coverage, then the slope of their sides along x.
// All is in cells. `width` is the widest slit's, and `share` of the cells have one.
vec2 slitsAt(vec2 place, vec2 pixel, float width, float share, float salt) {
  float mean = SLIT_FILL * width * share;
  float detail = resolved(max(0.5 * pixel.x, pixel.y), 0.5, 1.1);
  if (detail == 0.0) return vec2(mean, 0.0);
  float left = floor(place.x - 0.5);
  // Two columns hold all that a pixel of this size can reach.
  float across = min(pixel.x, 1.15);
  vec2 both = slitIn(left, place, across, width, share, salt) + slitIn(left + 1.0, place, across, width, share, salt);
  return mix(vec2(mean, 0.0), vec2(min(both.x, 1.0), both.y), detail);
}

float raysAt(Growth growth, Point point, float ragged) {
  vec2 cell = vec2(uRaySize.z, 1.4 * uRaySize.y);
  // Both faces of a thick quartersawn board cannot lie along the rays, as a sawyer would wish. So its rays fan out
  // less.
  float parallel = 0.8 * smoothstep(1.0, 1.5, uCutAngle);
  // A ray is not flat: it weaves in and out of such a face, which leaves flakes with streaked edges.
  float weave = uRaySize.x *
    (0.7 * waveAt(150.0 * growth.radius + 0.9 * growth.bark.y / uRaySize.y + 1.5 * growth.blotch.x) + 0.07 * ragged);
  float around = mix(growth.bark.x, growth.section.x, parallel) + weave + 0.055 * parallel * growth.bark.y;
  vec2 place = vec2(around, growth.bark.y + 0.25 * parallel * growth.radius) / cell;
  vec3 toAround = mix(aroundOf(growth), vec3(1.0, 0.1, 0.055), parallel);
  vec2 pixel = max(vec2(changeOf(around, point, toAround), pixelAlong(point, vec3(0.0, 0.0, 1.0))) / cell, 1e-4);
  return uRays * (1.0 - growth.knot) * slitsAt(place, pixel, uRaySize.x / uRaySize.z, RAY_SHARE, point.seed + 1.0).x;
}
