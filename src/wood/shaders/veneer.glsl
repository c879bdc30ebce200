// Thin leaves on a part's faces: sliced one after another from a log, or peeled from one and glued up as plywood.
#include "stock.glsl"

uniform float uLeafWidth;
// 1 where every other leaf is turned over.
uniform float uBookMatch;
uniform float uPlyThickness;

// In meters: from one leaf to the next in the log, the width that one bundle of them covers, and half its depth.
const float LEAF_PITCH = 0.0007;
const float BUNDLE_WIDTH = 1.6;
const float BUNDLE_DEPTH = 0.012;
// A pixel is folded from this share of a leaf on, and in full from this one. It is then drawn so much narrower, since
// the fields blur more than a box does.
const vec2 FOLDED_PIXEL = vec2(0.1, 0.45);
const float FOLDED_SPAN = 0.55;
// Slipped leaves do not mirror each other at a joint, so they are folded so many leaves later.
const float SLIP_DELAY = 0.17;
// The knife cracks one side of a leaf, which then takes more finish: how much darker than the mean that is.
const float LOOSE_SIDE = 0.025;
// More than any face has, so that no two leaves have one number.
const float LEAVES_A_FACE = 4096.0;
// An edge up to this many meters wide has a band, whose cut is turned by so many radians, to straight grain.
const float WIDEST_BAND = 0.06;
const float BAND_TURN = 0.8;
// In meters: the radius of the log that plies are peeled from, and the width of a sheet, most of one turn.
const float PEELED_RADIUS = 0.16;
const float PEELED_WIDTH = 0.8;
// The cosine within which a face of plywood shows no plies, and how much darker than glue their dark glue is.
const float PLY_FACE = 0.9;
const float PLY_GLUE = 1.5;
// Half the size of a carcass whose own is not known, in meters.
const float UNBOUNDED = 2.0;
// How far from its number a wall may be, by rounding.
const float WALL_ROUNDING = 0.00003;

// The middle bundle has the wood's own tone, so that the doors of a cabinet match.
vec2 bundleTone(float seed, float bundle) {
  return min(abs(bundle), 1.0) * toneOf(seedAfter(seed, vec2(bundle, 0.0)));
}

// A pixel over several leaves sees the same wood again and again. This is the one stretch of a leaf that has the mean
// and the spread of all that: its middle and its width. All is in leaves.
vec2 foldedPixel(float leaves, float pixel, float isBook) {
  vec2 ends = leaves + vec2(0.5, -0.5) * pixel;
  vec2 leaf = floor(ends);
  vec2 offset = ends - leaf - 0.5;
  vec2 sums = (1.0 - 2.0 * isBook * mod(leaf, vec2(2.0))) * (0.5 * offset * offset - 0.125);
  vec2 squares = leaf + 4.0 * offset * offset * offset;
  float middle = (sums.x - sums.y) / pixel;
  return vec2(middle, sqrt(max((squares.x - squares.y) / pixel - 12.0 * middle * middle, 0.0)));
}

// Leaves meet at the part's middle, unless one covers it all. Each is some way deeper in the log than the last.
Stock inLeaves(Stock part, float width, float isBook) {
  float isJoined = step(0.505 * width, part.halfSize.x);
  float leaves = part.place.x / width + 0.5 * (1.0 - isJoined);
  float last = ceil(part.halfSize.x / width - 0.01);
  float leaf = isJoined * clamp(floor(leaves), -last, last - 1.0);
  float flip = 1.0 - 2.0 * isBook * mod(leaf, 2.0);
  float offset = (leaves - leaf - 0.5) * width;
  float pixel = reachAlong(part, vec3(1.0, 0.0, 0.0));

  Stock stock = part;
  float folding = isJoined * smoothstep(FOLDED_PIXEL.x, FOLDED_PIXEL.y, pixel / width - SLIP_DELAY * (1.0 - isBook));
  vec2 folded = width * foldedPixel(leaves, max(pixel / width, FOLDED_PIXEL.x), isBook);
  float shrunk = mix(1.0, FOLDED_SPAN * folded.y / pixel, folding);
  stock.place.x = mix(flip * offset, folded.x, folding);
  stock.stepX.x *= flip * shrunk;
  stock.stepY.x *= flip * shrunk;
  stock.normal.xy *= flip;
  float leavesABundle = 2.0 * ceil(0.5 * BUNDLE_WIDTH / width);
  float bundle = floor((leaf + 0.5) / leavesABundle + 0.5);
  stock.seed = seedAfter(part.seed, vec2(bundle, 0.0));
  stock.place.y += BUNDLE_DEPTH * sin((leaf - bundle * leavesABundle) * LEAF_PITCH / BUNDLE_DEPTH);
  stock.halfSize.xy = vec2(min(0.5 * width, part.halfSize.x), BUNDLE_DEPTH);
  isJoined *= step(abs(leaves), last - 0.5);
  stock.number = leaf + LEAVES_A_FACE * part.number;
  float inBundle = leaves - bundle * leavesABundle;
  float onNext = isJoined * (1.0 - bandCoverage(inBundle, 0.5 * leavesABundle, pixel / width));
  stock.joints.tone = mix(bundleTone(part.seed, bundle), bundleTone(part.seed, bundle + sign(inBundle)), onNext);
  stock.joints.tone.x += isBook * LOOSE_SIDE * mix(flip, evenOverPixel(leaves, pixel / width), isJoined);
  stock.joints.shade = isJoined * GLUE_SHADE * linesCoverage(0.5 * width - abs(offset), 0.4 * GLUE_LINE, width, pixel);
  return stock;
}

// `face` is from onFace.
Stock inVeneer(Stock face) {
  Stock stock = inLeaves(atDepth(face, 0.0), uLeafWidth, uBookMatch);
  if (face.number > 0.0 && face.halfSize.x < 0.5 * WIDEST_BAND) stock.turn = BAND_TURN;
  return stock;
}

// There is an odd number of plies, so that both faces run with the part.
Stock inPlies(Stock part) {
  float count = 2.0 * floor(part.halfSize.y / uPlyThickness) + 1.0;
  float thickness = 2.0 * part.halfSize.y / count;
  float plies = part.place.y / thickness + 0.5 * count;
  float ply = clamp(floor(plies), 0.0, count - 1.0);
  float offset = plies - ply - 0.5;
  float pixel = reachAlong(part, vec3(0.0, 1.0, 0.0)) / thickness;
  float isAcross = mod(ply, 2.0);
  vec3 along = vec3(isAcross, 0.0, 1.0 - isAcross);

  Stock stock = inAxes(part, mat3(along.zyx, vec3(0.0, 1.0, 0.0), along));
  stock.place.x = mod(stock.place.x + 0.5 * PEELED_WIDTH, PEELED_WIDTH) - 0.5 * PEELED_WIDTH;
  stock.place.y = offset * thickness;
  stock.seed = seedAfter(part.seed, vec2(ply, 1.0));
  stock.number = ply + 1.0;
  float own = bandCoverage(offset, 0.5, pixel);
  float next = clamp(0.5 - (0.5 - abs(offset)) / pixel, 0.0, 1.0 / pixel);
  vec2 ends = part.normal.xz * part.normal.xz;
  stock.joints.own = own;
  stock.joints.tone = own * toneOf(stock.seed) + next * toneOf(seedAfter(part.seed, vec2(ply + sign(offset), 1.0)));
  stock.joints.endGrain = mix(ends.x, ends.y, 0.5 + 0.5 * evenOverPixel(plies, pixel));
  stock.joints.shade = PLY_GLUE * GLUE_SHADE * linesCoverage(0.5 - abs(offset), GLUE_LINE / thickness, 1.0, pixel) *
    step(abs(plies - 0.5 * count), 0.5 * count - 0.5);
  return stock;
}

// 1 for each axis along which all three corners of the triangle are in one wall. It takes derivatives.
vec3 wallsAt(vec3 numbers) {
  vec3 errors = abs(numbers - floor(numbers + 0.5)) + abs(dFdx(numbers)) + abs(dFdy(numbers));
  return step(vec3(0.5), numbers) * step(errors, vec3(WALL_ROUNDING));
}

// Lays the frame in the wall whose edge the pixel is on. Where two meet, the carcass's ends run through.
Stock inWall(Stock part, vec3 edges) {
  vec3 through = edges.z > 0.0 ? vec3(0.0, 0.0, 1.0) : vec3(edges.x, 1.0 - edges.x, 0.0);
  vec3 along = vec3(through.z, 0.0, 1.0 - through.z);
  return inAxes(part, mat3(1.0 - through - along, through, along));
}

// A case is all faces. So is a single sheet, which has no thickness to show.
Stock inPlywood(Stock part, bool isCase) {
  Stock stock = inPlies(part);
  if (isCase || facetNormalOf(part).y > PLY_FACE || part.halfSize.y < uPlyThickness)
    stock = inLeaves(atDepth(part, 0.0), PEELED_WIDTH, 0.0);
  stock.peeledAt = PEELED_RADIUS;
  return stock;
}
