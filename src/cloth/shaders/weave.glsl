// The interlacing: thread by thread while a pixel resolves them, and as averages of the drawdown beyond.
#include "yarn.glsl"

uniform sampler2D uDrawdown;
// Its ends and picks, and the share of its crossings with the warp on top.
uniform vec2 uRepeat;
uniform float uWarpUp;

// The shade of the yarn that shows in a distant pixel, against 1 on the crown of a float.
const float MEAN_SHADE = 0.99;

struct Weave {
  // The shares of the pixel that show the warp and the weft. The rest is gaps.
  vec2 shares;
  vec2 shades;
  vec2 slope;
};

float warpUpAt(vec2 crossing) {
  return textureLod(uDrawdown, crossing / uRepeat, 0.0).x;
}

// The lift and the climb of a yarn that runs on to a neighboring crossing, `away` from the middle of this one.
vec2 crimp(float lift, float nextLift, float away) {
  float change = 0.5 * (lift - nextLift);
  float angle = 0.5 * TURN * away;
  return vec2(lift - change + change * cos(angle), -0.5 * TURN * change * sin(angle));
}

vec2 layered(float warpUp, vec2 coverage) {
  return coverage * (1.0 - coverage.yx * vec2(1.0 - warpUp, warpUp));
}

Weave weaveNear(Threads ends, Threads picks, Spin warpSpin, Spin weftSpin) {
  vec2 middle = floor(ends.place) + 0.5;
  vec2 away = ends.place - middle;
  vec2 toward = 2.0 * step(0.0, away) - 1.0;
  float lift = 2.0 * warpUpAt(middle) - 1.0;
  vec2 warpCrimp = crimp(lift, 2.0 * warpUpAt(middle + vec2(0.0, toward.y)) - 1.0, away.y);
  vec2 weftCrimp = crimp(-lift, 1.0 - 2.0 * warpUpAt(middle + vec2(toward.x, 0.0)), away.x);
  Yarn warp = yarnAt(ends, warpSpin, warpCrimp.x, warpCrimp.y);
  Yarn weft = yarnAt(picks, weftSpin, weftCrimp.x, weftCrimp.y);

  // Where two yarns both fill their cells, the change from one to the other still takes a pixel.
  vec2 blend = middle + toward * max(0.5 + (abs(away) - 0.5) / (ends.pixel + 0.02), 0.0);
  vec2 shares = layered(warpUpAt(blend), vec2(warp.coverage, weft.coverage));
  return Weave(shares, vec2(warp.shade, weft.shade), shares.x * warp.slope + shares.y * weft.slope.yx);
}

Weave weaveFar(Threads ends, Spin warpSpin, Spin weftSpin) {
  // A twill's wales outlast its threads, as they are several threads apart.
  vec2 inRepeats = ends.pixel / uRepeat;
  float detail = resolved(max(inRepeats.x, inRepeats.y), 0.2, 0.42);
  float warpUp = uWarpUp;
  if (detail > 0.0) warpUp = mix(uWarpUp, warpUpAt(ends.place), detail);
  // The floats of the set that is mostly on top stand higher, and shade the other.
  float shade = MEAN_SHADE * (1.0 + 1.1 * (warpUp - uWarpUp) * (2.0 * uWarpUp - 1.0));
  return Weave(layered(warpUp, min(0.97 * vec2(warpSpin.width, weftSpin.width), 1.0)), vec2(shade), vec2(0.0));
}
