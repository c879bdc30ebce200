// The color of the yarns: dye, print, blotches and wear.
#include "../../surface/shaders/flat.glsl"
#include "../../gpu/shaders/noise.glsl"
#include "ground.glsl"

uniform sampler2D uPrint;
// The print's width in meters.
uniform float uPrintSize;
// A place in the pattern, and the share of the print that lies left of it and below it.
uniform vec3 uPrintOrigin;
uniform float uPrintIsOnce;
uniform float uMottling;
uniform float uStreaks;
uniform float uWear;
// The light that has been through both sets, for each of the product of their colors. See undiffused in threads.ts.
uniform float uDiffused;

// Sizes in meters: a blotch of the dye, and a streak down the warp. And in threads, the waves that they wander in.
const float BLOTCH_SIZE = 0.12;
const vec2 STREAK_SIZE = vec2(0.02, 0.55);
const float WAVE_THREADS = 34.0;
const float BLOTCH_TURN = 0.6;
// The share of the light that a white yarn bounces back out of a hollow.
const float BOUNCED = 0.92;
// What a dye of a busy pattern gains, for each of itself.
const float BUSY_CONTRAST = 0.22;
// What the surfaces of dark fibers add.
const float GLITTER = 0.008;
// Worn yarn goes toward the color of the bare fiber.
const vec3 BARE_FIBER = vec3(0.62, 0.6, 0.56);

// How this piece of cloth differs from place to place. Each is a read of the noise.
struct Variation {
  vec4 wave;
  vec4 blotch;
  vec4 streak;
};

// Where `isSmooth`, no thread or cord shows, so none needs to wander.
Variation variationAt(Point point, vec4 piece, float pitch, bool isSmooth) {
  vec2 place = point.position.xy;
  float pixel = 0.6 * pixelSize(point);
  float waveSize = WAVE_THREADS * pitch;
  float streakPixel = 0.6 * pixelAlong(point, vec3(1.0 / STREAK_SIZE.x, 0.0, 0.0));
  // At the low quality, streaks take the read of the waves, which they hide.
  vec4 wave = vec4(0.0);
  if (!isSmooth && (!nmIsLow || uStreaks < 0.5)) wave = noiseAt(place / waveSize + NOISE_CELLS * piece.xy,
    pixel / waveSize);
  return Variation(
    wave,
    noiseAt(turnBy(BLOTCH_TURN) * place / BLOTCH_SIZE + NOISE_CELLS * piece.zw, pixel / BLOTCH_SIZE),
    uStreaks > 0.0 ? noiseAt(place / STREAK_SIZE + NOISE_CELLS * piece.yw, streakPixel) : vec4(0.0)
  );
}

// What a print leaves of the yarn's color. It creeps along each yarn, and soaks only partly through to the back.
vec3 printAt(Point point, vec2 creep) {
  if (!nmHasPictures) return vec3(1.0);
  vec2 texels = vec2(textureSize(uPrint, 0));
  vec2 toTile = vec2(1.0, texels.x / texels.y) / uPrintSize;
  vec2 place = (point.position.xy + creep - uPrintOrigin.xy) * toTile + uPrintOrigin.z;
  vec4 steps = vec4(point.stepX.xy, point.stepY.xy) * toTile.xyxy;
  vec4 dye = textureGrad(uPrint, place, steps.xy, steps.zw);
  vec2 pixel = max(max(abs(steps.xy), abs(steps.zw)), 1e-6);
  // Short of the edge by half a texel, where the far side would bleed in.
  vec2 inside = 0.5 - 0.5 / max(texels, 16.0);
  dye *= mix(1.0, bandCoverage(place.x - 0.5, inside.x, pixel.x) * bandCoverage(place.y - 0.5, inside.y, pixel.y),
    uPrintIsOnce);
  return 1.0 + (point.isBack ? 0.7 : 1.0) * (dye.rgb - dye.a);
}

// What a dye gains for each of openness. Light bounces in the hollows, so white stays even and a color deepens.
// Where a pixel mixes the dyes of a busy pattern, a curve would shift their mean.
vec3 contrastOf(vec3 dye) {
  vec3 own = dye * (1.0 - BOUNCED * dye) + min(0.5 * dye, GLITTER);
  return mix(BUSY_CONTRAST * dye, own, min(3.0 * freedom, 1.0));
}

vec3 shaded(vec3 dye, float openness) {
  return dye + contrastOf(dye) * openness;
}

// What blotches and streaks add to the openness, about 0.
float mottleOf(Variation varies) {
  return uMottling * (0.04 * varies.blotch.x + 0.05 * varies.blotch.w + 0.05 * varies.wave.w) +
    0.12 * uStreaks * varies.streak.w;
}

struct Dyes {
  vec3 warp;
  vec3 weft;
};

vec3 dyeOf(vec3 own, vec3 printed, float warmth, float worn) {
  vec3 dye = own * printed;
  dye += contrastOf(dye) * warmth * vec3(1.0, 0.0, -0.8);
  return mix(dye, mix(sqrt(max(own, 0.0)), BARE_FIBER, 0.25), 0.5 * worn);
}

// `handling` is the wear that comes of a place on a finished panel.
Dyes dyesAt(Point point, Variation varies, Ground ground, float handling) {
  vec3 printed = printAt(point, 2.0 * vec2(ground.weft.swell, ground.warp.swell) * uPitch);
  float patchy = 0.3 + 0.2 * varies.blotch.x + 0.1 * varies.wave.w + 0.1 * varies.streak.w + handling;
  float worn = clamp((uWear + 0.25 * handling) * patchy, 0.0, 1.0);
  float warmth = uMottling * (0.008 * varies.wave.y + 0.004 * varies.blotch.z);
  vec3 both = uDiffused * ground.orders.warp.rgb * ground.orders.weft.rgb;
  // Where a ring-dyed yarn is rubbed, its white core shows.
  return Dyes(
    dyeOf(ground.orders.warp.rgb + both, printed, ground.warp.warmth + warmth,
      worn * max(1.0 + 1.5 * ground.warp.tone, 0.0)),
    dyeOf(ground.orders.weft.rgb + both, printed, ground.weft.warmth + warmth, worn)
  );
}
