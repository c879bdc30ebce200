// A draft's pattern once a pixel spans several threads, from textures/figureTexture.ts.
//   w    how much more of the warp is on top here than in the whole drawdown
//   xyz  the color of the yarns on top, as far as it comes from an order
// The second keeps the color true where only some yarns come to the top, as in an overshot.
#include "ground.glsl"

uniform sampler2D uFigure;
uniform vec2 uFigureRepeat;
// The threads to a texel, or 0 for a weave that needs no figure.
uniform float uFigureTexel;
// For each set, 1 if its spacing is in the texture, and 1 if its colors are.
uniform vec2 uFigureIsSpaced;
uniform vec2 uFigureIsDyed;
// The reads along each side of a square pixel: an even number.
uniform float uFigureReads;

// A pixel whose longer side is this many times the mean of the two has all its reads in a row or two.
const float LONG_PIXEL = 1.5;
// Against their spacing: how wide each of 2 × 2 reads is, and each of more. Wider ones blur, and narrower ones beat.
const vec2 READ_WIDTHS = vec2(0.75, 0.9);

struct Figure {
  vec4 texel;
  // -1 on the back, which shows all that the face hides.
  float side;
  // How far it has taken over from the crossings.
  float blurred;
};

// One mipmap is a poor match for a pixel, and lets a fine pattern beat against it. A grid of reads is a good one.
vec4 figureOver(vec2 place, vec2 stepX, vec2 stepY) {
  vec2 texels = vec2(textureSize(uFigure, 0));
  vec2 sides = vec2(length(stepX * texels), length(stepY * texels));
  float longer = max(sides.x, sides.y);
  float mean = sqrt(sides.x * sides.y);
  if (nmIsLow) return textureLod(uFigure, place, mipLevel(0.3 * longer + 0.55 * mean));
  vec2 counts = longer > LONG_PIXEL * mean ? vec2(2.0, 0.5) * uFigureReads : vec2(uFigureReads);
  if (sides.x < sides.y) counts = counts.yx;
  float width = uFigureReads > 2.0 ? READ_WIDTHS.y : READ_WIDTHS.x;
  float level = mipLevel(width * max(sides.x / counts.x, sides.y / counts.y));
  float count = uFigureReads * uFigureReads;
  vec4 sum = vec4(0.0);
  for (int index = 0; true; index++) {
    float row = floor((float(index) + 0.5) / counts.x);
    vec2 offset = (vec2(float(index) - row * counts.x, row) + 0.5) / counts - 0.5;
    sum += textureLod(uFigure, place + offset.x * stepX + offset.y * stepY, level);
    if (isLast(index, count)) break;
  }
  return sum / count;
}

Figure figureAt(Threads even, Threads ends, bool isBack) {
  if (uFigureTexel == 0.0) return Figure(vec4(0.0), 1.0, 0.0);
  float longer = max(even.pixel.x, even.pixel.y);
  float blurred = hasParts() ? 1.0 : 1.0 - resolved(longer / max(0.7 * uFigureTexel, 1.0), 1.0, 1.7);
  // A closed form fails only in a long, slanting pixel.
  if (!nmWithPattern) {
    float area = abs(even.stepX.x * even.stepY.y - even.stepX.y * even.stepY.x);
    blurred = nmIsLow ? 0.0 : smoothstep(1.5, 2.2, min(longer, 0.7 * longer * longer / (area + 1e-6)));
  }
  vec4 texel = vec4(0.0);
  if (blurred > 0.0) {
    vec2 place = mix(ends.place, even.place, uFigureIsSpaced) / uFigureRepeat;
    vec2 stepX = even.stepX / uFigureRepeat;
    vec2 stepY = even.stepY / uFigureRepeat;
    texel = figureOver(place, stepX, stepY);
  }
  return Figure(texel, isBack ? -1.0 : 1.0, blurred);
}

// Scales both sets' colors by what their product with the interlacing leaves out. `shares` is how much of each shows,
// and `overlap` the share in which one hides the other.
Orders figured(Orders orders, Figure figure, vec2 shares, float overlap) {
  vec2 onTop = uFigureIsDyed * (vec2(uWarpUp, 1.0 - uWarpUp) + vec2(1.0, -1.0) * figure.texel.w);
  vec2 fill = mix(vec2(1.0), vec2(orders.warp.a, orders.weft.a), uFigureIsSpaced);
  vec3 missing = figure.texel.rgb / (fill.x * fill.y) - onTop.x * orders.warp.rgb - onTop.y * orders.weft.rgb;
  vec2 filled = shares + 0.5 * (1.0 - shares.x - shares.y);
  vec3 shown = filled.x * orders.warp.rgb + filled.y * orders.weft.rgb + 1e-5;
  vec3 scale = max(1.0 + figure.side * figure.blurred * overlap * missing / shown, 0.0);
  return Orders(vec4(scale * orders.warp.rgb, 1.0), vec4(scale * orders.weft.rgb, 1.0));
}
