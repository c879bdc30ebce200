// A draft's pattern once a pixel spans several threads, from textures/figureTexture.ts. Its channels are about 0:
//   w    how much more of the warp is on top here than in the whole drawdown
//   xyz  the same, with each crossing weighted by its warp's color less its weft's
// The second keeps the color true where only some yarns come to the top, as in an overshot.
#include "orders.glsl"

uniform sampler2D uFigure;
uniform vec2 uFigureRepeat;
// The threads to a texel, or 0 for a weave that needs no figure.
uniform float uFigureTexel;
// 1 for a weave that is averaged in closed form, which fails only in a long, slanting pixel.
uniform float uHasClosedForm;
// For each set, 1 if its spacing is in the texture, and 1 if its colors are.
uniform vec2 uFigureIsSpaced;
uniform vec2 uFigureIsDyed;

struct Figure {
  vec4 excess;
  // How far it has taken over from the crossings.
  float blurred;
};

// One mipmap is a poor match for a pixel, and lets a fine pattern beat against it. Four reads on a turned grid are a
// good one, until the pixel is so long that an anisotropic read does better.
vec4 excessOver(vec2 place, vec2 stepX, vec2 stepY) {
  vec2 texels = vec2(textureSize(uFigure, 0));
  vec2 sides = vec2(length(stepX * texels), length(stepY * texels));
  float longer = max(sides.x, sides.y);
  float mean = sqrt(sides.x * sides.y);
  if (nmIsLow) return textureLod(uFigure, place, mipLevel(0.3 * longer + 0.55 * mean));
  if (longer > 2.2 * mean) return textureGrad(uFigure, place, 0.8 * stepX, 0.8 * stepY);
  float level = mipLevel(0.45 * mean);
  vec2 first = 0.375 * stepX + 0.125 * stepY;
  vec2 second = 0.375 * stepY - 0.125 * stepX;
  vec4 sum = textureLod(uFigure, place + first, level) + textureLod(uFigure, place - first, level);
  return 0.25 * (sum + textureLod(uFigure, place + second, level) + textureLod(uFigure, place - second, level));
}

Figure figureAt(Threads even, Threads ends, bool isBack) {
  if (uFigureTexel == 0.0) return Figure(vec4(0.0), 0.0);
  float longer = max(even.pixel.x, even.pixel.y);
  float blurred = 1.0 - resolved(longer / max(0.7 * uFigureTexel, 1.0), 1.0, 1.7);
  if (uHasClosedForm > 0.0) {
    float area = abs(even.stepX.x * even.stepY.y - even.stepX.y * even.stepY.x);
    blurred = nmIsLow ? 0.0 : smoothstep(1.5, 2.2, min(longer, 0.7 * longer * longer / (area + 1e-6)));
  }
  vec4 excess = vec4(0.0);
  if (blurred > 0.0) {
    vec2 place = mix(ends.place, even.place, uFigureIsSpaced) / uFigureRepeat;
    vec2 stepX = even.stepX / uFigureRepeat;
    vec2 stepY = even.stepY / uFigureRepeat;
    excess = excessOver(place, stepX, stepY);
  }
  return Figure(isBack ? -excess : excess, blurred);
}

// Scales both sets' colors by what their product with the interlacing leaves out. `lit` is how much of each shows.
Orders figured(Orders orders, Figure figure, vec2 lit, float cover) {
  vec3 expected = figure.excess.w * (uFigureIsDyed.x * orders.warp.rgb - uFigureIsDyed.y * orders.weft.rgb);
  vec2 fill = mix(vec2(1.0), vec2(orders.warp.a, orders.weft.a), uFigureIsSpaced);
  float under = SEEN_FROM_UNDER * (1.0 - cover);
  float onTop = figure.blurred * (lit.x + lit.y) * (1.0 - under) / (1.0 + under);
  vec3 shown = lit.x * orders.warp.rgb + lit.y * orders.weft.rgb + 1e-5;
  vec3 scale = max(1.0 + onTop * (figure.excess.rgb / (fill.x * fill.y) - expected) / shown, 0.0);
  return Orders(vec4(scale * orders.warp.rgb, 1.0), vec4(scale * orders.weft.rgb, 1.0));
}
