// Lays a flat material on a mesh, from the attributes of fit/flat/flatFit.ts.
#include "placement.glsl"

// Set by a finished object, whose UVs are exact; otherwise zero.
uniform vec2 uMetersPerUv;
// 1 in a left-handed scene, and -1 in a right-handed one.
uniform float uHandedness;

float stretchOf(vec2 share, vec3 scale) {
  return sqrt(dot(vec3(share, max(1.0 - share.x - share.y, 0.0)), scale * scale));
}

// The direction of an axis, as fit/pose.ts numbers them.
vec3 axisOf(float number) {
  return sign(number) * step(abs(abs(number) - vec3(1.0, 2.0, 3.0)), vec3(0.5));
}

void nmMain() {
  vec3 scale =
    vec3(metersAlong(vec3(1.0, 0.0, 0.0)), metersAlong(vec3(0.0, 1.0, 0.0)), metersAlong(vec3(0.0, 0.0, 1.0)));
  float seed = seedOf(floor(nmFit0.w / 2.0));
  float thin = mod(nmFit0.w, 2.0);
  // The fit is for a left-handed space. In a mirrored one the cloth is turned over, so that a twill leans as before.
  float right = dot(cross(nmWorld[0].xyz, nmWorld[1].xyz), nmWorld[2].xyz) < 0.0 ? -uHandedness : uHandedness;
  nmExtra = nmFit2;
  if (uMetersPerUv.y > 0.0) {
    // All the meshes of a finished object are cut from one piece.
    nmPlace = vec4(nmFit2.xy * uMetersPerUv * scale.xy * uUnitsPerMeter, 0.0, seedOf(0.0));
    nmFacing = vec4(0.0, 0.0, 1.0, 1.0);
  } else if (nmFit1.x < 0.0) {
    vec3 up = axisOf(nmFit1.y);
    vec3 back = axisOf(nmFit1.z);
    mat3 upright = mat3(right * cross(up, back), up, -back);
    nmPlace = vec4(nmFit0.xyz * scale * upright, seed);
    nmFacing = vec4(nmRestNormal * scale.yzx * scale.zxy * upright, thin);
  } else {
    nmPlace = vec4(nmFit0.xy * vec2(right * stretchOf(nmFit1.xy, scale), stretchOf(nmFit1.zw, scale)), 0.0, seed);
    nmFacing = vec4(0.0, 0.0, 1.0, thin);
  }
}
