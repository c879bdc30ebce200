// What a surface is, in its own space: lengths in meters, colors linear.
#include "../../gpu/shaders/math.glsl"

uniform float uRelief;

// A constant of the program, set by the glue: the low quality, which draws close detail as its mean.
bool nmIsLow = false;

// Steeper than this, a normal would turn away from the eye.
const float STEEPEST_SLOPE = 1.2;

// What the vertex library passed on; see placement.glsl.
vec4 nmPlace;
vec4 nmFacing;
vec4 nmExtra = vec4(0.0);
vec3 nmPositionW = vec3(0.0);
// 1 in a frame, whose pixels run to the right and up, and 0 in a bake.
float nmOnScreen = 0.0;

// A pixel in the pattern. Each kind of surface declares its OnPiece before it includes this file.
struct Point {
  vec3 position;
  // The sides of the pixel.
  vec3 stepX;
  vec3 stepY;
  vec3 normal;
  // A whole number, the same all over one piece.
  float seed;
  // Whether this is the reverse of a single sheet.
  bool isBack;
  OnPiece onPiece;
};

struct Surface {
  vec3 color;
  // The gradient of the height.
  vec3 slope;
  float roughness;
  float metal;
  // Reflectance straight on, and at a grazing angle.
  vec3 specular;
  float grazing;
  // The highlight spreads across the fibers, as far as the anisotropy says.
  vec3 fiber;
  float anisotropy;
  // The slope at which they leave the surface. It moves the highlight, and no other light.
  float dip;
  // The share of the pixel whose fibers run across `fiber`, as a weft does; its mean; and how their color differs.
  float crossing;
  float meanCrossing;
  vec3 crossColor;
  vec3 sheen;
  float sheenRoughness;
  float coat;
  float coatRoughness;
  vec3 coatSlope;
  // The share of the light from behind that comes through.
  vec3 transmission;
  // The share of the environment that is not hidden by the relief.
  float occlusion;
  // The share of the pixel that is not holes.
  float coverage;
  // The area of the relief over that of its plan. Lamps light it by as much more, which keeps the mean tone once the
  // relief is too small to see.
  float area;
};

Surface matteSurface() {
  vec3 none = vec3(0.0);
  return Surface(
    none, none, 1.0, 0.0, vec3(0.04), 1.0, vec3(0.0, 1.0, 0.0), 0.0, 0.0, 0.0, 0.0, none, none, 1.0, 0.0, 1.0, none,
    none, 1.0, 1.0, 1.0
  );
}

// The longer side of the pixel.
float pixelSize(Point point) {
  return sqrt(max(max(dot(point.stepX, point.stepX), dot(point.stepY, point.stepY)), 1e-14));
}

// How far the pixel reaches along a direction, times the direction's length.
float pixelAlong(Point point, vec3 direction) {
  return max(length(vec2(dot(point.stepX, direction), dot(point.stepY, direction))), 1e-7);
}

// A slope as it is shaded.
vec3 reliefOf(vec3 slope) {
  vec3 scaled = uRelief * slope;
  return scaled * inversesqrt(1.0 + dot(scaled, scaled) / (STEEPEST_SLOPE * STEEPEST_SLOPE));
}

float areaOf(vec3 slope) {
  vec3 relief = reliefOf(slope);
  return sqrt(1.0 + dot(relief, relief));
}
