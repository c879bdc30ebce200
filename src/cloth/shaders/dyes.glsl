// The color of the yarns: dye, print, blotches and wear.
#include "../../surface/shaders/flat.glsl"
#include "orders.glsl"

uniform sampler2D uPrint;
// The print's width in meters.
uniform float uPrintSize;
uniform float uMottling;
uniform float uStreaks;
uniform float uWear;

// Sizes in meters: a blotch of the dye, and a streak down the warp. And in threads, the waves that they wander in.
const float BLOTCH_SIZE = 0.12;
const vec2 STREAK_SIZE = vec2(0.02, 0.55);
const float WAVE_THREADS = 34.0;
const float BLOTCH_TURN = 0.6;
// Worn yarn goes toward the color of the bare fiber.
const vec3 BARE_FIBER = vec3(0.62, 0.6, 0.56);

// How this piece of cloth differs from place to place. Each is a read of the noise.
struct Variation {
  vec4 wave;
  vec4 blotch;
  float streak;
};

Variation variationAt(Point point, vec4 piece, float pitch) {
  vec2 place = point.position.xy;
  float pixel = 0.6 * pixelSize(point);
  float waveSize = WAVE_THREADS * pitch;
  float streakPixel = 0.6 * pixelAlong(point, vec3(1.0 / STREAK_SIZE.x, 0.0, 0.0));
  // At the low quality, streaks take the read of the waves, which they hide.
  vec4 wave = vec4(0.0);
  if (!nmIsLow || uStreaks < 0.5) wave = noiseAt(place / waveSize + NOISE_CELLS * piece.xy, pixel / waveSize);
  return Variation(
    wave,
    noiseAt(turnBy(BLOTCH_TURN) * place / BLOTCH_SIZE + NOISE_CELLS * piece.zw, pixel / BLOTCH_SIZE),
    uStreaks > 0.0 ? noiseAt(place / STREAK_SIZE + NOISE_CELLS * piece.yw, streakPixel).w : 0.0
  );
}

// What a print leaves of the yarn's color. It creeps along each yarn, and soaks only partly through to the back.
vec3 printAt(Point point, vec2 creep) {
  if (!nmHasPictures) return vec3(1.0);
  vec2 texels = vec2(textureSize(uPrint, 0));
  vec2 toTile = vec2(1.0, texels.x / texels.y) / uPrintSize;
  vec4 dye =
    textureGrad(uPrint, (point.position.xy + creep) * toTile, point.stepX.xy * toTile, point.stepY.xy * toTile);
  return 1.0 + (point.isBack ? 0.7 : 1.0) * (dye.rgb - dye.a);
}

struct Dyes {
  vec3 warp;
  vec3 weft;
  // The warp's, before each yarn's own tone and the wear.
  vec3 even;
};

vec3 rubbed(vec3 own, vec3 dyed, float worn) {
  return mix(dyed, mix(sqrt(own), BARE_FIBER, 0.25), 0.5 * worn);
}

// `handling` is the wear that comes of a place on a finished panel.
Dyes dyesAt(Point point, Variation varies, Orders own, Spin warp, Spin weft, vec2 pitch, float handling) {
  float mottle = 1.0 + uMottling * (0.05 * varies.blotch.x + 0.05 * varies.blotch.w + 0.04 * varies.wave.w);
  vec3 dyeing = mottle * printAt(point, 6.0 * vec2(weft.stray, warp.stray) * pitch);
  float patchy = 0.3 + 0.2 * varies.blotch.x + 0.1 * varies.wave.w + 0.1 * varies.streak + handling;
  float worn = clamp((uWear + 0.25 * handling) * patchy, 0.0, 1.0);
  vec3 warpDye = rubbed(own.warp.rgb, own.warp.rgb * dyeing, worn) * warp.tone * (1.0 + 0.14 * uStreaks * varies.streak);
  // Where a ring-dyed yarn is rubbed, its white core shows.
  warpDye = max(warpDye + 0.3 * uWear * (warp.tone - 1.0) * BARE_FIBER, 0.62 * warpDye);
  return Dyes(warpDye, rubbed(own.weft.rgb, own.weft.rgb * dyeing, worn) * weft.tone, own.warp.rgb * dyeing);
}
