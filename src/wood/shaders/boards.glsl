// Boards that are glued edge to edge, or laid as a floor. The pattern is in a part's x and z, and runs through it.
#include "stock.glsl"

bool nmWithHerringbone = false;
bool nmWithChevron = false;

// Their width and their length.
uniform vec2 uBoardSize;
uniform float uBevel;

// At a variation of 1, the most radians by which a board's cut strays.
const float CUT_SPREAD = 1.1;
// A bevel's slope, and the share of the light that it loses to its neighbor and to dirt.
const float BEVEL_SLOPE = 0.6;
const float BEVEL_SHADE = 0.42;
// Against a line of glue, the gap at a board's end.
const float END_GAP = 2.5;
// In lengths: each row is shifted by the first, and by up to the second more. So no joint is near its neighbor's.
const vec2 STAGGER = vec2(0.4, 0.22);
const float DIAGONAL = 0.7071068;

struct Board {
  vec2 id;
  // From its middle toward a side and toward an end, and how fast each of those grows over the part.
  vec2 offset;
  vec2 toSide;
  vec2 toEnd;
  // 1 toward a joint, and 0 toward the part's own edge.
  vec2 isJoined;
};

// The boards are centered, so that neither outer one is a sliver.
Board straightBoardAt(vec2 place, vec2 halfSize) {
  float count = max(ceil(2.0 * halfSize.x / uBoardSize.x - 0.01), 1.0);
  float rows = place.x / uBoardSize.x + 0.5 * count;
  float row = clamp(floor(rows), 0.0, count - 1.0);
  float hasEnds = step(1.001 * uBoardSize.y, 2.0 * halfSize.y);
  float lengths = place.y / uBoardSize.y + mix(0.5, STAGGER.x * row + STAGGER.y * fract(0.137 * row * row), hasEnds);
  vec2 id = vec2(row, hasEnds * floor(lengths));
  vec2 isJoined = vec2(step(abs(rows - 0.5 * count), 0.5 * count - 0.5) * step(1.5, count), hasEnds);
  return Board(id, (vec2(rows, lengths) - id - 0.5) * uBoardSize, vec2(1.0, 0.0), vec2(0.0, 1.0), isJoined);
}

// Seen along the boards, herringbone is stairs: one of boards that lie along u, then one of those along v.
Board herringboneAt(vec2 place) {
  vec2 alongU = vec2(DIAGONAL, DIAGONAL);
  vec2 alongV = vec2(-DIAGONAL, DIAGONAL);
  vec2 uv = vec2(dot(place, alongU), dot(place, alongV)) + vec2(uBoardSize.y, 0.5 * uBoardSize.x);
  float stair = floor((uv.x - uv.y + uBoardSize.x) / (2.0 * uBoardSize.y));
  uv -= stair * vec2(uBoardSize.y, -uBoardSize.y);
  float row = floor(uv.y / uBoardSize.x);
  vec2 within = uv.yx - row * uBoardSize.x;
  if (within.y >= 0.0 && within.y < uBoardSize.y)
    return Board(vec2(row, 2.0 * stair), within - 0.5 * uBoardSize, alongV, alongU, vec2(1.0));
  float before = step(within.y, 0.0);
  uv += before * vec2(uBoardSize.y, -uBoardSize.y) - vec2(uBoardSize.y, uBoardSize.x - uBoardSize.y);
  row = floor(uv.x / uBoardSize.x);
  vec2 id = vec2(row, 2.0 * (stair - before) + 1.0);
  return Board(id, uv - row * uBoardSize.x - 0.5 * uBoardSize, alongU, alongV, vec2(1.0));
}

// Its ends are mitered, so they lie on straight lines down the part.
Board chevronAt(vec2 place) {
  float columns = place.x / (DIAGONAL * uBoardSize.y);
  float column = floor(columns);
  float lean = 1.0 - 2.0 * mod(column, 2.0);
  float lengthwise = (columns - column - 0.5) * uBoardSize.y;
  float rows = DIAGONAL * (place.y - lean * DIAGONAL * lengthwise) / uBoardSize.x;
  vec2 offset = vec2((fract(rows) - 0.5) * uBoardSize.x, lean * lengthwise);
  return Board(
    vec2(floor(rows), column), offset, DIAGONAL * vec2(-lean, 1.0), vec2(lean / DIAGONAL, 0.0), vec2(1.0)
  );
}

Board boardAt(vec2 place, vec2 halfSize) {
  if (nmWithHerringbone) return herringboneAt(place);
  if (nmWithChevron) return chevronAt(place);
  return straightBoardAt(place, halfSize);
}

// The shade of the joints on one side of a board, and the slope of its bevel. `toJoint` is from the pixel.
vec2 jointAt(float toJoint, float period, float pixel, float gap, float bevel) {
  float shade = GLUE_SHADE * linesCoverage(toJoint, gap + 0.12 * bevel, period, pixel);
  if (uBevel == 0.0) return vec2(shade, 0.0);
  float near = bandCoverage(toJoint - 0.5 * bevel, 0.5 * bevel, pixel);
  float far = bandCoverage(toJoint + 0.5 * bevel, 0.5 * bevel, pixel);
  return vec2(shade + BEVEL_SHADE * linesCoverage(toJoint, bevel, period, pixel), BEVEL_SLOPE * (far - near));
}

// From afar, the two directions are columns down the part: 1 if the pixel is all on the board's, and -1 if all off.
float alignmentOfColumns(Stock part, Board board) {
  float width = DIAGONAL * uBoardSize.y;
  float teeth = nmWithHerringbone ? DIAGONAL * uBoardSize.x : 0.0;
  float even = evenOverPixel(part.place.x / width, length(vec2(reachAlong(part, vec3(1.0, 0.0, 0.0)), teeth)) / width);
  return (nmWithHerringbone ? -even : even) * (1.0 - 2.0 * mod(board.id.y, 2.0));
}

// A joiner sorts light boards among dark ones. So each is as much darker as the next but one is lighter, and a panel
// keeps its color.
vec2 boardTone(float seed, vec2 id) {
  float isSecond = step(1.5, mod(id.x, 4.0));
  return (1.0 - 2.0 * isSecond) * toneOf(seedAfter(seed, id - vec2(2.0 * isSecond, 0.0)));
}

// Weighs the board and its nearest neighbor by their shares of the pixel. Any others count as the mean.
Joints jointsOf(Stock part, Board board) {
  vec3 toSide = vec3(board.toSide.x, 0.0, board.toSide.y);
  vec3 toEnd = vec3(board.toEnd.x, 0.0, board.toEnd.y);
  vec2 pixel = vec2(reachAlong(part, toSide), reachAlong(part, toEnd));
  vec2 halfSize = 0.5 * uBoardSize;
  vec2 toJoint = halfSize - abs(board.offset);
  vec2 own = vec2(bandCoverage(board.offset.x, halfSize.x, pixel.x), bandCoverage(board.offset.y, halfSize.y, pixel.y));
  own = mix(vec2(1.0), own, board.isJoined);
  vec2 beyond = board.isJoined * clamp(0.5 - toJoint / pixel, vec2(0.0), uBoardSize / pixel) * own.yx;
  vec2 toward = sign(board.offset);
  vec2 past = toward * (toJoint + 0.01 * uBoardSize.x);
  vec2 across = beyond.x > beyond.y ? past.x * board.toSide : past.y * board.toEnd / dot(board.toEnd, board.toEnd);
  Board neighbor = boardAt(part.place.xz + across, part.halfSize.xz);

  Joints joints = part.joints;
  float share = max(beyond.x, beyond.y);
  joints.own = own.x * own.y;
  joints.tone = joints.own * boardTone(part.seed, board.id) + share * boardTone(part.seed, neighbor.id);
  if (nmWithHerringbone || nmWithChevron) {
    float known = joints.own + share * (2.0 * abs(dot(board.toSide, neighbor.toSide)) - 1.0);
    joints.alignment = max(mix(alignmentOfColumns(part, board), known, smoothstep(0.8, 1.0, joints.own + share)), 0.0);
  }
  float bevel = uBevel * smoothstep(0.5, 0.8, abs(part.normal.y));
  vec2 side = board.isJoined.x * jointAt(toJoint.x, uBoardSize.x, pixel.x, GLUE_LINE, bevel);
  vec2 end = board.isJoined.y * jointAt(toJoint.y, uBoardSize.y, pixel.y, END_GAP * GLUE_LINE, bevel);
  joints.shade = max(side.x, end.x) + 0.5 * min(side.x, end.x);
  joints.slope = vec3(toward.x * side.y, 0.0, toward.y * end.y);
  return joints;
}

Stock inBoard(Stock part) {
  Board board = boardAt(part.place.xz, part.halfSize.xz);
  // Every other board lies with its heart side down, so that a panel stays flat.
  float flip = 1.0 - 2.0 * mod(board.id.x, 2.0);
  vec3 across = vec3(board.toSide.x, 0.0, board.toSide.y);
  vec2 grain = board.toEnd - board.toSide * dot(board.toEnd, board.toSide);
  Stock stock = inAxes(part, mat3(flip * across, vec3(0.0, flip, 0.0), vec3(grain.x, 0.0, grain.y)));
  stock.place.x = flip * board.offset.x;
  stock.place.z = board.offset.y - dot(board.toEnd, board.toSide) * board.offset.x;
  stock.halfSize = vec3(0.5 * uBoardSize.x, part.halfSize.y, min(0.5 * uBoardSize.y, length(part.halfSize.xz)));
  stock.seed = seedAfter(part.seed, board.id);
  stock.number = stock.seed;
  stock.turn = uBoardVariation * CUT_SPREAD * (2.0 * fract(0.618034 * mod(stock.seed, 97.0)) - 1.0);
  stock.joints = jointsOf(part, board);
  stock.joints.slope.x *= flip;
  stock.joints.endGrain = squared(squared(stock.normal.z));
  return stock;
}
