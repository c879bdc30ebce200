#include "../../surface/shaders/sheet.glsl"
#include "../../surface/shaders/strands.glsl"
#include "weave.glsl"

uniform vec3 uWarpColor;
uniform vec3 uWeftColor;
// Meters between two ends, and between two picks.
uniform vec2 uPitch;
uniform float uMottling;
uniform float uWear;
uniform float uRoughness;
uniform float uLuster;
uniform float uSheen;
uniform float uSheenRoughness;
uniform float uTranslucency;

// The size, in meters, of the blotches of the dye, and in threads, of the waves that the threads wander in.
const float BLOTCH_SIZE = 0.13;
const float WAVE_THREADS = 34.0;
// What shows in a gap of backed cloth, against the yarn.
const float GAP_SHADE = 0.2;
// Worn yarn goes this far toward the color of the bare fiber.
const vec3 BARE_FIBER = vec3(0.62, 0.58, 0.52);

Threads threadsAt(Point point, vec2 wander) {
  vec2 stepX = point.stepX.xy / uPitch;
  vec2 stepY = point.stepY.xy / uPitch;
  return Threads(point.position.xy / uPitch + wander, stepX, stepY, max(sqrt(stepX * stepX + stepY * stepY), 1e-4));
}

// Stray fibers that lie over the weave.
void addHairs(inout Surface cloth, Point point, vec3 color) {
  float size = 2.6 * uPitch.x;
  float detail = resolved(pixelSize(point) / uPitch.x, 0.1, 0.3) * min(4.0 * uFuzz, 1.0);
  if (detail == 0.0) return;
  for (int layer = 0; layer < 3; layer++) {
    float index = float(layer);
    Strand hair = strandAt(point, turnBy(0.4 + 1.1 * index), size * (0.6 + 0.45 * index), 0.022 * uPitch.x, uFuzz, index);
    cloth.color = mix(cloth.color, color * (0.8 + 0.9 * hair.tone), detail * hair.coverage);
    cloth.slope *= 1.0 - detail * hair.coverage;
  }
}

Surface surfaceAt(Point point) {
  vec4 piece = hashCell(vec2(point.seed, 1.0), 2.0);
  float pixel = pixelSize(point);
  float waveSize = WAVE_THREADS * uPitch.x;
  vec4 wave = noiseAt(point.position.xy / waveSize + NOISE_CELLS * piece.xy, pixel / waveSize);
  vec4 blotch = noiseAt(turnBy(0.6) * point.position.xy / BLOTCH_SIZE + NOISE_CELLS * piece.zw, pixel / BLOTCH_SIZE);

  Threads ends = threadsAt(point, uUnevenness * (0.16 * wave.yz + vec2(0.5, 0.9) * blotch.x));
  Threads picks = Threads(ends.place.yx, ends.stepX.yx, ends.stepY.yx, ends.pixel.yx);
  Spin warp = spinAt(ends, floor(piece.xy * YARN_TILE));
  Spin weft = spinAt(picks, floor(piece.zw * YARN_TILE));

  Weave weave = weaveFar(ends, warp, weft);
  float detail = resolved(max(ends.pixel.x, ends.pixel.y), 0.25, 0.55);
  if (detail > 0.0) {
    Weave near = weaveNear(ends, picks, warp, weft);
    weave = Weave(mix(weave.shares, near.shares, detail), mix(weave.shades, near.shades, detail), detail * near.slope);
  }

  vec2 lit = weave.shares * weave.shades * vec2(warp.tone, weft.tone);
  float yarn = weave.shares.x + weave.shares.y;
  float mottle = 1.0 + uMottling * (0.05 * blotch.x + 0.06 * blotch.w + 0.03 * wave.w);
  vec3 dye = 0.5 * (uWarpColor + uWeftColor);
  vec3 yarnColor = (lit.x * uWarpColor + lit.y * uWeftColor) * mottle;
  // Only the crowns of the yarn are rubbed.
  float worn = uWear * clamp(0.3 + 0.16 * blotch.x + 0.1 * wave.w, 0.0, 1.0);
  yarnColor = mix(yarnColor, (lit.x + lit.y) * mix(sqrt(dye), BARE_FIBER, 0.4), worn * dot(weave.shares, weave.shades * weave.shades));

  Surface cloth = matteSurface();
  cloth.color = yarnColor + GAP_SHADE * (1.0 - yarn) * dye;
  cloth.slope = vec3(weave.slope + 0.012 * uUnevenness * (wave.yz + 1.5 * blotch.yz), 0.0);
  addHairs(cloth, point, dye);
  cloth.crossing = weave.shares.y / max(yarn, 1e-3);
  // The slope of threads too small to see still scatters the highlight.
  cloth.roughness = uRoughness + 0.06 * (1.0 - detail);
  cloth.sheen = uSheen * (0.4 + 0.6 * (lit.x + lit.y)) * mix(dye, sqrt(dye), 0.5);
  cloth.sheenRoughness = uSheenRoughness;
  cloth.occlusion = mix(1.0, 0.85 + 0.15 * (lit.x + lit.y), detail);
  // Yarn dyes the light that it lets by. Gaps do not.
  float thickness = 0.5 * (warp.width + weft.width) / uCover;
  cloth.transmission = isBacklit(point) * uTranslucency * (0.6 * yarn * dye / (thickness * thickness) + 1.0 - yarn);
  return cloth;
}

// Yarns that lie across the view hide those that lie along it, so two dyes trade places as the cloth turns.
Surface seenFrom(Surface cloth, Point point, vec3 view) {
  vec2 breadth = 1.0 - 0.9 * view.yx * view.yx;
  vec2 seen = vec2(1.0 - cloth.crossing, cloth.crossing) * breadth * breadth;
  float crossing = seen.y / (seen.x + seen.y);
  cloth.color *= (mix(uWarpColor, uWeftColor, crossing) + 1e-3) / (mix(uWarpColor, uWeftColor, cloth.crossing) + 1e-3);

  // Babylon has one anisotropic lobe. It goes to the set that shows more, as far as it does.
  cloth.fiber = crossing > 0.5 ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 1.0, 0.0);
  cloth.anisotropy = (0.35 + 0.45 * uLuster) * sqrt(abs(2.0 * crossing - 1.0));
  // Light that enters a smooth filament comes back dyed.
  cloth.specular = 0.012 + uLuster * (0.02 + 0.62 * cloth.color);
  cloth.color *= 1.0 - 0.35 * uLuster;
  cloth.grazing = 0.15 + 0.45 * uLuster;
  return cloth;
}

#include "../../surface/shaders/shade.glsl"
