// A draft's colors while a pixel spans up to a few threads. No closed form averages those, so the pixel is cut into
// parts that each lie within two ends and two picks, where the average is exact.
#include "weaveNear.glsl"

// The threads to a mean spacing, where they are closest.
uniform vec2 uClosest;

// The most parts along the pixel's longer side, and along its shorter; and the threads that one should span.
uniform vec2 uMostParts;
uniform float uPartThreads;

// The threads that a part may span.
const float WIDEST_PART = 0.95;

struct Pattern {
  vec2 shares;
  // The color of each set, times its share.
  vec3 warp;
  vec3 weft;
};

// The share of a part that each of its two threads covers.
vec2 coveredAt(float between, float width, float blur) {
  return vec2(bandCoverage(between, 0.5 * width, blur), bandCoverage(1.0 - between, 0.5 * width, blur));
}

Pattern partAt(Threads even, vec2 widths, bool isBack) {
  Threads ends = spaced(even);
  Crossings crossings = crossingsAt(ends.place, isBack);
  vec2 blur = min(blurOf(ends), 1.0);
  vec2 across = coveredAt(crossings.place.x, widths.x, blur.x);
  vec2 along = coveredAt(crossings.place.y, widths.y, blur.y);
  vec4 up = mix(nearestOf(crossings), vec4(warpUpAround(crossings)), seenThrough());
  vec2 ofEnds = across * (1.0 - vec2(dot(along, 1.0 - up.xy), dot(along, 1.0 - up.zw)));
  vec2 ofPicks = along * (1.0 - vec2(dot(across, up.xz), dot(across, up.yw)));
  // A gap takes the colors of the threads on both its sides.
  vec2 next = nextShares(crossings.place, blur);
  vec2 shares = vec2(ofEnds.x + ofEnds.y, ofPicks.x + ofPicks.y);
  float gaps = 0.5 * (1.0 - shares.x - shares.y);
  ofEnds += gaps * vec2(1.0 - next.x, next.x);
  ofPicks += gaps * vec2(1.0 - next.y, next.y);
  vec2 filled = shares + gaps;
  vec2 toward = clamp(vec2(ofEnds.y, ofPicks.y) / max(filled, 1e-5), 0.0, 1.0);
  vec2 corner = floor(ends.place - 0.5);
  vec3 warp = uWarpColor;
  vec3 weft = uWeftColor;
  if (nmWithOrders && uWarpRows.x > 0.0) warp = yarnsAt(uWarpRows, corner.x, toward.x, 1.0).rgb;
  if (nmWithOrders && uWeftRows.x > 0.0) weft = yarnsAt(uWeftRows, corner.y, toward.y, 1.0).rgb;
  return Pattern(shares, filled.x * warp, filled.y * weft);
}

// The threads that each side of the pixel spans, the longer first.
vec2 sidesOf(Threads even) {
  vec2 sides = vec2(length(even.stepX), length(even.stepY));
  return sides.x > sides.y ? sides : sides.yx;
}

// How far the parts can stand for the pixel.
float fitsParts(Threads even) {
  vec2 fullness = sidesOf(even) / (uMostParts * WIDEST_PART);
  return hasParts() ? resolved(max(fullness.x, fullness.y), 1.0, 1.2) : 0.0;
}

Pattern patternOver(Threads even, vec2 widths, bool isBack) {
  vec2 most = length(even.stepX) > length(even.stepY) ? uMostParts : uMostParts.yx;
  vec2 counts = min(ceil(vec2(length(even.stepX * uClosest), length(even.stepY * uClosest)) / uPartThreads), most);
  vec2 stepX = even.stepX / counts.x;
  vec2 stepY = even.stepY / counts.y;
  vec2 pixel = max(sqrt(stepX * stepX + stepY * stepY), 1e-4);
  float count = counts.x * counts.y;
  Pattern sum = Pattern(vec2(0.0), vec3(0.0), vec3(0.0));
  for (int index = 0; true; index++) {
    float row = floor((float(index) + 0.5) / counts.x);
    vec2 offset = vec2(float(index) - row * counts.x, row) + 0.5 - 0.5 * counts;
    Pattern part = partAt(Threads(even.place + offset.x * stepX + offset.y * stepY, stepX, stepY, pixel, vec2(1.0)),
      widths, isBack);
    sum = Pattern(sum.shares + part.shares / count, sum.warp + part.warp / count, sum.weft + part.weft / count);
    if (isLast(index, count)) break;
  }
  return sum;
}
