// Single fibers, from fibers/hairField.ts. Each channel has a mean of 0:
//   xy  those of a yarn that runs along x: their lightness, and their slope across it
//   z   the lightness of a brushed nap
//   w   stray hairs
#include "../../surface/shaders/fibers.glsl"
#include "../../surface/shaders/strands.glsl"

uniform sampler2D uHairField;
uniform float uFuzz;
uniform float uNap;
uniform float uLint;

const float HAIR_TEXELS = 512.0;
// In meters: a texel of the hairs, for a fine yarn, and of a nap; and the length and the width of lint.
const float HAIR_TEXEL = 0.000036;
const float NAP_TEXEL = 0.000055;
const float LINT_LENGTH = 0.005;
const float LINT_WIDTH = 0.00005;
// The pixels between which each is lost: in texels, but lint in meters.
const vec2 HAIRS_LOST = vec2(3.5, 6.5);
const vec2 NAP_LOST = vec2(10.0, 20.0);
const vec2 LINT_LOST = vec2(0.00012, 0.00026);
// The scale of a deep nap's lower layer, and its blur in texels.
const float LOWER_NAP = 0.37;
const float LOWER_NAP_BLUR = 1.6;
const vec3 PALE_LINT = vec3(0.42, 0.4, 0.37);
const vec3 DARK_LINT = vec3(0.1, 0.08, 0.06);

// Both are in texels.
vec4 fibersAt(vec2 place, float pixel) {
  return fiberTexel(textureLod(uHairField, place / HAIR_TEXELS, mipLevel(0.8 * pixel)));
}

// Nothing, once a pixel is so large that they are lost. `wander` bends the tile, so that it does not show.
vec4 hairsAt(Point point, vec2 wander, float pitch) {
  float texel = HAIR_TEXEL + 0.008 * pitch;
  float pixel = pixelSize(point) / texel;
  float detail = nmIsLow ? 0.0 : resolved(pixel, HAIRS_LOST.x, HAIRS_LOST.y);
  return detail > 0.0 ? detail * fibersAt(turnBy(0.9) * (point.position.xy + wander) / texel, pixel) : vec4(0.0);
}

// The lightness of a nap that is brushed across the cloth. A deep one has two layers, whose tiles never meet.
float napAt(Point point, vec2 wander) {
  vec2 place = (point.position.xy + wander) / NAP_TEXEL;
  float pixel = pixelSize(point) / NAP_TEXEL;
  float deep = smoothstep(0.3, 0.9, uNap);
  float detail = nmIsLow ? 0.0 : resolved(pixel, NAP_LOST.x, NAP_LOST.y);
  float upper = detail > 0.0 ? detail * fibersAt(turnBy(0.07) * place, pixel).z : 0.0;
  // The lower one is seen through the upper, and so is soft.
  float lower = deep > 0.0 ? fibersAt(turnBy(-0.14) * place * -LOWER_NAP, LOWER_NAP * pixel + LOWER_NAP_BLUR).z : 0.0;
  return (1.0 - 0.33 * deep) * upper + 0.73 * deep * lower;
}

// Foreign fibers that have settled on the cloth.
vec3 withLint(vec3 color, Point point, vec2 kink) {
  float detail = resolved(pixelSize(point), LINT_LOST.x, LINT_LOST.y);
  if (nmIsLow || detail * uLint == 0.0) return color;
  Strand lint = strandAt(point, Strands(LINT_LENGTH, LINT_WIDTH, 0.5 * uLint, 1.0, LINT_WIDTH), turnBy(0.4), kink, 5.0);
  return mix(color, mix(DARK_LINT, PALE_LINT, lint.tone), 0.3 * detail * lint.coverage);
}
