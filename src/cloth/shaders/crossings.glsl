// Which thread is on top, round a pixel.

// Over one and under one, in calm colors, which needs no texture.
bool nmWithTabby = false;

uniform sampler2D uDrawdown;
// Its ends and picks, and the share of its crossings with the warp on top.
uniform vec2 uRepeat;
uniform float uWarpUp;
// See textures/drawdownTexture.ts.
uniform float uPicksPerRow;
// A texel holds 8 ends, so the 4 round any of these many are all in it.
const float ENDS_PER_TEXEL = 5.0;

// The middles of four ends, or picks, from the second.
const vec4 NEIGHBORS = vec4(-1.0, 0.0, 1.0, 2.0);

// The 4 × 4 crossings round a pixel: 1 where the warp is on top. A column is an end.
struct Crossings {
  mat4 warpUp;
  // Where the pixel is among them: from 0 at the middle of the second thread to 1 at that of the third.
  vec2 place;
  // The mean of the whole drawdown.
  float mean;
};

Crossings checkerAt(vec2 corner, vec2 place, bool isBack) {
  float isUp = 2.0 * fract(0.5 * (corner.x + corner.y + (isBack ? 1.0 : 0.0)));
  vec4 end = vec2(isUp, 1.0 - isUp).xyxy;
  return Crossings(mat4(end, end.yzwx, end, end.yzwx), place - corner - 0.5, 0.5);
}

Crossings crossingsAt(vec2 place, bool isBack) {
  vec2 corner = floor(place - 0.5);
  if (nmWithTabby) return checkerAt(corner, place, isBack);
  vec2 stride = vec2(ENDS_PER_TEXEL, uPicksPerRow);
  vec2 within = mod(corner + 0.5, uRepeat);
  vec2 texel = floor(within / stride);
  vec2 skipped = floor(within - texel * stride);
  vec4 picks = texelFetch(uDrawdown, ivec2(texel), 0);
  if (skipped.y > 0.0) {
    picks = mix(texelFetch(uDrawdown, ivec2(texel) + ivec2(0, 1), 0), picks, step(skipped.y - 1.5, NEIGHBORS));
    picks = skipped.y == 1.0 ? picks.yzwx : skipped.y == 2.0 ? picks.zwxy : picks.wxyz;
  }
  // The reverse of a cloth is its drawdown inverted.
  ivec4 bits = ivec4(255.0 * picks + 0.5) >> ivec4(int(skipped.x)) ^ ivec4(isBack ? 15 : 0);
  ivec4 one = ivec4(1);
  mat4 warpUp = mat4(vec4(bits & one), vec4(bits >> one & one), vec4(bits >> 2 * one & one),
    vec4(bits >> 3 * one & one));
  return Crossings(warpUp, place - corner - 0.5, isBack ? 1.0 - uWarpUp : uWarpUp);
}

// The four that the pixel lies between: the first end over the two picks, and then the second.
vec4 nearestOf(Crossings crossings) {
  return vec4(crossings.warpUp[1].yz, crossings.warpUp[2].yz);
}

// The share of a pixel that falls on the next end, and on the next pick. `place` is as in Crossings.
vec2 nextShares(vec2 place, vec2 pixel) {
  return clamp(0.5 + (place - 0.5) / pixel, 0.0, 1.0);
}

// The share of a pixel that falls on each of four threads.
vec4 weightsOver(float place, float pixel) {
  float perPixel = 1.0 / pixel;
  vec4 weights = clamp(0.5 + (0.5 - abs(NEIGHBORS - place)) * perPixel, 0.0, min(perPixel, 1.0));
  return weights * (1.0 / (dot(weights, vec4(1.0)) + 1e-6));
}

float warpUpOver(Crossings crossings, vec4 endWeights, vec4 pickWeights) {
  vec2 ends = endWeights.xy + endWeights.zw;
  vec2 picks = pickWeights.xy + pickWeights.zw;
  if (nmWithTabby) return mix(dot(ends, picks.yx), dot(ends, picks), crossings.warpUp[0].x);
  return dot(crossings.warpUp * endWeights, pickWeights);
}

// The threads that a pixel seems to span. A float is brightest at its middle, which sharpens the pattern.
vec2 spanOf(vec2 pixel) {
  return sqrt(max(pixel * pixel - 0.385, 0.5 * pixel * pixel));
}

// The share of the warp on top, within a thread each way.
float warpUpAround(Crossings crossings) {
  if (nmWithTabby) return 0.5;
  return warpUpOver(crossings, weightsOver(crossings.place.x, 2.0), weightsOver(crossings.place.y, 2.0));
}

// How much more the warp is on top at the next end, and at the next pick. `next` is the share of each.
vec2 risingAt(Crossings crossings, vec2 next) {
  vec4 up = nearestOf(crossings);
  return vec2(mix(up.z - up.x, up.w - up.y, next.y), mix(up.y - up.x, up.w - up.z, next.x));
}
