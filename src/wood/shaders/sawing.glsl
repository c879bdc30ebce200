// Where in the log a blank was sawn. In tree space z runs up the pith, and the blank lies out along y.
struct OnPiece {
  // In meters: from the pith to the blank's middle and to its sapwood, and from the point to its nearest edge.
  float fromPith;
  float sapRadius;
  float toEdge;
};

#include "../../surface/shaders/surface.glsl"

// The angle between the rings and the blank's wide face.
uniform float uCutAngle;
uniform float uSapwood;

// Meters of wood between the blank and the pith.
const float NEAREST_PITH = 0.04;
const float FARTHEST_PITH = 0.11;
// The pith wanders by about this much, which would otherwise bring sapwood into every piece.
const float SWAY_ROOM = 0.006;
// A log tapers, so the saw runs at a slant to the rings. This is what opens them into arches.
const float SAW_SLANT = 0.04;

// From the grain frame to tree space.
Point pointOn(vec3 stepX, vec3 stepY, vec3 normal, float seed, bool isBack) {
  vec3 halfSize = max(nmExtra.xyz, 1e-9);
  vec4 random = hashCell(vec2(seed, 0.0), 1.0);
  mat2 cut = turnBy(uCutAngle + (random.x - 0.5) * 0.4 * min(halfSize.y / halfSize.x, 1.0));
  vec2 reach = abs(cut[0]) * halfSize.x + abs(cut[1]) * halfSize.y;
  float clearance = mix(NEAREST_PITH, FARTHEST_PITH, random.y) + 0.3 * reach.x;
  vec2 center = vec2(0.7 * reach.x * (random.w - 0.5), clearance + reach.y);
  float slant = min(SAW_SLANT, 0.4 * clearance / halfSize.z) * (random.z < 0.5 ? random.z - 1.0 : random.z);
  mat3 toTree = mat3(vec3(cut[0], 0.0), vec3(cut[1], 0.0), vec3(0.0, slant, 1.0));

  float outermost = length(abs(center) + reach) + 0.5 * abs(slant) * halfSize.z + SWAY_ROOM;
  float sapRadius = mix(outermost, clearance, uSapwood * mix(0.6, 1.0, fract(61.0 * random.x)));
  vec3 inside = halfSize - abs(nmPlace.xyz);
  float toEdge = max(min(inside.x, inside.y), min(max(inside.x, inside.y), inside.z));
  return Point(
    toTree * nmPlace.xyz + vec3(center, 0.0),
    toTree * stepX,
    toTree * stepY,
    vec3(cut * normal.xy, normal.z),
    seed,
    false,
    OnPiece(center.y, sapRadius, toEdge)
  );
}
