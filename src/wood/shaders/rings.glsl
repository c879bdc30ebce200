// Annual rings, averaged exactly over the pixel so that they neither shimmer nor blur.
#include "history.shared.glsl"
#include "tree.glsl"

uniform sampler2D uHistory;
uniform float uLatewood;
// The share of the latewood over which it darkens: abrupt in sugi, gradual in hinoki.
uniform float uTransition;
// The share of a ring that its large pores crowd into. 1 spreads them evenly.
uniform float uPoreBand;

// Good and bad years come by turns and in runs: the radians a year of four such waves, and how much each crowds the
// rings. Together they stay under 1, or rings would fold over.
const vec4 CLIMATE_RATES = vec4(0.19, 0.61, 1.67, 2.63);
const vec4 CLIMATE_CROWDING = vec4(0.3, 0.22, 0.2, 0.16);
// A wave fades out between these squares of its radians in half a pixel. Any of it that stayed would be moiré.
const vec2 LAST_TURNS = vec2(5.0, 10.0);
// How the history changes from place to place: tiles to a meter around the trunk, and along it.
const vec2 HISTORY_DRIFT = vec2(1.7, 0.65);
// The meters over which a ring ends.
const float RING_END = 0.0001;
// How dark latewood is on average, against its darkest.
const float MEAN_LATE = 0.9;

struct Rings {
  // How much of the pixel is latewood, and how much is the band of large pores.
  float late;
  float porous;
  // How fast the latewood grows outward, per ring; 0 once that is too fine to see.
  float lateSlope;
  // The lightness and the hue of these years: mean 0, deviation 1.
  vec2 tone;
  // The coverage of thin veins, and of broad ones.
  vec2 veins;
  // How far through its year this is, or 0.5 once that is too fine to see.
  float season;
};

// The integral, over the years, of a ramp that rises from `rise.x` to `rise.y` in each and drops at its end.
float rampIntegral(float year, vec2 rise) {
  float season = fract(year);
  float span = rise.y - rise.x;
  float part = clamp((season - rise.x) / span, 0.0, 1.0);
  float whole = 1.0 - rise.y + 0.5 * span;
  return floor(year) * whole + span * part * part * part * (1.0 - 0.5 * part) + max(season - rise.y, 0.0);
}

float rampOverPixel(float season, float pixel, vec2 rise) {
  float box = (rampIntegral(season + 0.5 * pixel, rise) - rampIntegral(season - 0.5 * pixel, rise)) / pixel;
  return mix(1.0 - 0.5 * (rise.x + rise.y), box, resolved(pixel, 1.4, 2.6));
}

// `tongues` lets the latewood start early in some bundles of fibers and late in others.
Rings ringsAt(Growth growth, float radialPixel, vec4 piece, float tongues) {
  float evenYear = growth.radius / uRingWidth;
  // Each ring swells and pinches along the trunk.
  vec4 phases = CLIMATE_RATES * evenYear + TURN * piece + vec4(0.0, 5.0, 17.0, -23.0) * growth.bark.y +
    vec4(2.0, -9.0, 31.0, 43.0) * growth.bark.x;
  // The years at the pixel's two ends give its middle and its width: the series of a cosine and of a sinc.
  float evenPixel = radialPixel / uRingWidth;
  vec4 turns = 0.25 * CLIMATE_RATES * CLIMATE_RATES * evenPixel * evenPixel;
  vec4 kept = 1.0 - smoothstep(LAST_TURNS.x, LAST_TURNS.y, turns);
  turns = min(turns, LAST_TURNS.x);
  vec4 slow = wavesAt(phases.xy);
  vec4 quick = wavesAt(phases.zw);
  vec4 weather = kept * vec4(slow.zw, quick.zw) * (1.0 - turns * (1.0 / 6.0 - turns / 140.0));
  vec4 swing = kept * vec4(slow.xy, quick.xy) * (1.0 - turns * (0.5 - turns / 28.0));
  float year = evenYear + dot(CLIMATE_CROWDING / CLIMATE_RATES, swing);
  float season = fract(year);
  float crowding = 1.0 + dot(CLIMATE_CROWDING, weather);
  // Even under a lens, a ring ends over a few cells.
  float pixel = evenPixel * crowding + RING_END / uRingWidth;
  vec2 place = vec2((year + floor(HISTORY_YEARS * piece.y)) / HISTORY_YEARS, dot(growth.bark, HISTORY_DRIFT));
  vec4 history = textureLod(uHistory, place, mipLevel(0.55 * YEAR_TEXELS * pixel));
  vec2 tone = TONE_RANGE * (history.xy - 128.0 / 255.0);

  vec2 vigor = vec2(weather.z + 0.7 * weather.w, weather.w - 0.7 * weather.z + 0.6 * weather.y);
  float share = uLatewood + uLatewood * (1.0 - uLatewood) * (0.45 * vigor.x + 0.3 * tongues);
  share = clamp(share + 0.3 * growth.knot, 0.02, 0.9);
  vec2 lateRise = clamp(1.0 - share + share * uTransition * vec2(-1.0, 1.0), vec2(0.0, 0.01), vec2(0.99, 1.0));
  float late = rampOverPixel(season, pixel, lateRise) * (MEAN_LATE + 0.24 * vigor.y);
  float lateSlope =
    (rampOverPixel(season + 0.06, pixel + 0.1, lateRise) - rampOverPixel(season - 0.06, pixel + 0.1, lateRise)) / 0.12;

  // The band of pores is as wide in a lean year as in a good one.
  float band = min(uPoreBand * crowding * (1.0 + 0.15 * vigor.y), 0.55);
  float porous = uPoreBand < 1.0 ? 1.0 - rampOverPixel(season, pixel, band * vec2(0.15, 1.75)) : 1.0;
  return Rings(late, porous, lateSlope, tone, history.zw, mix(0.5, season, resolved(pixel, 0.1, 0.4)));
}

// The rings on a share of the pixel, and their mean on the rest.
Rings fadedRings(Rings rings, float share) {
  Rings faded = rings;
  faded.late = mix(MEAN_LATE * uLatewood, rings.late, share);
  faded.porous = mix(min(uPoreBand, 1.0), rings.porous, share);
  faded.veins = mix(VEIN_MEANS, rings.veins, share);
  return faded;
}
