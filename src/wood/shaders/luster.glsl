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
// The square of a highlight's width that a variance of 1 in the dip adds.
const float GLINT_SPREAD = 3.0;
// Babylon's highlight loses light as it widens: the share of that which the wood's body makes up.
const float MADE_UP = 0.6;
// The share of the dip that still shows at a graze.
const float GRAZING_DIP = 0.2;
// What a pixel keeps of a wave, as its width goes from the first to the second share of that.
const vec2 WAVE_LOST = vec2(0.1, 1.0);

// A wave's dip, of which the pixel keeps a share, and the variance of the rest.
vec2 partlyKept(float dip, float variance, float share) {
  return vec2(share * dip, (1.0 - share * share) * variance);
}

// Ripples run across the board for a few centimeters, then fork or fade.
vec2 curlAt(Growth growth, Point point, float bundle) {
  float across = growth.bark.x + 0.8 * growth.radius;
  vec4 waver = noiseAt(vec2(across / 0.06, (growth.bark.y + 0.15 * across) / 0.05), 0.5 * pixelSize(point) / 0.05);
  float phase = TURN * (growth.bark.y + 0.1 * across) / CURL_PITCH + 0.5 * bundle;
  float pixel = pixelAlong(point, vec3(0.0, 0.0, 1.0)) / CURL_PITCH;
  pixel = length(vec2(pixel, pixelSize(point) / 0.06));
  float steepest = uCurl * CURL_DIP * clamp(0.9 + 0.25 * waver.x, 0.2, 1.3);
  // Two trains of ripples beat against each other, so that single ones fork and end.
  vec2 heights = steepest * vec2(0.7, 0.55);
  // Under half: the sum of the two is seldom steep, so it spreads a highlight less than one wave would.
  vec2 variances = 0.34 * heights * heights;
  vec2 dips = heights * sin(vec2(phase + 2.2 * waver.x, 0.64 * phase + 1.3 * waver.y + 30.0 * across));
  return partlyKept(dips.x, variances.x, resolved(pixel, WAVE_LOST.x, WAVE_LOST.y)) +
    partlyKept(dips.y, variances.y, resolved(0.64 * pixel, WAVE_LOST.x, WAVE_LOST.y)) +
    vec2(0.15 * uCurl * CURL_DIP * waver.z, 0.0);
}

// The tree's grain spirals one way for some years, and then the other.
vec2 ribbonAt(Growth growth, float steepest, float radialPixel, float bundle) {
  float years = growth.radius / RIBBON_PITCH;
  float pixel = radialPixel / RIBBON_PITCH;
  float drift = 2.3 * years + 3.0 * growth.bark.y;
  float spiral = sin(TURN * years + 1.7 * sin(drift) + 0.55 * bundle);
  float rate = 1.0 + 0.62 * cos(drift) * resolved(pixel, 1.0, 2.5);
  return partlyKept(steepest * spiral, 0.5 * steepest * steepest, resolved(rate * pixel, WAVE_LOST.x, WAVE_LOST.y));
}

// The slope at which the fibers leave the surface, and its variance within the pixel.
vec2 dipAt(Growth growth, Point point, float radialPixel, vec2 bundles) {
  vec2 facing =
    vec2(dot(growth.outward, point.normal), growth.outward.y * point.normal.x - growth.outward.x * point.normal.y);
  vec2 dip = vec2(dot(growth.dip, facing) + 0.022 * bundles.y, 0.0);
  float own = point.onPiece.joints.own;
  if (!nmWithRipples) return own * dip;

  if (uCurl > 0.0) dip += curlAt(growth, point, bundles.x);
  dip += ribbonAt(growth, uRibbon * RIBBON_DIP * (facing.y + 0.4 * facing.x), radialPixel, bundles.x);
  return vec2(0.0, dip.y) + partlyKept(dip.x, dip.x * dip.x, own);
}

// Fibers that dip both ways within a pixel spread its highlight along them. Across them it stays as wide as it was.
void spreadGlint(inout Surface wood, float variance) {
  float along = wood.roughness * wood.roughness;
  float across = mix(along, 1.0, wood.anisotropy * wood.anisotropy);
  along = min(sqrt(along * along + GLINT_SPREAD * variance), max(along, 0.95));
  // As in surface/evenLight.ts.
  vec2 mirrored = min(1.53 - 1.19 * vec2(wood.roughness, sqrt(along)), 1.0);
  wood.color += MADE_UP * (mirrored.x - mirrored.y) * wood.specular;
  wood.roughness = sqrt(along);
  wood.anisotropy = sqrt(max(across - along, 0.0) / max(1.0 - along, 0.01));
}

// From low down the eye looks through much more of the finish and of the top cells, which blur the ripples' glint.
void blurDipAtGraze(inout Surface wood, float facing) {
  vec2 dip = partlyKept(wood.dip, wood.dip * wood.dip, mix(GRAZING_DIP, 1.0, smoothstep(0.15, 0.65, facing)));
  wood.dip = dip.x;
  spreadGlint(wood, dip.y);
}
