#include "../../surface/shaders/flat.glsl"
#include "weave.glsl"
#include "loops.glsl"
#include "pile.glsl"
#include "dyes.glsl"
#include "creases.glsl"
#include "sewing.glsl"

bool nmWithKnit = false;
bool nmWithLoops = false;
bool nmWithPile = false;
bool nmWithNap = false;
// Whether loops or a pile hide the weave, which then needs no detail even on the back.
bool nmWithHiddenWeave = false;

// How far the threads stray from straight. A baked tile sets it to 0.
uniform float uWander;
// 1 for a draft, a grid or an order of colors.
uniform float uIsPatterned;
uniform float uGapShade;
uniform float uGlints;
uniform float uRoughness;
uniform float uShot;
uniform float uSheenRoughness;
// How light.ts divides the color: what each lobe gets for each of it, and what it has besides.
uniform vec3 uDiffuseGain;
uniform vec3 uLusterGain;
uniform vec3 uSheenGain;
uniform float uPlainSpecular;
uniform float uPlainDiffuse;
uniform float uGrazing;
uniform float uTranslucency;
// The share of its color that a single layer still reflects.
uniform float uThinReflects;
// How far the gaps can be seen through.
uniform float uSheer;

// How much less open a gap is than the mean.
const float GAP_DEPTH = 0.7;
// How much darker a gap is for each of the bulge beside it, up to a limit.
const float CHOKING = 0.14;
const float CLEAREST_GAP = 4.0;
// How much of the other set's tint a yarn sheds for each of its openness.
const float CROWN_PURITY = 0.6;
// How fast a warp hides its weft, as its cover rises above 1.
const float BURYING = 3.0;
// Light that comes back from the floor of a pile is warmer.
const vec3 WARM_SHADE = vec3(0.8, 1.03, 1.25);
// How a stray hair differs in hue.
const vec3 FIBER_HUES = vec3(-0.04, 0.0, 0.05);
// The light that glints have, on average. They are paler than the warp that veils them.
const float GLINT_LIGHT = 0.006;
// The most meters by which the ends and the picks bow.
const vec2 BOWING = vec2(0.0004, 0.0007);
// The meters over which threads straighten as they near a fringe.
const float STRAIGHTENING = 0.03;
// In meters: the pixel in macro, and once that is left behind.
const vec2 MACRO_PIXEL = vec2(0.00011, 0.00022);
// In threads: how far they wave with the slope of the noise, and with its height, across and along.
const float RIPPLING = 0.045;
const vec2 WAVING = vec2(0.18, -0.16);
// In threads: how far loose fibers move the outline of a smooth yarn, and how much farther that of a fuzzy one.
const vec2 FRAYING = vec2(0.012, 0.06);
// The share of the bounced light that a black backing takes from the hollows.
const float BACKING_SHADE = 0.7;
// How far a glint follows its pick's bulge and its swell, and the share of it that is the weft's own color.
const float GLINT_BULGE = 0.6;
const float GLINT_SWELL = 3.0;
const float PEEPING = 0.6;
// The shares of the face between which a weft shows too much to peep, which would take it past white.
const vec2 BARELY_SHOWN = vec2(0.3, 0.45);
// The share of the warp's light that a weft must have in every channel, to glint in its own color at all.
const float PALE_ENOUGH = 0.8;
// At an amount of 1: the share of the weave that a nap hides, and the contrast of its fibers and of a fuzz's.
const float NAP_COVER = 0.92;
const float NAP_CONTRAST = 0.23;
const float FUZZ_CONTRAST = 0.17;
// The share of a pixel that a stray hair covers, and how open to the light it lies.
const float HAIR_COVER = 0.3;
const float HAIR_OPENNESS = 0.9;
// How fast fuzz hides the yarn as the path through it grows.
const float FUZZ_DEPTH = 0.12;
// The least coverage that light is divided by.
const float LEAST_COVERAGE = 0.05;

Threads endsAt(Point point, Variation varies) {
  vec2 waves = uFreedom * (RIPPLING * varies.wave.yz + WAVING * varies.wave.x);
  vec2 wander = uWander * (waves + min(vec2(0.5, 0.9), BOWING / uPitch) * varies.blotch.x);
  if (hasRawEdge()) wander *= smoothstep(0.0, STRAIGHTENING, point.onPiece.uv.y);
  vec2 stepX = point.stepX.xy / uPitch;
  vec2 stepY = point.stepY.xy / uPitch;
  vec2 pixel = max(sqrt(stepX * stepX + stepY * stepY), 1e-4);
  return Threads(point.position.xy / uPitch + wander, stepX, stepY, pixel, vec2(1.0));
}

float pileOn(Point point) {
  return nmWithPile && !point.isBack ? uPile : 0.0;
}

Ground groundAt(Point point, Variation varies, vec4 piece, vec4 hairs) {
  freedom = mix(uFreedom, 1.0, resolved(pixelSize(point), MACRO_PIXEL.x, MACRO_PIXEL.y));
  Threads even = endsAt(point, varies);
  Threads ends = spaced(even);
  vec4 starts = floor(piece * YARN_TILE.xyxy);
  // Loose fibers fray every outline.
  float fray = (FRAYING.x + FRAYING.y * uFuzz) * hairs.z;
  if (isFringe(point)) return fringeAt(even, ends, starts);
  if (nmWithKnit) return knitAt(even, ends, starts, 0.5 * fray, point.isBack);
  return wovenAt(even, ends, starts, fray, point.isBack, nmWithHiddenWeave);
}

// One normal serves both sets, so the brighter has more say. A fuzzy yarn is soft in relief, and a lustrous one flat.
vec2 slopeOf(Yarns yarns, Dyes dyes, float gaps) {
  vec2 brightness = vec2(dyes.warp.g + dyes.warp.r, dyes.weft.g + dyes.weft.r) + 1e-4;
  vec2 say = brightness / dot(brightness, max(yarns.shares, 0.0) + 0.5 * gaps + 1e-4);
  return (say.x * yarns.warpSlope + say.y * yarns.weftSlope) * (1.0 - 0.4 * max(uFuzz, uLuster));
}

float gapShade() {
  return uGapShade * min(2.0 * freedom, 1.0);
}

// Over a dark backing, less light comes back to fill the hollows.
vec3 hollowContrastOf(vec3 dye) {
  return mix(contrastOf(dye), dye, BACKING_SHADE * gapShade());
}

// One set's light, from its share, its openness, and what the gaps' shade takes from it or gives back.
vec3 lightOf(vec3 dye, float share, float openness, float unshaded) {
  return dye * (share + gapShade() * unshaded) +
    hollowContrastOf(dye) * (openness + (1.0 - gapShade()) * GAP_DEPTH * unshaded);
}

// Light that has been through both sets comes out at a yarn's flanks, so its crown keeps more of its own color.
vec3 crownsOf(Dyes dyes, Orders orders, vec2 openness) {
  vec3 warp = 1.0 + uDiffused * orders.warp.rgb;
  vec3 weft = 1.0 + uDiffused * orders.weft.rgb;
  return CROWN_PURITY * (warp - weft) * (openness.x * dyes.warp / weft - openness.y * dyes.weft / warp);
}

// From 0 to 1. A glint goes past the weft's color, which would take a channel where that is darker below black.
float palenessOfWeft(Dyes dyes) {
  vec3 ratios = (dyes.weft + 1e-4) / (dyes.warp + 1e-4);
  return clamp((min(ratios.r, min(ratios.g, ratios.b)) - PALE_ENOUGH) / (1.0 - PALE_ENOUGH), 0.0, 1.0);
}

// Dyes the ground. All shade is about a mean of 0, so that the dyes are what is seen from afar.
Surface dyed(Ground ground, Dyes dyes, float mottle, bool isBack) {
  Surface cloth = matteSurface();
  Yarns yarns = ground.yarns;
  float meanYarn = ground.meanShares.x + ground.meanShares.y;
  float gaps = 1.0 - yarns.shares.x - yarns.shares.y;
  // Behind a gap lies more of the same cloth.
  vec2 behind = (1.0 - uSheer) * gaps * ground.meanShares / meanYarn;
  vec2 unshaded = (1.0 - uSheer) * (1.0 / meanYarn - 1.0) * yarns.shares - behind;
  // Fuzz chokes most gaps a little, and leaves a few quite clear.
  unshaded *= 1.0 + CHOKING * freedom * uUnevenness * (min(ground.warp.bulge, CLEAREST_GAP) - 1.0);
  // A weft that barely shows between the ends does so very unevenly.
  float glints = isBack ? 0.0 : uGlints;
  float strength = mix(1.0, ground.weft.bulge, GLINT_BULGE) * yarns.glint *
    max(1.0 + GLINT_SWELL * ground.weft.swell, 0.0);
  // A fringe has no weft.
  float glint = glints * (strength * yarns.shares.y - ground.meanShares.y) / max(ground.meanShares.y, 1e-4);
  float barely = 1.0 - smoothstep(BARELY_SHOWN.x, BARELY_SHOWN.y, ground.meanShares.y);
  // In a busy pattern it would change the color in a way that no larger pixel could follow.
  float peeps = barely * min(1.5 * freedom, 1.0) * palenessOfWeft(dyes);
  float peeping = peeps * glints * yarns.shares.y * (strength - 1.0);
  // Ends that overlap close over the picks that tie them down.
  float buried = isBack ? 0.0 : clamp(BURYING * (uCover.x - 1.0), 0.0, 0.9);
  peeping = PEEPING * peeping * (1.0 - buried) - buried * yarns.shares.y;
  vec2 shares = yarns.shares + behind + vec2(-peeping, peeping);
  vec2 openness = yarns.openness + yarns.shares * vec2(ground.warp.tone, ground.weft.tone) + shares * mottle;
  openness += vec2(buried, -buried) * openness.y;

  cloth.coverage = clamp(1.0 - uSheer * gaps, 0.0, 1.0);
  vec3 light = lightOf(dyes.warp, shares.x, openness.x, unshaded.x) +
    lightOf(dyes.weft, shares.y, openness.y, unshaded.y);
  if (uDiffused > 0.0) light += crownsOf(dyes, ground.orders, yarns.openness);
  // A gap takes the yarn's mean color. Left to fall to black, it would darken the rim of each thread in a baked map.
  light += max(LEAST_COVERAGE - cloth.coverage, 0.0) * mix(dyes.warp, dyes.weft, ground.meanShares.y / meanYarn);
  cloth.color = light / max(cloth.coverage, LEAST_COVERAGE) +
    GLINT_LIGHT * glint * normalize(sqrt(max(dyes.warp, 1e-4)));
  cloth.crossing = clamp((yarns.shares.y + behind.y) / max(cloth.coverage, LEAST_COVERAGE), 0.0, 1.0);
  cloth.crossColor = dyes.weft - dyes.warp;
  cloth.slope.xy = slopeOf(yarns, dyes, max(gaps, 0.0));
  return cloth;
}

// Lays something over a share of the ground.
void cover(inout Surface cloth, vec3 color, vec2 slope, float share) {
  cloth.color = mix(cloth.color, color, share);
  cloth.slope.xy = mix(cloth.slope.xy, slope, share);
  cloth.crossColor *= 1.0 - share;
  cloth.crossing = mix(cloth.crossing, cloth.meanCrossing, share);
}

// `dye` is the color of the yarn that all of this grows from.
void addWhatStandsOut(inout Surface cloth, Point point, Variation varies, vec3 dye, vec4 hairs, vec2 start) {
  float mottle = mottleOf(varies);
  vec2 wander = 0.0007 * varies.blotch.yz + 0.004 * varies.blotch.x + 0.0001 * varies.wave.yz + start;
  if (nmWithLoops) {
    vec3 curls = curlsAt(point, wander + 0.00006 * hairs.zx);
    cover(cloth, dye + hollowContrastOf(dye) * (curls.x + mottle), curls.yz + 0.08 * hairs.zw, uLoops);
  }
  if (pileOn(point) > 0.0) {
    Pile pile = pileAt(point, varies.blotch, uMottling, 0.0004 * uWander * varies.blotch.x);
    cover(cloth, dye + contrastOf(dye) * (WARM_SHADE * pile.openness + mottle), pile.slope, uPile);
    cloth.fiber = pile.standing;
  }
  if (nmWithNap) {
    // A light nap lies over the weave, and a heavy one hides it.
    cover(cloth, shaded(dye, mottle), vec2(0.0), NAP_COVER * uNap * uNap);
    cloth.color += contrastOf(dye) * WARM_SHADE * NAP_CONTRAST * sqrt(uNap) * napAt(point, wander);
  }
  cloth.color += HAIR_COVER * uFuzz * hairs.w * (shaded(dye, HAIR_OPENNESS) - cloth.color) +
    contrastOf(cloth.color) * (FUZZ_CONTRAST * sqrt(uFuzz) * hairs.z + FIBER_HUES * hairs.w);
  cloth.color = withLint(cloth.color, point, 0.05 * varies.wave.yz + 0.012 * varies.wave.w);
}

Surface surfaceAt(Point point) {
  vec4 piece = hashCell(vec2(point.seed, 1.0), 2.0);
  Variation varies = variationAt(point, piece, uPitch.x, nmWithHiddenWeave && !nmWithLoops && uWales == 0.0);
  vec4 hairs = hairsAt(point, 0.003 * varies.blotch.x + 0.0002 * varies.wave.yz + piece.xy, uPitch.x);
  Ground ground = groundAt(point, varies, piece, hairs);
  vec2 handling = handlingAt(point);
  Dyes dyes = dyesAt(point, varies, ground, handling.y);
  float crinkle = crinkleAt(point, varies);
  Surface cloth = dyed(ground, dyes, mottleOf(varies) + CRINKLE_TONE * crinkle, point.isBack);
  vec2 shares = ground.yarns.shares;
  float meanWeft = ground.meanShares.y / (ground.meanShares.x + ground.meanShares.y);
  cloth.meanCrossing = meanWeft;
  vec3 dye = mix(dyes.warp, dyes.weft, meanWeft);
  addWhatStandsOut(cloth, point, varies, mix(dye, mix(dyes.warp, dyes.weft, cloth.crossing), uIsPatterned), hairs,
    piece.zw);
  cloth.area = areaOf(cloth.slope);
  cloth.slope.xy += creasesAt(point, varies, crinkle);

  // Yarn dyes the light that it lets by. Gaps do not.
  float yarn = clamp(shares.x + shares.y, 0.0, 1.0);
  float thickness = max(1.0 + 0.5 * (ground.warp.swell + ground.weft.swell), 0.5);
  vec3 passed = 0.5 * yarn * dye / (thickness * thickness) + cloth.coverage - yarn;
  cloth.transmission = isBacklit(point) * uTranslucency * passed / max(cloth.coverage, LEAST_COVERAGE);
  cloth.color *= mix(1.0, uThinReflects, isBacklit(point));
  if (nmIsOnObject && !isFringe(point)) addSewing(cloth, point, mix(dye, sqrt(max(dye, 0.0)), 0.6));
  // The slope of threads too small to see still scatters the highlight.
  cloth.roughness = uRoughness - 0.04 * resolved(pixelSize(point) / uPitch.x, 0.3, 1.2);
  cloth.sheen = uSheenGain * cloth.color;
  cloth.sheenRoughness = uSheenRoughness;
  cloth.occlusion = handling.x;
  return cloth;
}

Surface seenFrom(Surface cloth, Point point, vec3 view) {
  // Yarns that lie across the view hide those that lie along it, so two dyes trade places as the cloth turns.
  vec2 breadth = 1.0 - 0.92 * uShot * view.yx * view.yx;
  breadth *= breadth * breadth;
  vec2 scale = breadth / dot(breadth, vec2(1.0 - cloth.meanCrossing, cloth.meanCrossing));
  cloth.color += cloth.crossColor *
    (scale.x < 1.0 ? (1.0 - scale.x) * (1.0 - cloth.crossing) : (scale.y - 1.0) * cloth.crossing);
  float glancing = pileOn(point) > 0.0 ? pileOpenness(cloth.fiber, view) : 0.0;
  cloth.color *= 1.0 + max(1.0 - cloth.color, 0.0) * glancing;
  vec3 color = max(cloth.color, 0.0);

  // Babylon has one anisotropic lobe. It goes to the set that shows more, as far as it does, and along its twist.
  // Swinging it as far as the colors swing would make the highlight beat against the pixels.
  vec2 seen = sqrt(scale) * vec2(1.0 - cloth.crossing, cloth.crossing);
  float lead = nmWithKnit ? -0.5 : (seen.y - seen.x) / (seen.x + seen.y);
  float slant = HARD_TWIST * uTwist;
  cloth.fiber = lead > 0.0 ? vec3(1.0, -slant, 0.0) : vec3(slant, 1.0, 0.0);
  cloth.fiber *= inversesqrt(1.0 + slant * slant);
  cloth.anisotropy = (0.35 + 0.17 * uLuster) * sqrt(abs(lead));
  // Light that enters a smooth filament comes back dyed. Babylon takes that from the diffuse light a second time.
  cloth.specular = min(uPlainSpecular + uLusterGain * color, 0.8);
  cloth.grazing = uGrazing;

  // Fuzz covers more of the yarn, and yarn more of the gaps, the longer the path through them.
  float path = 1.0 / max(view.z, 0.05) - 1.0;
  vec3 fuzz = uSheenGain * color * (1.0 - exp(-FUZZ_DEPTH * uFuzz * path));
  cloth.color = (uDiffuseGain * color + fuzz + uPlainDiffuse * max(1.0 + 0.85 * glancing, 0.0)) /
    (1.0 - cloth.specular);
  cloth.coverage = 1.0 - (1.0 - cloth.coverage) * exp(-0.55 * path);
  return cloth;
}

#include "../../surface/shaders/shade.glsl"
