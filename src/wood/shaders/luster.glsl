// Chatoyance. Under the finish, each fiber throws light back in a cone about itself, so wood lights up wherever its
// fibers dip by the right angle, and the bright bands move with the lamp or the eye (Marschner et al. 2005).
#include "tree.glsl"

// Whether there is curl or ribbon.
bool nmWithRipples = false;

uniform float uCurl;
uniform float uRibbon;

// Meters between the ripples of curly grain, and between the stripes of interlocked grain; and the steepest dips.
const float CURL_PITCH = 0.0115;
const float CURL_DIP = 0.2;
const float RIBBON_PITCH = 0.026;
const float RIBBON_DIP = 0.28;

// The slope at which the fibers leave the surface.
float dipAt(Growth growth, Point point, float radialPixel, vec2 bundles) {
  vec2 facing =
    vec2(dot(growth.outward, point.normal), growth.outward.y * point.normal.x - growth.outward.x * point.normal.y);
  float dip = dot(growth.dip, facing) + 0.022 * bundles.y;
  if (!nmWithRipples) return dip;

  float pixel = pixelSize(point);
  if (uCurl > 0.0) {
    // Ripples run across the board for a few centimeters, then fork or fade.
    float across = growth.bark.x + 0.8 * growth.radius;
    vec4 waver = noiseAt(vec2(across / 0.06, (growth.bark.y + 0.15 * across) / 0.05), pixel / 0.05);
    float phase = TURN * (growth.bark.y + 0.1 * across) / CURL_PITCH + 0.5 * bundles.x;
    // Two trains of ripples beat against each other, so that single ones fork and end.
    float ripple = 0.7 * sin(phase + 2.2 * waver.x) + 0.55 * sin(0.64 * phase + 1.3 * waver.y + 30.0 * across);
    float detail = resolved(pixelAlong(point, vec3(0.0, 0.0, 1.0 / CURL_PITCH)), 0.2, 0.5);
    dip += uCurl * CURL_DIP * (detail * ripple * clamp(0.9 + 0.25 * waver.x, 0.2, 1.3) + 0.15 * waver.z);
  }
  // The tree's grain spirals one way for some years, and then the other.
  float years = growth.radius / RIBBON_PITCH;
  float spiral = sin(TURN * years + 1.7 * sin(2.3 * years + 3.0 * growth.bark.y) + 0.55 * bundles.x);
  return dip +
    uRibbon * RIBBON_DIP * spiral * (facing.y + 0.4 * facing.x) * resolved(radialPixel / RIBBON_PITCH, 0.15, 0.45);
}
