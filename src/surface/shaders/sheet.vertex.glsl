// Lays a sheet material on a mesh, from the attributes of fit/sheet.ts.
#include "placement.glsl"

// Set by a finished object, whose UVs are exact; otherwise zero.
uniform vec2 uMetersPerUv;

float stretchOf(vec2 share, vec3 scale) {
  return sqrt(dot(vec3(share, max(1.0 - share.x - share.y, 0.0)), scale * scale));
}

void nmMain() {
  vec3 scale =
    vec3(metersAlong(vec3(1.0, 0.0, 0.0)), metersAlong(vec3(0.0, 1.0, 0.0)), metersAlong(vec3(0.0, 0.0, 1.0)));
  float seed = seedOf(floor(nmFit0.w / 2.0));
  float thin = mod(nmFit0.w, 2.0);
  nmExtra = nmFit2;
  if (uMetersPerUv.x > 0.0) {
    // All the meshes of a finished object are cut from one piece.
    nmPlace = vec4(nmFit2.xy * uMetersPerUv * scale.xy * uUnitsPerMeter, 0.0, seedOf(0.0));
    nmFacing = vec4(0.0, 0.0, 1.0, 1.0);
  } else if (nmFit1.x < 0.0) {
    nmPlace = vec4(nmFit0.xyz * scale, seed);
    nmFacing = vec4(nmRestNormal * scale.yzx * scale.zxy, thin);
  } else {
    nmPlace = vec4(nmFit0.xy * vec2(stretchOf(nmFit1.xy, scale), stretchOf(nmFit1.zw, scale)), 0.0, seed);
    nmFacing = vec4(0.0, 0.0, 1.0, thin);
  }
}
