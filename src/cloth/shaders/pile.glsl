// What stands out from the weave: stray hairs, the loops of a bouclé, and the pile of a velvet.
#include "../../surface/shaders/strands.glsl"
#include "yarn.glsl"

uniform sampler2D uLoopField;
uniform float uLoops;
uniform float uPile;

// In meters: a hair's width, and its length for each of the yarn's; the loops' tile; a kink in a loop; and a tuft of
// pile.
const float HAIR_WIDTH = 0.000032;
const float HAIR_LENGTH = 0.0022;
const float LOOP_TILE = 0.021;
const float FRIZZ_SIZE = 0.0045;
const float TUFT_SIZE = 0.0011;
const float LOOP_TEXELS = 256.0;
// How far a pile leans down the cloth.
const float NAP = 0.3;

// Noise a little finer than a thread, as strong as the yarn is hairy. It is gone once the threads are.
vec4 frizzAt(Point point, float pitch) {
  float pixel = pixelSize(point) / pitch;
  float amount = nmIsLow ? 0.0 : sqrt(uFuzz) * resolved(pixel, 0.08, 0.25);
  return amount > 0.0 ? amount * noiseAt(turnBy(1.0) * point.position.xy * (1.3 / pitch), pixel) : vec4(0.0);
}

void addHairs(inout Surface cloth, Point point, vec3 color, float pitch) {
  float detail = resolved(pixelSize(point), 0.00018, 0.0005);
  int layers = detail > 0.0 ? int(ceil(4.0 * uFuzz)) : 0;
  mat2 turn = turnBy(0.4);
  for (int layer = 0; layer < layers; layer++) {
    float index = float(layer);
    Strand hair = strandAt(
      point,
      turn,
      (HAIR_LENGTH + 0.3 * pitch) * (1.6 - 0.42 * index),
      HAIR_WIDTH,
      min(4.0 * uFuzz - index, 1.0),
      index
    );
    cloth.color = mix(cloth.color, color * (0.5 + 1.6 * hair.tone), 0.8 * detail * hair.coverage);
    cloth.slope *= 1.0 - detail * hair.coverage;
    turn = turn * turnBy(1.1);
  }
}

vec4 loopFieldAt(vec2 tile, vec2 stepX, vec2 stepY) {
  vec2 sides = max(LOOP_TEXELS * vec2(length(stepX), length(stepY)), 1.0);
  if (!nmIsLow && max(sides.x, sides.y) > ROUND_ENOUGH * min(sides.x, sides.y))
    return textureGrad(uLoopField, tile, stepX, stepY);
  return textureLod(uLoopField, tile, mipLevel(sqrt(sides.x * sides.y)));
}

// Two layers at unrelated scales and turns, so that neither's tile shows.
void addLoops(inout Surface cloth, Point point, vec3 color, vec2 wander) {
  // The ground lies in the loops' shade.
  cloth.color *= 1.0 - 0.3 * uLoops;
  vec4 frizz = vec4(0.0);
  if (!nmIsLow) frizz = noiseAt(point.position.xy / FRIZZ_SIZE, 0.6 * pixelSize(point) / FRIZZ_SIZE);
  wander += 0.00016 * frizz.yz + 0.0001 * frizz.w;
  color *= 1.0 + 0.1 * frizz.w;
  mat2 turn = turnBy(0.7);
  for (int layer = 0; layer < 2; layer++) {
    mat2 toTile = turn * (1.0 / (LOOP_TILE * (1.0 + 0.31 * float(layer))));
    vec2 tile = toTile * (point.position.xy + wander);
    vec4 loops = loopFieldAt(tile, 0.9 * (toTile * point.stepX.xy), 0.9 * (toTile * point.stepY.xy));
    float amount = clamp(2.0 * uLoops - float(layer), 0.0, 1.0);
    cloth.color = cloth.color * (1.0 - amount * loops.w) + amount * (1.85 + 0.25 * float(layer)) * loops.x * color;
    cloth.slope.xy = cloth.slope.xy * (1.0 - amount * loops.w) + amount * 2.0 * (loops.yz - 128.0 / 255.0) * turn;
    turn = turn * turnBy(1.7);
  }
}

// `crush` is how the pile has been pushed about here. From now on `fiber` is the way that it stands.
void addPile(inout Surface cloth, Point point, vec3 color, vec2 crush) {
  vec4 tufts = noiseAt(point.position.xy / TUFT_SIZE, 0.5 * pixelSize(point) / TUFT_SIZE);
  cloth.color = mix(cloth.color, color * (1.0 + 0.2 * tufts.w + 0.2 * tufts.y), uPile);
  cloth.slope *= 1.0 - uPile;
  cloth.fiber = normalize(vec3(crush + 0.03 * tufts.yz - vec2(0.0, NAP), 1.0));
}

// Looking down between the fibers of a pile shows its dark floor, and looking across them their bright sides.
float pileBrightness(vec3 standing, vec3 view) {
  float along = dot(standing, view);
  return mix(1.0, 0.36 + (1.0 - along * along) * (2.9 - 2.0 * along * along), uPile);
}
