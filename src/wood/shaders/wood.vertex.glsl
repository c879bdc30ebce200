// Places each part's blank in a tree, from the attributes of fit/solid.ts.
// Tree space: z runs up the pith, and the blank lies out along y. nmFacing.w is its distance from the pith.
#include "../../surface/shaders/math.glsl"
#include "../../surface/shaders/placement.glsl"

// The direction of the grain in the mesh, or zero for the blank's longest side.
uniform vec3 uGrainAxis;
// The angle between the rings and the blank's wide face.
uniform float uCutAngle;

vec4 nmFit2;

// Meters of wood between the blank and the pith.
const float NEAREST_PITH = 0.045;
const float FARTHEST_PITH = 0.12;
// A log tapers, so the saw runs at a slant to the rings. This is what opens them into arches.
const float SAW_SLANT = 0.022;
// Settles a tie between equal sides the same way whatever the rounding.
const vec3 TIE_BREAK = vec3(1.002, 1.0, 1.001);

vec3 rotated(vec3 vector, vec4 rotation) {
  return vector + 2.0 * cross(rotation.xyz, cross(rotation.xyz, vector) + rotation.w * vector);
}

// 1 for the largest component and 0 for the others.
vec3 largest(vec3 values) {
  if (values.x >= values.y && values.x >= values.z) return vec3(1.0, 0.0, 0.0);
  return values.y >= values.z ? vec3(0.0, 1.0, 0.0) : vec3(0.0, 0.0, 1.0);
}

void nmMain() {
  mat3 axes = mat3(
    rotated(vec3(1.0, 0.0, 0.0), nmFit1),
    rotated(vec3(0.0, 1.0, 0.0), nmFit1),
    rotated(vec3(0.0, 0.0, 1.0), nmFit1)
  );
  vec3 scale = vec3(metersAlong(axes[0]), metersAlong(axes[1]), metersAlong(axes[2]));
  vec3 size = nmFit2.xyz * scale;

  // Sorted here, not on the CPU, because each instance has a scaling of its own.
  vec3 along = largest(dot(uGrainAxis, uGrainAxis) > 0.0 ? abs(uGrainAxis * axes) : size * TIE_BREAK);
  vec3 wide = largest(mix(size * TIE_BREAK, vec3(-1.0), along));
  mat3 sorted = mat3(wide, 1.0 - along - wide, along);
  vec3 halfSize = 0.5 * size * sorted;

  float seed = seedOf(nmFit0.w);
  vec4 random = hashCell(vec2(seed, 0.0), 1.0);
  mat2 cut = turnBy(uCutAngle + (random.x - 0.5) * 0.3 * halfSize.y / max(halfSize.x, 1e-9));
  float clearance = mix(NEAREST_PITH, FARTHEST_PITH, random.y) + 0.3 * halfSize.x;
  float distant = clearance + abs(cut[0].y) * halfSize.x + abs(cut[1].y) * halfSize.y;
  float slant = min(SAW_SLANT, 0.4 * clearance / max(halfSize.z, 1e-9)) * (random.z < 0.5 ? random.z - 1.0 : random.z);

  vec3 position = nmFit0.xyz * scale * sorted;
  vec3 normal = nmRestNormal * axes * scale.yzx * scale.zxy * sorted;
  vec2 offset = vec2(0.7 * halfSize.x * (random.w - 0.5), distant + slant * position.z);
  nmPlace = vec4(cut * position.xy + offset, position.z, seed);
  nmFacing = vec4(cut * normal.xy, normal.z, distant);
}
