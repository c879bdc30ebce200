// Where in the log a piece was cut. In tree space z runs up the pith, and the piece lies out along y.
#include "construction.glsl"

struct OnPiece {
  // In meters: from the pith to the piece's middle and to its sapwood, and from the point to the part's nearest edge.
  float fromPith;
  float sapRadius;
  float toEdge;
  // Whether the part is of several pieces; and whether a neighboring pixel is on another, which makes derivatives
  // useless.
  bool isJoined;
  bool isAtJoint;
  // How common its knots are, and how large in meters.
  vec2 knots;
  Joints joints;
};

#include "../../surface/shaders/surface.glsl"

// The angle between the rings and the blank's wide face.
uniform float uCutAngle;
// The size of the log, against a usual one.
uniform float uGirth;
uniform float uSapwood;
uniform float uKnots;
uniform float uKnotSize;

// Meters of wood between the blank and the pith.
const float NEAREST_PITH = 0.04;
const float FARTHEST_PITH = 0.11;
// The pith wanders by about this much, which would otherwise bring sapwood into every piece.
const float SWAY_ROOM = 0.006;
// A log tapers, so the saw runs at a slant to the rings. This is what opens them into arches.
const float SAW_SLANT = 0.04;
// Boards and leaves are picked over, so they have fewer knots than a plank, and smaller ones.
const vec2 BOARD_KNOTS = vec2(0.45, 0.72);
const vec2 LEAF_KNOTS = vec2(0.25, 0.65);

// How much a value changes over the pixel. `gradient` is roughly its own. It must be called outside any branch.
float changeOf(float value, Point point, vec3 gradient) {
  float change = length(vec2(dFdx(value), dFdy(value)));
  return point.onPiece.isAtJoint ? pixelAlong(point, gradient) : change;
}

Point sawnFromLog(Stock stock, float toEdge, bool isJoined, bool isAtJoint, vec2 knots) {
  vec3 halfSize = max(stock.halfSize, 1e-9);
  vec4 random = hashCell(vec2(stock.seed, 0.0), 1.0);
  float angle = uCutAngle + (random.x - 0.5) * 0.4 * min(halfSize.y / halfSize.x, 1.0) +
    (hasJoints() ? stock.turn * cos(uCutAngle) : 0.0);
  mat2 cut = turnBy(nmWithPlywood ? -stock.place.x / stock.peeledAt : angle);
  vec2 reach = abs(cut[0]) * halfSize.x + abs(cut[1]) * halfSize.y;
  float clearance = uGirth * (mix(NEAREST_PITH, FARTHEST_PITH, random.y) + 0.3 * reach.x);
  vec2 center = vec2(0.7 * reach.x * (random.w - 0.5), clearance + reach.y);
  float slant = min(SAW_SLANT, 0.4 * clearance / halfSize.z) * (random.z < 0.5 ? random.z - 1.0 : random.z);
  mat3 toTree = mat3(vec3(cut[0], 0.0), vec3(cut[1], 0.0), vec3(0.0, nmWithPlywood ? 0.0 : slant, 1.0));
  vec3 position = toTree * stock.place + vec3(center, 0.0);
  float outermost = length(abs(center) + reach) + 0.5 * abs(slant) * halfSize.z + SWAY_ROOM;
  float sapRadius = mix(outermost, clearance, uSapwood * mix(0.6, 1.0, fract(61.0 * random.x)));
  OnPiece onPiece = OnPiece(center.y, sapRadius, toEdge, isJoined, isAtJoint, knots, stock.joints);
  // The knife goes round the log, just inside its sapwood.
  if (nmWithPlywood) {
    position = toTree * vec3(0.0, stock.peeledAt + stock.place.y, stock.place.z);
    onPiece.fromPith = stock.peeledAt;
    onPiece.sapRadius = stock.peeledAt * mix(1.25, 0.9, uSapwood);
  }
  vec3 bevel = stock.joints.slope;
  onPiece.joints.slope = vec3(cut * bevel.xy, bevel.z);
  vec3 normal = vec3(cut * stock.normal.xy, stock.normal.z);
  return Point(position, toTree * stock.stepX, toTree * stock.stepY, normal, stock.seed, false, onPiece);
}

// From the part's grain frame to tree space.
Point pointOn(vec3 stepX, vec3 stepY, vec3 normal, float seed, bool isBack) {
  float construction = floor(nmExtra.w + 0.5);
  float method = mod(construction, AS_CASE);
  bool isHoop = construction - method == AS_HOOP;
  Joints none = Joints(1.0, vec2(0.0), 0.0, vec3(0.0), 1.0, 0.0);
  Stock part = Stock(nmPlace.xyz, stepX, stepY, normal, nmExtra.xyz, seed, 0.0, 0.0, 0.0, none);
  vec3 walls = nmWithPlywood ? wallsAt(nmExtra.xyz) : vec3(0.0);
  if (nmWithPlywood && construction > AS_WALLS) part.halfSize = vec3(UNBOUNDED);
  part = roundHoop(part, nmFacing.w, isHoop);
  // A normal that was worked out from the steps is wrong where they were.
  if (isHoop && dot(nmFacing.xyz, nmFacing.xyz) == 0.0) part.normal = unitOf(cross(part.stepX, part.stepY));
  part.joints.endGrain = squared(squared(part.normal.z));
  vec3 inside = part.halfSize - abs(part.place) + vec3(0.0, 0.0, isHoop ? 1.0 : 0.0);
  float toEdge = max(min(inside.x, inside.y), min(max(inside.x, inside.y), inside.z));

  Stock stock = pieceOf(part, method, construction - method, walls);
  float change = abs(dFdx(stock.number)) + abs(dFdy(stock.number));
  vec2 knots = vec2(uKnots, uKnotSize);
  bool isJoined = hasJoints() && method != SOLID;
  if (isJoined) knots *= method == BOARDS ? BOARD_KNOTS : LEAF_KNOTS;
  return sawnFromLog(stock, toEdge, isJoined, isJoined && change > 0.5, knots);
}
