// Where a point of the timber was in the living tree. Every layer is looked up there, so all of them bend together.
#include "sawing.glsl"

struct Growth {
  // The radius, in a perfect trunk, of the same year's wood.
  float radius;
  // Which fiber this is: its place in a cross-section of that trunk.
  vec2 section;
  // Meters around the trunk, and along it.
  vec2 bark;
  // The direction away from the pith.
  vec3 outward;
  // Meters that the fiber runs outward for each meter along, and around.
  vec2 dip;
  // 1 in the wood of a branch, 0 in the stem's.
  float knot;
  // How much resin darkens a knot and the wood about it.
  float resin;
  // A knot's pith and its cracks, and the outline of a dead one.
  float split;
  // A slow change of lightness through the trunk, and another of hue: mean 0, deviation 1.
  vec2 blotch;
  // Meters over which the radius varies within the pixel, besides its slope.
  float blur;
  // The part of the radius whose slope is in that too.
  float flute;
};

vec3 aroundOf(Growth growth) {
  return vec3(growth.outward.y, -growth.outward.x, 0.0);
}

// The pixel's size around the trunk and along it.
vec2 barkPixelOf(Growth growth, Point point) {
  return vec2(pixelAlong(point, aroundOf(growth)), pixelAlong(point, vec3(0.0, 0.0, 1.0)));
}
