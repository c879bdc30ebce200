// Annual rings, averaged exactly over the pixel so that they neither shimmer nor blur.
#include "tree.glsl"

uniform float uRingWidth;
uniform float uLatewood;
// The share of the latewood over which it darkens: abrupt in sugi, gradual in hinoki.
uniform float uTransition;
// The share of a ring that its large pores crowd into. 1 spreads them evenly.
uniform float uPoreBand;

// Good and bad years come in runs of about this many.
const float CLIMATE_YEARS = 7.0;
// Years by which a ring strays from even spacing. Much more, and rings would fold over.
const float CLIMATE_DRIFT = 0.7;
// How dark latewood is on average, against its darkest.
const float MEAN_LATE = 0.9;

struct Rings {
  // How much of the pixel is latewood, and how much is the band of large pores.
  float late;
  float porous;
  // How fast the latewood grows outward, per ring; 0 once that is too fine to see.
  float lateSlope;
  // The lightness and the hue of this run of years: mean 0, deviation 1.
  float tone;
  float blush;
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
  float evenPixel = radialPixel / uRingWidth;
  vec2 cells = vec2(evenYear / CLIMATE_YEARS, dot(growth.bark, vec2(2.1, 0.45)) + 0.013 * evenYear);
  vec4 climate = noiseAt(cells + NOISE_CELLS * piece.xy, 0.6 * evenPixel / CLIMATE_YEARS);
  float year = evenYear + CLIMATE_DRIFT * climate.x;
  float season = fract(year);
  float crowding = max(1.0 + CLIMATE_DRIFT * NOISE_STEEPNESS * climate.y / CLIMATE_YEARS, 0.3);
  // Even under a lens, a ring ends over a few cells.
  float pixel = evenPixel * crowding + 0.025;

  // No two years are alike, and each ring swells and pinches along the trunk.
  vec3 waves = sin(
    year * vec3(2.41, 1.37, 1.93) + vec3(17.0, -29.0, 47.0) * growth.bark.y + vec3(31.0, 53.0, -23.0) * growth.bark.x
  );
  vec2 vigor = resolved(pixel, 0.6, 2.6) * vec2(waves.x + 0.7 * waves.y, waves.z - 0.7 * waves.x);
  float share = uLatewood + uLatewood * (1.0 - uLatewood) * (0.4 * vigor.x - 0.25 * climate.w + 0.3 * tongues);
  share = clamp(share + 0.3 * growth.knot, 0.02, 0.9);
  vec2 lateRise = clamp(1.0 - share + share * uTransition * vec2(-1.0, 1.0), vec2(0.0, 0.01), vec2(0.99, 1.0));
  float late = rampOverPixel(season, pixel, lateRise) * (MEAN_LATE + 0.2 * vigor.y);
  float lateSlope =
    (rampOverPixel(season + 0.06, pixel + 0.1, lateRise) - rampOverPixel(season - 0.06, pixel + 0.1, lateRise)) / 0.12;

  // The band of pores is as wide in a lean year as in a good one.
  float band = min(uPoreBand * crowding * (1.0 + 0.15 * vigor.y), 0.55);
  float porous = uPoreBand < 1.0 ? 1.0 - rampOverPixel(season, pixel, band * vec2(0.15, 1.75)) : 1.0;
  return Rings(late, porous, lateSlope, climate.w, climate.z);
}

// The rings on a share of the pixel, and their mean on the rest.
Rings fadedRings(Rings rings, float share) {
  Rings faded = rings;
  faded.late = mix(MEAN_LATE * uLatewood, rings.late, share);
  faded.porous = mix(min(uPoreBand, 1.0), rings.porous, share);
  return faded;
}
