// What a surface is, in its own space: lengths in meters, colors linear.
#include "math.glsl"

struct Point {
  vec3 position;
  // The sides of the pixel.
  vec3 stepX;
  vec3 stepY;
  vec3 normal;
  // A whole number, the same all over one piece.
  float seed;
  // Whatever the surface's vertex library passed on.
  float note;
  vec4 extra;
};

struct Surface {
  vec3 color;
  // The gradient of the height.
  vec3 slope;
  float roughness;
  // Reflectance straight on, and at a grazing angle.
  vec3 specular;
  float grazing;
  // The highlight spreads across the fibers, as far as the anisotropy says.
  vec3 fiber;
  float anisotropy;
  // The share of the pixel whose fibers run across `fiber`, as a weft does.
  float crossing;
  vec3 sheen;
  float sheenRoughness;
  float coat;
  float coatRoughness;
  vec3 coatSlope;
  // The share of the light from behind that comes through.
  vec3 transmission;
  // The share of the environment that is not hidden by the relief.
  float occlusion;
};

Surface matteSurface() {
  vec3 none = vec3(0.0);
  return Surface(none, none, 1.0, vec3(0.04), 1.0, vec3(0.0, 1.0, 0.0), 0.0, 0.0, none, 1.0, 0.0, 1.0, none, none, 1.0);
}

// The longer side of the pixel.
float pixelSize(Point point) {
  return sqrt(max(max(dot(point.stepX, point.stepX), dot(point.stepY, point.stepY)), 1e-14));
}

// How far the pixel reaches along a direction, times the direction's length.
float pixelAlong(Point point, vec3 direction) {
  return max(length(vec2(dot(point.stepX, direction), dot(point.stepY, direction))), 1e-7);
}
