// Yarn that stands in loops, from fibers/loopFields.ts: a bouclé's curls, or the stitches of a knit.
#include "ground.glsl"
#include "hairs.glsl"

uniform sampler2D uLoopField;
uniform float uLoops;
// The weft's part in the color of a knit, which has only one yarn.
uniform float uKnitWeft;

// A bouclé's tile, in texels and in meters.
const float LOOP_TEXELS = 512.0;
const float LOOP_TILE = 0.024;
// The stitches along each side of a knit's tile, and the texels to one.
const float KNIT_REPEAT = 4.0;
const float STITCH_TEXELS = 64.0;
// What the field's openness and its slope are scaled by, in a bouclé and in a knit.
const vec2 CURL_RELIEF = vec2(0.4, 0.26);
const vec2 STITCH_RELIEF = vec2(0.34, 0.36);
// The yarn that goes into a stitch, in crossings of a weave.
const float YARN_PER_STITCH = 3.0;

// The steps are in tiles.
vec4 loopFieldAt(vec2 tile, vec2 stepX, vec2 stepY, vec2 texels) {
  vec2 sides = max(vec2(length(texels * stepX), length(texels * stepY)), 1.0);
  if (!nmIsLow && max(sides.x, sides.y) > ROUND_ENOUGH * min(sides.x, sides.y))
    return fiberTexel(textureGrad(uLoopField, tile, stepX, stepY));
  return fiberTexel(textureLod(uLoopField, tile, mipLevel(sqrt(sides.x * sides.y))));
}

// The openness of a bouclé, and its slope. Two layers lie at unrelated scales and turns, so that neither's tile shows.
vec3 curlsAt(Point point, vec2 wander) {
  vec3 curls = vec3(0.0);
  mat2 turn = turnBy(0.7);
  for (int layer = 0; layer < 2; layer++) {
    mat2 toTile = turn * (1.0 / (LOOP_TILE * (1.0 + 0.31 * float(layer))));
    vec2 tile = toTile * (point.position.xy + wander);
    vec4 loops = loopFieldAt(tile, 0.9 * (toTile * point.stepX.xy), 0.9 * (toTile * point.stepY.xy), vec2(LOOP_TEXELS));
    // The step from one curl down to the next is no wall.
    vec2 eased = loops.yz * inversesqrt(1.0 + 0.3 * dot(loops.yz, loops.yz));
    curls = curls * (1.0 - loops.w) + CURL_RELIEF.xyy * vec3(loops.x, eased * turn);
    turn = turn * turnBy(1.7);
  }
  return curls;
}

// Wales run as ends do, and courses as picks.
Ground knitAt(Threads even, Threads ends, vec4 starts, float fray, bool isBack) {
  float detail = resolved(max(ends.pixel.x, ends.pixel.y), 0.25, 0.6);
  // Each needle draws its loops a little differently.
  Spin needle = evenSpin();
  if (detail > 0.0) needle = spinAt(vec2(floor(ends.place.x) + 0.5, ends.place.y), uUneven.x, starts.xy);
  vec2 place = ends.place + fray + vec2(detail * needle.stray * abs(sin(0.5 * TURN * ends.place.x)), 0.0);
  // The field is four tiles wide: the face twice, and then the back.
  vec2 perStitch = 1.0 / (KNIT_REPEAT * vec2(4.0, 1.0));
  vec2 tile = vec2(mod(place.x + 0.5 * KNIT_REPEAT, KNIT_REPEAT) + (isBack ? 2.5 : 0.5) * KNIT_REPEAT, place.y) *
    perStitch;
  vec4 stitch = vec4(0.0);
  // Beyond this, the field is its mean.
  if (min(0.5 * ends.pixel.x, ends.pixel.y) < 1.0)
    stitch = loopFieldAt(tile, 0.7 * ends.stepX * perStitch, 0.7 * ends.stepY * perStitch, STITCH_TEXELS / perStitch);
  // A course's color and tone follow its yarn up and down the loops.
  ends.place.y += detail * stitch.w;
  vec2 used = vec2(1.0, YARN_PER_STITCH);
  Threads yarn = Threads(ends.place.yx * used, ends.stepX.yx * used, ends.stepY.yx * used, ends.pixel.yx * used, used);
  Spin spin = kinked(spinOver(yarn, uUneven.y, starts.zw), detail);
  spin.tone += 0.5 * detail * needle.tone;
  vec2 shares = vec2(1.0 - uKnitWeft, uKnitWeft);
  vec2 slope = STITCH_RELIEF.y * crimpDepth() * stitch.yz;
  Yarns yarns = Yarns(shares, STITCH_RELIEF.x * crimpDepth() * (1.0 - spin.swell) * stitch.x * shares,
    shares.x * slope, shares.y * slope, 1.0);
  return Ground(yarns, shares, ordersOver(even, ends), spin, spin);
}
