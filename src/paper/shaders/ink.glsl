// The user's artwork and watermark, on the mesh's own UVs or at an anchor. Both are dyes, as
// picture.field.glsl encodes them.
#include "pulp.glsl"

uniform sampler2D uArtwork;
uniform sampler2D uWatermark;
// The rows of each one's UV transform.
uniform vec3 uArtworkU;
uniform vec3 uArtworkV;
uniform vec3 uWatermarkU;
uniform vec3 uWatermarkV;
// For artwork at an anchor, the reciprocal of its width and its angle; otherwise 0.
uniform vec2 uArtworkSpread;
// 1 where there is artwork, and where there is a watermark.
uniform vec2 uHasPictures;
// 1 for an ink that covers the paper, and 1 if that is metal.
uniform vec2 uInk;
uniform float uBleed;
uniform float uImpression;
// How much of the ink shows from the back.
uniform float uShowThrough;

// In meters: how far ink wicks, how far from its rim a stroke pools, and the width and depth of a pressed edge.
const float WICK_REACH = 0.0011;
const float POOL_REACH = 0.002;
const float PRESS_BEVEL = 0.00018;
const float PRESS_DEPTH = 0.00022;
// The darkest and the lightest that ink gets, and the softness of a watermark's edge in meters.
const float INK_FLOOR = 0.022;
const float WHITEST_INK = 0.92;
const float WATERMARK_BLUR = 0.0007;

// A place in a picture, and what a meter along x and along y of the paper does to it.
struct Placement {
  vec2 place;
  mat2 perMeter;
};

// Must be called outside any branch, as it takes derivatives.
Placement placementOf(vec2 place, Point point) {
  mat2 perPixel = mat2(dFdx(place), dFdy(place));
  float area = point.stepX.x * point.stepY.y - point.stepX.y * point.stepY.x;
  mat2 toPixels = mat2(point.stepY.y, -point.stepX.y, -point.stepY.x, point.stepX.x) * (area / max(area * area, 1e-30));
  return Placement(place, perPixel * toPixels);
}

// From 0 to 1 over the artwork, where that lies at an anchor. `offset` is from there.
Placement aboutAnchor(Placement offset) {
  vec2 texels = vec2(textureSize(uArtwork, 0));
  vec2 perMeter = uArtworkSpread.x * vec2(1.0, texels.x / texels.y);
  mat2 spread = mat2(perMeter.x, 0.0, 0.0, perMeter.y) * turnBy(-uArtworkSpread.y);
  return Placement(spread * offset.place + 0.5, spread * offset.perMeter);
}

Placement placed(Placement uvs, vec3 rowU, vec3 rowV) {
  mat2 transform = mat2(rowU.x, rowV.x, rowU.y, rowV.y);
  return Placement(transform * uvs.place + vec2(rowU.z, rowV.z), transform * uvs.perMeter);
}

// The artwork, some meters from a place in its frame, over a pixel with these sides in meters.
vec4 artworkOver(Placement frame, vec2 offset, vec2 sideX, vec2 sideY) {
  Placement art = placed(frame, uArtworkU, uArtworkV);
  vec4 texel = textureGrad(uArtwork, art.place + art.perMeter * offset, art.perMeter * sideX, art.perMeter * sideY);
  if (uArtworkSpread.x == 0.0) return texel;
  vec2 fromMiddle = frame.place + frame.perMeter * offset - 0.5;
  vec2 pixel = max(max(abs(frame.perMeter * sideX), abs(frame.perMeter * sideY)), 1e-6);
  return texel * bandCoverage(fromMiddle.x, 0.5, pixel.x) * bandCoverage(fromMiddle.y, 0.5, pixel.y);
}

// The artwork some meters away, blurred over some meters.
vec4 artworkAt(Placement frame, vec2 offset, float blur) {
  return artworkOver(frame, offset, vec2(blur, 0.0), vec2(0.0, blur));
}

struct Ink {
  // What it leaves of the light that the paper reflects, and of that from behind.
  vec3 reflected;
  vec3 passed;
  // The share of the pixel that an ink with a body covers, and that times its color.
  float cover;
  vec3 body;
};

// It misses the deepest hollows of the nap, and the edge of a stroke most, unless it is pressed into them.
Ink coveringInk(Pulp pulp, vec4 stroke, bool isBack) {
  float hollow = clamp(-1.6 * pulp.fiber * uNap - 0.3 * pulp.tooth.x * uTooth - 0.1, 0.0, 1.0);
  float laid = 1.0 - (1.0 - 0.8 * uImpression) * hollow * (1.0 - 0.6 * stroke.a);
  vec3 passed = vec3(1.0 - laid * stroke.a);
  if (isBack) return Ink(vec3(1.0), passed, 0.0, vec3(0.0));
  return Ink(passed, passed, laid * stroke.a, laid * WHITEST_INK * stroke.rgb);
}

Ink soakedInk(Pulp pulp, Placement art, vec4 stroke, vec2 ragged, float pixel, bool isBack) {
  vec4 halo = artworkAt(art, 3.0 * ragged, WICK_REACH * uBleed + pixel);
  vec4 around = artworkAt(art, vec2(0.0), POOL_REACH + pixel);

  // Ink runs out of the stroke along the fibers, and only where there is ink to draw.
  float drawn = halo.a * (1.0 + 2.2 * pulp.fiber - 0.3 * pulp.cloud.w);
  float wicked = min(2.0 * uBleed, 1.0) * smoothstep(0.2, 0.62, drawn) * resolved(pixel, 0.0003, 0.001);
  vec4 wet = mix(stroke, 0.85 * halo / max(halo.a, 0.3), wicked * max(1.0 - stroke.a / max(halo.a, 0.01), 0.0));
  // It dries darker at a rim and at the end of a stroke, where less of it lies around, and in the hollows.
  float pooling = (0.3 + uBleed) * (0.9 * max(stroke.a - around.a, 0.0) - 0.16);
  float film = max(1.0 + pooling - 0.1 * pulp.tooth.x * uTooth - 0.14 * pulp.fiber + 0.04 * uBleed * pulp.cloud.w, 0.3);
  vec3 inkColor = pow(max(wet.rgb / max(wet.a, 1e-3), INK_FLOOR), vec3(film));
  vec3 inked = mix(vec3(1.0), inkColor, wet.a);
  vec3 shown = 1.0 + uShowThrough * (1.0 - 0.35 * clamp(pulp.weight, -1.0, 2.0)) * (halo.rgb - halo.a);
  return Ink(isBack ? shown : inked, inked, 0.0, vec3(0.0));
}

Ink inkOn(inout Pulp pulp, Point point, Placement own, bool isBack) {
  Ink ink = Ink(vec3(1.0), vec3(1.0), 0.0, vec3(0.0));
  if (!nmHasPictures || uHasPictures.x == 0.0) return ink;
  Placement art = own;
  if (uArtworkSpread.x > 0.0) art = aboutAnchor(own);
  float pixel = pixelSize(point);
  vec2 ragged = mix(uBleed, 0.25, uInk.x) * 0.00006 * (pulp.tooth.yz + pulp.tooth.w);
  vec4 stroke = artworkOver(art, ragged, 0.7 * point.stepX.xy, 0.7 * point.stepY.xy);
  if (uInk.x > 0.0) ink = coveringInk(pulp, stroke, isBack);
  else ink = soakedInk(pulp, art, stroke, ragged, pixel, isBack);
  // A film fills the finest of the nap.
  pulp.slope *= 1.0 - (0.25 + 0.25 * uInk.y) * ink.cover;

  if (uImpression > 0.0) {
    float reach = PRESS_BEVEL + 0.5 * pixel;
    vec2 fall = vec2(
      artworkAt(art, vec2(reach, 0.0), reach).a - artworkAt(art, vec2(-reach, 0.0), reach).a,
      artworkAt(art, vec2(0.0, reach), reach).a - artworkAt(art, vec2(0.0, -reach), reach).a
    );
    // The type flattens the tooth that it presses, and raises the back a little.
    pulp.slope *= 1.0 - 0.7 * uImpression * stroke.a;
    pulp.slope += (isBack ? 0.3 : -1.0) * uImpression * PRESS_DEPTH * fall / reach;
  }
  return ink;
}

// How much thinner the wire of the watermark left the sheet, from 0 to 1.
float watermarkAt(Point point, Placement uvs) {
  if (!nmHasPictures || uHasPictures.y == 0.0) return 0.0;
  Placement mark = placed(uvs, uWatermarkU, uWatermarkV);
  float blur = WATERMARK_BLUR + pixelSize(point);
  return textureGrad(uWatermark, mark.place, mark.perMeter[0] * blur, mark.perMeter[1] * blur).a;
}
