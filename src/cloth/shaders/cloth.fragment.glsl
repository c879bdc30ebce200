#include "../../surface/shaders/flat.glsl"
#include "weave.glsl"
#include "dyes.glsl"
#include "creases.glsl"
#include "pile.glsl"
#include "sewing.glsl"

// For the warp and the weft: the meters between two threads, and the share of that which one fills.
uniform vec2 uPitch;
uniform vec2 uCover;
// How far the threads stray from straight. A baked tile sets it to 0.
uniform float uWander;
// 1 for a draft, a grid or an order of colors.
uniform float uIsPatterned;
uniform float uRoughness;
uniform float uLuster;
uniform float uShot;
uniform float uSheen;
uniform float uSheenRoughness;
uniform float uTranslucency;
// How far the gaps can be seen through.
uniform float uSheer;

// What shows in a gap of backed cloth, against the yarn.
const float GAP_SHADE = 0.14;
// Gives back what the shading of a plain weave takes, so that a dye is the color that is seen.
const float SHADE_RETURNED = 1.17;
// The meters over which threads straighten as they near a fringe.
const float STRAIGHTENING = 0.03;

// The share of a shot weft's extra light that comes from between the ends, and not from its own crossings.
const float GLIMPSED = 0.35;

// The weft's part of the color, with its crossings averaged out. `surfaceAt` leaves it for `seenFrom`.
vec3 evenWeft = vec3(0.0);

Threads endsAt(Point point, Variation varies, vec4 frizz) {
  vec2 wander = uWander * (0.16 * varies.wave.yz + vec2(0.5, 0.9) * varies.blotch.x);
  if (hasRawEdge()) wander *= smoothstep(0.0, STRAIGHTENING, point.onPiece.uv.y);
  // Loose fibers fray every outline.
  vec2 place = point.position.xy / uPitch + wander + (1.0 + 1.2 * uSlubs) * (0.03 * frizz.yz + 0.025 * frizz.w);
  vec2 stepX = point.stepX.xy / uPitch;
  vec2 stepY = point.stepY.xy / uPitch;
  return Threads(place, stepX, stepY, max(sqrt(stepX * stepX + stepY * stepY), 1e-4));
}

// Whether loops or a pile hide the threads, so that their differences need not be read.
bool isHidden(Point point) {
  return max(uLoops, point.isBack ? 0.0 : uPile) == 1.0 && !isFringe(point);
}

Weave weaveAt(Point point, Crossings crossings, Figure figure, Threads ends, Threads picks, Spin warp, Spin weft) {
  // Under loops, threads are only glimpsed from very close.
  float detail = resolved((isHidden(point) ? 4.5 : 1.0) * max(ends.pixel.x, ends.pixel.y), 0.22, 0.5);
  if (isFringe(point)) {
    Yarn loose = yarnAt(ends, warp, 0.7, 0.0);
    return Weave(vec2(1.0, 0.0), vec2(mix(0.9, loose.shade, detail), 0.0), detail * loose.slope, vec2(0.0), 0.0);
  }
  Weave far = weaveFar(crossings, figure, ends, warp, weft);
  if (nmIsLow || detail == 0.0) return far;
  Weave near = weaveNear(crossings, ends, picks, warp, weft);
  return Weave(
    mix(far.shares, near.shares, detail),
    mix(far.lit, near.lit, detail),
    mix(far.warpSlope, near.warpSlope, detail),
    mix(far.weftSlope, near.weftSlope, detail),
    far.evenWeft
  );
}

// One normal serves both sets, so the brighter has more say. A fuzzy yarn is soft in relief, and a lustrous one flat.
vec2 slopeOf(Weave weave, Dyes dyes, float gaps) {
  vec2 brightness = vec2(dyes.warp.g + dyes.warp.r, dyes.weft.g + dyes.weft.r) + 1e-4;
  vec2 say = brightness / dot(brightness, max(weave.shares, 0.0) + 0.5 * gaps);
  return (say.x * weave.warpSlope + say.y * weave.weftSlope) * (1.0 - 0.45 * max(uFuzz, uLuster));
}

Surface surfaceAt(Point point) {
  vec4 piece = hashCell(vec2(point.seed, 1.0), 2.0);
  Variation varies = variationAt(point, piece, uPitch.x);
  vec4 frizz = frizzAt(point, uPitch.x);
  Threads even = endsAt(point, varies, frizz);
  Threads ends = spaced(even);
  Threads picks = Threads(ends.place.yx, ends.stepX.yx, ends.stepY.yx, ends.pixel.yx);
  Crossings crossings = crossingsAt(ends.place, point.isBack);
  Figure figure = Figure(vec4(0.0), 0.0);
  if (!isFringe(point)) figure = figureAt(even, ends, point.isBack);
  Orders orders = ordersAt(crossings, even, ends, uCover, figure.blurred);
  Spin warp = Spin(1.0, orders.warp.a * uCover.x, 0.0);
  Spin weft = Spin(1.0, orders.weft.a * uCover.y, 0.0);
  if (!isHidden(point)) {
    // A thin weft under a close warp shows only as far as its neighbors let it, which differs at every crossing.
    float pinched = 1.0 + 4.0 * (uCover.x - uCover.y) * uHeather;
    warp = spinAt(ends, warp.width, 1.0, floor(piece.xy * YARN_TILE));
    weft = spinAt(picks, weft.width, pinched, floor(piece.zw * YARN_TILE));
  }
  Weave weave = weaveAt(point, crossings, figure, ends, picks, warp, weft);
  if (figure.blurred > 0.0) orders = figured(orders, figure, weave.lit, uCover.x);
  vec2 handling = handlingAt(point);
  Dyes dyes = dyesAt(point, varies, orders, warp, weft, uPitch, handling.y);
  vec3 dye = mix(dyes.weft, dyes.warp, uWarpUp);

  Surface cloth = matteSurface();
  vec2 lit = SHADE_RETURNED * weave.lit;
  float yarn = clamp(weave.shares.x + weave.shares.y, 0.0, 1.0);
  cloth.coverage = 1.0 - uSheer * (1.0 - yarn);
  cloth.color =
    (lit.x * dyes.warp + lit.y * dyes.weft + GAP_SHADE * (cloth.coverage - yarn) * dye) * (1.0 + 0.16 * frizz.w);
  vec3 weftShare = lit.y * dyes.weft / max(cloth.color, 1e-5);
  cloth.crossing = clamp(weave.shares.y / max(yarn, 1e-3), 0.0, 1.0);
  cloth.slope.xy = slopeOf(weave, dyes, 1.0 - yarn);
  // Loops and pile hide the weave, so on a draft they take the color of the yarn that they stand on.
  vec3 ground = uIsPatterned * mix(dyes.warp, dyes.weft, cloth.crossing);
  if (uLoops > 0.0) addLoops(cloth, point, (ground + (1.0 - uIsPatterned) * dye) * (1.0 + 0.1 * varies.wave.w), 0.002 * varies.blotch.yz);
  if (uPile > 0.0 && !point.isBack)
    addPile(cloth, point, ground + (1.0 - uIsPatterned) * dyes.even, uMottling * (0.12 * varies.blotch.yz + 0.04 * varies.blotch.w));
  if (!nmIsLow) addHairs(cloth, point, dye, uPitch.x);
  cloth.color *= areaOf(cloth.slope) / max(cloth.coverage, 0.05);
  cloth.slope.xy += creasesAt(point, varies);

  // Yarn dyes the light that it lets by. Gaps do not.
  float thickness = 0.5 * (warp.width / uCover.x + weft.width / uCover.y);
  vec3 passed = 0.5 * yarn * dye / (thickness * thickness) + cloth.coverage - yarn;
  cloth.transmission = isBacklit(point) * uTranslucency * passed / max(cloth.coverage, 0.05);
  if (nmIsOnObject && !isFringe(point)) addSewing(cloth, point, mix(dye, sqrt(dye), 0.6));
  cloth.crossColor = weftShare * cloth.color;
  evenWeft = SHADE_RETURNED * weave.evenWeft * dyes.weft;
  // The slope of threads too small to see still scatters the highlight.
  cloth.roughness = uRoughness + 0.05 * (1.0 - resolved(max(ends.pixel.x, ends.pixel.y), 0.3, 1.2));
  // Loose fibers are paler than their yarn. Where yarns differ, a curve would shift their mean with distance.
  cloth.sheen = uSheen * (0.5 * cloth.color + 0.25 * mix(sqrt(dye), 0.12 + 1.15 * dye, uIsPatterned));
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
  vec3 weft = cloth.crossColor;
  if (scale.y > scale.x) weft = mix(weft, evenWeft, GLIMPSED * uHasClosedForm);
  if (uPile + uLoops == 0.0) cloth.color = scale.x * cloth.color + (scale.y - scale.x) * weft;
  if (!point.isBack) cloth.color *= pileBrightness(cloth.fiber, view);

  // Fuzz covers more of the yarn, and yarn more of the gaps, the longer the path through them.
  float slant = 1.0 / max(view.z, 0.05) - 1.0;
  cloth.color = mix(cloth.color, cloth.color + cloth.sheen, 1.0 - exp(-0.12 * uFuzz * slant));
  cloth.coverage = 1.0 - (1.0 - cloth.coverage) * exp(-0.55 * slant);

  // Babylon has one anisotropic lobe. It goes to the set that shows more, as far as it does.
  // Swinging it as far as the colors swing would make the highlight beat against the pixels.
  vec2 seen = sqrt(scale) * vec2(1.0 - cloth.crossing, cloth.crossing);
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
