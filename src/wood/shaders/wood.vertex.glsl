// Gives each part its grain frame, from the attributes of fit/solid/solidFit.ts: x across the blank's wide face, y through
// it, and z along the grain. nmExtra is half the blank's size.
#include "../../surface/shaders/placement.glsl"

// The direction of the grain in the mesh, or zero for the blank's longest side.
uniform vec3 uGrainAxis;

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
    rotated(vec3(1.0, 0.0, 0.0), nmFit1), rotated(vec3(0.0, 1.0, 0.0), nmFit1), rotated(vec3(0.0, 0.0, 1.0), nmFit1)
  );
  vec3 scale = vec3(metersAlong(axes[0]), metersAlong(axes[1]), metersAlong(axes[2]));
  vec3 size = nmFit2.xyz * scale;

  // Sorted here, not on the CPU, because each instance has a scaling of its own.
  vec3 along = largest(dot(uGrainAxis, uGrainAxis) > 0.0 ? abs(uGrainAxis * axes) : size * TIE_BREAK);
  vec3 wide = largest(mix(size * TIE_BREAK, vec3(-1.0), along));
  mat3 sorted = mat3(wide, 1.0 - along - wide, along);
  nmPlace = vec4(nmFit0.xyz * scale * sorted, seedOf(nmFit0.w));
  nmFacing = vec4(nmRestNormal * axes * scale.yzx * scale.zxy * sorted, 0.0);
  nmExtra = vec4(0.5 * size * sorted, 0.0);
}
