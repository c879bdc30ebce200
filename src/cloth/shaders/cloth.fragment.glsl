#include "../../surface/shaders/sheet.glsl"
#include "weave.glsl"
#include "pile.glsl"
#include "sewing.glsl"

uniform sampler2D uPrint;
// The print's width in meters.
uniform float uPrintSize;
uniform vec3 uWarpColor;
uniform vec3 uWeftColor;
// For the warp and the weft: the meters between two threads, and the share of that which one fills.
uniform vec2 uPitch;
uniform vec2 uCover;
uniform float uMottling;
uniform float uStreaks;
uniform float uCreases;
uniform float uWear;
uniform float uRoughness;
uniform float uLuster;
uniform float uShot;
uniform float uSheen;
uniform float uSheenRoughness;
uniform float uTranslucency;
// How far the gaps can be seen through.
uniform float uSheer;

// Sizes in meters: a blotch of the dye, a streak down the warp, and a crease. And in threads, the waves that they wander in.
const float BLOTCH_SIZE = 0.12;
const vec2 STREAK_SIZE = vec2(0.02, 0.55);
const float CREASE_LENGTH = 0.09;
const float WAVE_THREADS = 34.0;
// What shows in a gap of backed cloth, against the yarn.
const float GAP_SHADE = 0.14;
// Worn yarn goes toward the color of the bare fiber.
const vec3 BARE_FIBER = vec3(0.62, 0.6, 0.56);

Threads threadsAt(Point point, vec2 wander) {
  vec2 stepX = point.stepX.xy / uPitch;
  vec2 stepY = point.stepY.xy / uPitch;
  return Threads(point.position.xy / uPitch + wander, stepX, stepY, max(sqrt(stepX * stepX + stepY * stepY), 1e-4));
}

// What a print leaves of the yarn's color. It creeps along each yarn, and soaks only partly through to the back.
vec3 printAt(Point point, vec2 creep) {
  if (!nmHasPictures) return vec3(1.0);
  vec2 texels = vec2(textureSize(uPrint, 0));
  vec2 toTile = vec2(1.0, texels.x / texels.y) / uPrintSize;
  vec4 dye = textureGrad(uPrint, (point.position.xy + creep) * toTile, point.stepX.xy * toTile, point.stepY.xy * toTile);
  return 1.0 + (point.isBack ? 0.7 : 1.0) * (dye.rgb - dye.a);
}

Weave weaveAt(Point point, Threads ends, Threads picks, Spin warp, Spin weft, float detail) {
  Crossings crossings = crossingsAt(ends.place, point.isBack);
  Weave far = weaveFar(crossings, ends, warp, weft);
  if (detail == 0.0) return far;
  Weave near = weaveNear(crossings, ends, picks, warp, weft);
  return Weave(
    mix(far.shares, near.shares, detail),
    mix(far.lit, near.lit, detail),
    mix(far.warpSlope, near.warpSlope, detail),
    mix(far.weftSlope, near.weftSlope, detail)
  );
}

// A soft rumpling, and over it a few sharp ridges such as folding leaves.
vec2 creasesAt(Point point, vec4 blotch, vec4 wave) {
  vec2 slope = 0.04 * uCreases * blotch.yz * turnBy(0.6) + 0.012 * uUnevenness * wave.yz;
  if (uCreases == 0.0) return slope;
  for (int layer = 0; layer < 2; layer++) {
    float size = CREASE_LENGTH * (1.0 + 0.9 * float(layer));
    vec2 place = turnBy(0.3 + 1.3 * float(layer)) * point.position.xy / size;
    vec4 random = hashCell(floor(place), point.seed + 20.0);
    vec2 fromMiddle = fract(place) - 0.5;
    vec2 across = vec2(cos(TURN * random.x), sin(TURN * random.x));
    float offset = size * (dot(fromMiddle, across) + 0.3 * (random.y - 0.5)) + 0.0012 * blotch.x;
    float ridge = clamp(offset / (0.0008 + pixelSize(point)), -1.0, 1.0) * exp(-abs(offset) / (0.06 * size));
    slope -= 0.3 * uCreases * random.z * ridge * max(1.0 - 4.0 * dot(fromMiddle, fromMiddle), 0.0) * across * turnBy(0.3 + 1.3 * float(layer));
  }
  return slope;
}

Surface surfaceAt(Point point) {
  vec4 piece = hashCell(vec2(point.seed, 1.0), 2.0);
  vec2 place = point.position.xy;
  float pixel = pixelSize(point);
  float waveSize = WAVE_THREADS * uPitch.x;
  vec4 wave = noiseAt(place / waveSize + NOISE_CELLS * piece.xy, 0.6 * pixel / waveSize);
  vec4 blotch = noiseAt(turnBy(0.6) * place / BLOTCH_SIZE + NOISE_CELLS * piece.zw, 0.6 * pixel / BLOTCH_SIZE);
  float streakPixel = 0.6 * pixelAlong(point, vec3(1.0 / STREAK_SIZE.x, 0.0, 0.0));
  float streak = uStreaks > 0.0 ? noiseAt(place / STREAK_SIZE + NOISE_CELLS * piece.yw, streakPixel).w : 0.0;

  // A finished panel's second UVs hold its fold occlusion and its wear. Threads run straight into its fringe.
  bool isPanel = nmIsTailored;
  vec2 handling = isPanel ? point.extra.zw : vec2(1.0, 0.0);
  // A crest on the face is a valley on the back.
  if (isPanel && point.isBack) handling.x = 1.55 - handling.x;
  bool isRaw = isPanel && uHems.y == 0.0;
  float straight = isRaw ? smoothstep(0.0, 0.03, point.extra.y) : 1.0;
  // Loose fibers fray every outline, and lie across it.
  vec4 frizz = frizzAt(point, uPitch.x);
  Threads ends = threadsAt(point, straight * uUnevenness * (0.16 * wave.yz + vec2(0.5, 0.9) * blotch.x) + 0.03 * frizz.yz + 0.025 * frizz.w);
  Threads picks = Threads(ends.place.yx, ends.stepX.yx, ends.stepY.yx, ends.pixel.yx);
  Spin warp = spinAt(ends, uCover.x, floor(piece.xy * YARN_TILE));
  Spin weft = spinAt(picks, uCover.y, floor(piece.zw * YARN_TILE));
  float detail = resolved(max(ends.pixel.x, ends.pixel.y), 0.22, 0.5);
  Weave weave = weaveAt(point, ends, picks, warp, weft, detail);
  if (isRaw && point.extra.y < 0.0) {
    Yarn loose = yarnAt(ends, warp, 0.7, 0.0);
    weave = Weave(vec2(1.0, 0.0), vec2(mix(0.9, loose.shade, detail), 0.0), detail * loose.slope, vec2(0.0));
  }

  // Only the crowns of the yarn are rubbed.
  float worn = clamp((uWear + 0.25 * handling.y) * (0.3 + 0.2 * blotch.x + 0.1 * wave.w + 0.1 * streak + handling.y), 0.0, 1.0);
  vec3 dyeing = printAt(point, 6.0 * vec2(weft.stray, warp.stray) * uPitch) * (1.0 + uMottling * (0.05 * blotch.x + 0.05 * blotch.w + 0.04 * wave.w));
  vec3 warpDye = mix(uWarpColor * dyeing, mix(sqrt(uWarpColor), BARE_FIBER, 0.25), 0.5 * worn) * warp.tone * (1.0 + 0.14 * uStreaks * streak);
  vec3 weftDye = mix(uWeftColor * dyeing, mix(sqrt(uWeftColor), BARE_FIBER, 0.25), 0.5 * worn) * weft.tone;
  // Where a ring-dyed yarn is rubbed, its white core shows.
  warpDye = max(warpDye + 0.3 * uWear * (warp.tone - 1.0) * BARE_FIBER, 0.3 * warpDye);
  vec3 dye = mix(weftDye, warpDye, uWarpUp);

  Surface cloth = matteSurface();
  // The shading of a plain weave takes this much, which is given back so that a dye is the color that is seen.
  vec2 lit = 1.17 * weave.lit;
  float yarn = clamp(weave.shares.x + weave.shares.y, 0.0, 1.0);
  cloth.coverage = 1.0 - uSheer * (1.0 - yarn);
  cloth.color = lit.x * warpDye + lit.y * weftDye + GAP_SHADE * (cloth.coverage - yarn) * dye;
  cloth.color *= 1.0 + 0.16 * frizz.w;
  vec3 weftShare = lit.y * weftDye / max(cloth.color, 1e-5);
  cloth.crossing = clamp(weave.shares.y / max(yarn, 1e-3), 0.0, 1.0);
  // One normal serves both sets, so the brighter has more say. A fuzzy yarn is soft in relief, and a lustrous one flat.
  vec2 brightness = vec2(warpDye.g + warpDye.r, weftDye.g + weftDye.r) + 1e-4;
  vec2 say = brightness / (dot(brightness, max(weave.shares, 0.0)) + 0.5 * (1.0 - yarn) * (brightness.x + brightness.y));
  cloth.slope = vec3((say.x * weave.warpSlope + say.y * weave.weftSlope) * (1.0 - 0.45 * max(uFuzz, uLuster)), 0.0);
  if (uLoops > 0.0) addLoops(cloth, point, dye * (1.0 + 0.1 * wave.w), 0.002 * blotch.yz);
  if (uPile > 0.0 && !point.isBack) addPile(cloth, point, uWarpColor * dyeing, uMottling * (0.12 * blotch.yz + 0.04 * blotch.w));
  addHairs(cloth, point, dye, uPitch.x);
  cloth.color *= areaOf(cloth.slope) / max(cloth.coverage, 0.05);
  cloth.slope.xy += creasesAt(point, blotch, wave);

  // Yarn dyes the light that it lets by. Gaps do not.
  float thickness = 0.5 * (warp.width / uCover.x + weft.width / uCover.y);
  vec3 passed = 0.5 * yarn * dye / (thickness * thickness) + cloth.coverage - yarn;
  cloth.transmission = isBacklit(point) * uTranslucency * passed / max(cloth.coverage, 0.05);
  if (isPanel) addSewing(cloth, point, mix(dye, sqrt(dye), 0.6));
  cloth.crossColor = weftShare * cloth.color * (1.0 - max(uPile, uLoops));
  // The slope of threads too small to see still scatters the highlight.
  cloth.roughness = uRoughness + 0.05 * (1.0 - resolved(max(ends.pixel.x, ends.pixel.y), 0.3, 1.2));
  cloth.sheen = uSheen * (0.5 * cloth.color + 0.25 * sqrt(dye));
  cloth.sheenRoughness = uSheenRoughness;
  cloth.occlusion = handling.x;
  return cloth;
}

Surface seenFrom(Surface cloth, Point point, vec3 view) {
  // Yarns that lie across the view hide those that lie along it, so two dyes trade places as the cloth turns.
  // Each set is scaled by the same amount near and far, which keeps the mean color at every distance.
  vec2 breadth = 1.0 - 0.92 * uShot * view.yx * view.yx;
  breadth *= breadth * breadth;
  float warpUp = point.isBack ? 1.0 - uWarpUp : uWarpUp;
  vec2 scale = breadth / dot(breadth, vec2(warpUp, 1.0 - warpUp));
  if (uPile + uLoops == 0.0) cloth.color = scale.x * (cloth.color - cloth.crossColor) + scale.y * cloth.crossColor;
  if (!point.isBack) cloth.color *= pileBrightness(cloth.fiber, view);

  // Fuzz covers more of the yarn, and yarn more of the gaps, the longer the path through them.
  float slant = 1.0 / max(view.z, 0.05) - 1.0;
  cloth.color = mix(cloth.color, cloth.color + cloth.sheen, 1.0 - exp(-0.12 * uFuzz * slant));
  cloth.coverage = 1.0 - (1.0 - cloth.coverage) * exp(-0.55 * slant);

  // Babylon has one anisotropic lobe. It goes to the set that shows more, as far as it does.
  vec2 seen = scale * vec2(1.0 - cloth.crossing, cloth.crossing);
  float lead = (seen.y - seen.x) / (seen.x + seen.y);
  cloth.fiber = lead > 0.0 ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 1.0, 0.0);
  cloth.anisotropy = (0.35 + 0.17 * uLuster) * sqrt(abs(lead));
  // Light that enters a smooth filament comes back dyed.
  cloth.specular = 0.006 + uLuster * (0.035 + 1.05 * min(cloth.color, 0.6));
  cloth.color *= 1.0 - 0.5 * uLuster;
  cloth.grazing = 0.1 + 0.4 * uLuster;
  return cloth;
}

#include "../../surface/shaders/shade.glsl"
