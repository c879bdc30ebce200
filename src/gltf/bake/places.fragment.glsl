// Where a point is on a flat material, in meters, as the bytes of two floats; and whether light may pass there.
#include "../../surface/shaders/flat.glsl"

vec4 nmAcross;
vec4 nmAlong;
float nmIsBacklit;

// Not every device can draw into floats.
vec4 bytesOf(float value) {
  return vec4((uvec4(floatBitsToUint(value)) >> uvec4(0u, 8u, 16u, 24u)) & 255u) / 255.0;
}

void nmMain() {
  Point point = pointOn(vec3(0.0), vec3(0.0), vec3(0.0), 0.0, false);
  nmAcross = bytesOf(point.position.x);
  nmAlong = bytesOf(point.position.y);
  nmIsBacklit = isBacklit(point);
}
