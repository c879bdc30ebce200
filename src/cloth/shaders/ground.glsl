// What a weave or a knit shows in a pixel, before it is dyed. Each vec2 is for the warp and the weft.
#include "orders.glsl"

// The meters between two threads, and the share of that which one fills.
uniform vec2 uPitch;
uniform vec2 uCover;
// How much each set varies, about 1.
uniform vec2 uUneven;
// How deeply the yarns bend round each other, about 1.
uniform float uCrimpDepth;

// For any weave but the simplest in calm colors, which have a closed form; see pattern.glsl.
bool nmWithPattern = false;

// A busy pattern lies flatter: its shade would fall on some colors more than on others, and shift their mean.
float crimpDepth() {
  return uCrimpDepth * min(0.25 + 1.5 * freedom, 1.0);
}

bool hasParts() {
  return nmWithPattern && !nmIsLow;
}

struct Yarns {
  // The share of the pixel. The rest is gaps.
  vec2 shares;
  // How much more open to the light each lies than on average, times its share. Its mean is 0, so the color is true.
  vec2 openness;
  // The slope of each set, times its share.
  vec2 warpSlope;
  vec2 weftSlope;
  // How much of a glint shows here: 1 on average, over the weft.
  float glint;
};

struct Ground {
  Yarns yarns;
  // The shares over a whole repeat.
  vec2 meanShares;
  Orders orders;
  Spin warp;
  Spin weft;
};

Threads picksOf(Threads ends) {
  return Threads(ends.place.yx, ends.stepX.yx, ends.stepY.yx, ends.pixel.yx, ends.density.yx);
}
