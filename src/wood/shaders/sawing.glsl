// Where in the log a blank was sawn. In tree space z runs up the pith, and the blank lies out along y.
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

// From the grain frame to tree space. The result's note is the blank's distance from the pith, and its extra holds
// the radius where the sapwood starts, and the distance to the blank's nearest edge.
Point pointOn(Point blank) {
  vec3 halfSize = max(blank.extra.xyz, 1e-9);
  vec4 random = hashCell(vec2(blank.seed, 0.0), 1.0);
  mat2 cut = turnBy(uCutAngle + (random.x - 0.5) * 0.4 * min(halfSize.y / halfSize.x, 1.0));
  vec2 reach = abs(cut[0]) * halfSize.x + abs(cut[1]) * halfSize.y;
  float clearance = mix(NEAREST_PITH, FARTHEST_PITH, random.y) + 0.3 * reach.x;
  vec2 center = vec2(0.7 * reach.x * (random.w - 0.5), clearance + reach.y);
  float slant = min(SAW_SLANT, 0.4 * clearance / halfSize.z) * (random.z < 0.5 ? random.z - 1.0 : random.z);
  mat3 toTree = mat3(vec3(cut[0], 0.0), vec3(cut[1], 0.0), vec3(0.0, slant, 1.0));

  float outermost = length(abs(center) + reach) + 0.5 * abs(slant) * halfSize.z + SWAY_ROOM;
  float sapRadius = mix(outermost, clearance, uSapwood * mix(0.6, 1.0, fract(61.0 * random.x)));
  vec3 inside = halfSize - abs(blank.position);
  float toEdge = max(min(inside.x, inside.y), min(max(inside.x, inside.y), inside.z));
  return Point(
    toTree * blank.position + vec3(center, 0.0),
    toTree * blank.stepX,
    toTree * blank.stepY,
    vec3(cut * blank.normal.xy, blank.normal.z),
    blank.seed,
    center.y,
    vec4(sapRadius, toEdge, 0.0, 0.0),
    false
  );
}
