// From a pixel on a part to the piece of wood that the part has there.
#include "construction.shared.glsl"
#include "boards.glsl"
#include "veneer.glsl"

// The constructions that the recipe may choose.
bool nmWithBoards = false;
bool nmWithVeneer = false;
bool nmWithPlywood = false;
// A constant of the program, set by the glue: no part of the mesh is wide enough for any of them.
bool nmIsPlain = false;

bool hasJoints() {
  return !nmIsPlain && (nmWithBoards || nmWithVeneer || nmWithPlywood);
}

// The triangles at a hoop's joint share their vertices, so the whole length runs backward over them. They take the
// length that was counted from the far side instead (Tarini 2012). It takes derivatives.
Stock roundHoop(Stock part, float fromFarSide, bool isHoop) {
  vec2 steps = vec2(dFdx(fromFarSide), dFdy(fromFarSide));
  Stock stock = part;
  if (isHoop && 2.0 * dot(steps, steps) < squared(part.stepX.z) + squared(part.stepY.z)) {
    stock.place.z = fromFarSide + (fromFarSide < 0.0 ? 1.0 : -1.0) * part.halfSize.z;
    stock.stepX.z = steps.x;
    stock.stepY.z = steps.y;
  }
  return stock;
}

Stock pieceOf(Stock part, float method, float shape, vec3 walls) {
  bool isCase = shape == AS_CASE || shape == AS_FRAME;
  Stock stock = part;
  if (!hasJoints() || method == SOLID) return stock;
  if (nmWithPlywood && shape == AS_WALLS) {
    vec3 edges = walls * step(facetNormalOf(part), vec3(PLY_FACE));
    isCase = dot(edges, edges) == 0.0;
    if (!isCase) stock = inWall(part, edges);
  }
  if (isCase || method == VENEER) stock = onFace(part, shape == AS_FRAME);
  // With no width to go by, the middle of the carcass is that of a sheet.
  if (nmWithPlywood && shape == AS_WALLS) stock.place.x += 0.5 * PEELED_WIDTH;
  if (nmWithPlywood) return inPlywood(stock, isCase);
  if (nmWithVeneer && method == VENEER) return inVeneer(stock);
  if (isCase) stock = atDepth(stock, 0.0);
  if (isCase) stock.halfSize.y = BUNDLE_DEPTH;
  if (nmWithBoards) stock = inBoard(stock);
  return stock;
}
