// What every construction shares. Each takes a pixel on a part, and gives it in the one piece of wood that it shows.
#include "../../gpu/shaders/math.glsl"

// How much the pieces of a part differ.
uniform float uBoardVariation;

// At a variation of 1, the most that a piece's lightness and its warmth stray.
const vec2 TONE_SPREAD = vec2(0.6, 0.09);
// Half the width of a line of glue, in meters, and how much light it takes.
const float GLUE_LINE = 0.00007;
const float GLUE_SHADE = 0.45;
// The width of the posts at the ends of a carcass, in meters.
const float POST_WIDTH = 0.046;

// What the other pieces under the pixel, and the joints between them, do to it.
struct Joints {
  // The share of the pixel that is on this piece.
  float own;
  // The mean of the pieces' lightness and warmth, about 0.
  vec2 tone;
  // The share of the light that the joints take, and the slope of a bevel.
  float shade;
  vec3 slope;
  // 1 where all the grain runs one way, and 0 where as much runs across it.
  float alignment;
  float endGrain;
};

// A pixel in a blank, in meters: x across, y through and z along the grain.
struct Stock {
  vec3 place;
  vec3 stepX;
  vec3 stepY;
  vec3 normal;
  vec3 halfSize;
  float seed;
  // Differs between neighboring pieces, even where their seeds do not.
  float number;
  // Radians that are added to the cut; and the radius at which it was peeled from a turning log, or 0.
  float turn;
  float peeledAt;
  Joints joints;
};

Stock inAxes(Stock stock, mat3 axes) {
  Stock turned = stock;
  turned.place = stock.place * axes;
  turned.stepX = stock.stepX * axes;
  turned.stepY = stock.stepY * axes;
  turned.normal = stock.normal * axes;
  return turned;
}

// How far the pixel reaches along a direction.
float reachAlong(Stock stock, vec3 direction) {
  return max(length(vec2(dot(stock.stepX, direction), dot(stock.stepY, direction))), 1e-7);
}

// The triangle's own, since a smooth normal would not tell a face from an edge.
vec3 facetNormalOf(Stock stock) {
  return abs(unitOf(cross(stock.stepX, stock.stepY)));
}

float seedAfter(float seed, vec2 piece) {
  return float((int(seed) + 7919 * int(piece.x) + 19531 * int(piece.y)) & 65535);
}

// Lightness and warmth, with a mean of 0. A few pieces stray far, and most do not.
vec2 toneOf(float seed) {
  uint bits = uint(seed) * 2654435761u;
  bits = (bits ^ (bits >> 15u)) * 2246822519u;
  vec2 random = vec2(float(bits >> 20u), float((bits >> 8u) & 4095u)) / 2047.5 - 1.0;
  return uBoardVariation * TONE_SPREAD * random * (0.6 + 0.4 * random * random);
}

// The share of a pixel that lines cover, from the offset to the nearest.
float linesCoverage(float offset, float halfWidth, float period, float pixel) {
  return pixel < period - 2.0 * halfWidth ? bandCoverage(offset, halfWidth, pixel) : 2.0 * halfWidth / period;
}

// The mean over a pixel of 1 in even cells and -1 in odd ones.
float evenOverPixel(float cells, float pixel) {
  vec2 ramps = abs(2.0 * fract(0.5 * (cells + vec2(0.5, -0.5) * pixel) + 0.5) - 1.0);
  return (ramps.x - ramps.y) / pixel * resolved(pixel, 1.2, 2.0);
}

// Lays the frame on the face under the pixel. On an edge, the grain then runs along that.
Stock onFace(Stock stock, bool hasPosts) {
  // A chamfer goes with the face, whatever the rounding.
  vec3 facing = facetNormalOf(stock) * vec3(1.07, 1.25, 1.0);
  vec3 x = vec3(1.0, 0.0, 0.0);
  vec3 y = vec3(0.0, 1.0, 0.0);
  vec3 z = vec3(0.0, 0.0, 1.0);
  float face = facing.y > max(facing.x, facing.z) ? 0.0 : facing.x > facing.z ? 1.0 : 2.0;
  mat3 axes = mat3(face == 0.0 ? x : y, face == 0.0 ? y : face == 1.0 ? x : z, face == 2.0 ? x : z);
  // The edges of a carcass's ends show there, and share their vertices with its rails.
  bool isPost = hasPosts && face < 2.0 && abs(stock.place.z) > stock.halfSize.z - POST_WIDTH;
  if (isPost) axes = mat3(axes[2], axes[1], axes[0]);
  Stock faced = inAxes(stock, axes);
  faced.halfSize = stock.halfSize * axes;
  if (isPost) faced.place.x -= sign(stock.place.z) * (stock.halfSize.z - 0.5 * POST_WIDTH);
  if (isPost) faced.halfSize.x = 0.5 * POST_WIDTH;
  faced.number = isPost ? 3.0 + face + step(0.0, stock.place.z) * 2.0 : face;
  faced.seed = seedAfter(stock.seed, vec2(0.0, 3.0 * faced.number));
  return faced;
}

// Takes away the depth, as if all the surface were cut at one.
Stock atDepth(Stock stock, float depth) {
  Stock flattened = stock;
  flattened.place.y = depth;
  flattened.stepX.y = 0.0;
  flattened.stepY.y = 0.0;
  flattened.normal = vec3(0.0, 1.0, 0.0);
  flattened.joints.endGrain = 0.0;
  return flattened;
}
