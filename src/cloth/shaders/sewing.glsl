// The stitches, hems and seam of a finished panel, in meters of cloth from its lower left corner.
#include "../../surface/shaders/flat.glsl"

// Negative across a panel whose U runs against the weft.
uniform vec2 uMetersPerUv;
uniform float uRotation;
// Its width and height.
uniform vec2 uPanel;
// 1 where that is cut down the middle, into two that are sewn alike.
uniform float uIsPair;
// The depth of the hems at the sides, the bottom and the top; the bottom's is 0 on a raw edge.
uniform vec3 uHems;
// Where the seam runs, or a negative number.
uniform float uSeam;
// 1 where the panel is stitched.
uniform float uStitches;

const float STITCH_PITCH = 0.0042;
// The share of its pitch that a stitch spans, and the thread's half width.
const float STITCH_SPAN = 0.74;
const float THREAD_RADIUS = 0.00034;
// From the seam to each of its two rows of stitches, and the stitches from one pucker to the next.
const float SEAM_ROWS = 0.007;
const float PUCKER_STITCHES = 4.0;

bool hasRawEdge() {
  return nmIsOnObject && uHems.y == 0.0;
}

bool isFringe(Point point) {
  return hasRawEdge() && point.onPiece.uv.y < 0.0;
}

// A panel's fold occlusion and its wear, from its second UVs. A crest on the face is a valley on the back.
vec2 handlingAt(Point point) {
  if (!nmIsOnObject) return vec2(1.0, 0.0);
  return vec2(point.isBack ? 1.55 - point.onPiece.uv2.x : point.onPiece.uv2.x, point.onPiece.uv2.y);
}

// A row of stitches. `place` is the distance from it and along it, whose directions are `across` and `along`.
void addStitches(inout Surface cloth, Point point, vec2 place, vec3 across, vec3 along, vec3 thread) {
  float pixel = pixelAlong(point, across);
  float stitches = place.y / STITCH_PITCH;
  float alongPixel = pixelAlong(point, along) / STITCH_PITCH;
  float detail = resolved(alongPixel, 0.25, 0.6);
  float span = (fract(stitches) - 0.5) / (0.5 * STITCH_SPAN);
  float arch = mix(0.5, max(1.0 - span * span, 0.0), detail);
  // Each stitch slants a little, and a hand never keeps quite to the line.
  float offset = place.x - detail * 0.00013 * span - 0.0002 * sin(37.0 * place.y);

  // The thread pulls the cloth into a groove, and gathers it.
  float reach = 0.0016 + pixel;
  float groove = exp(-offset * offset / (reach * reach)) * 0.0016 / reach;
  float gather = TURN * stitches / PUCKER_STITCHES + 1.5 * sin(0.37 * stitches);
  float pucker = exp(-abs(offset) / 0.008) * resolved(alongPixel / PUCKER_STITCHES, 0.15, 0.4);
  cloth.slope +=
    1.1 * groove * offset / reach * across + 0.1 * pucker * sin(gather) * (1.0 + 0.8 * sin(0.19 * stitches)) * along;
  float hole = detail * (1.0 - smoothstep(0.0, 0.3, arch)) * bandCoverage(offset, THREAD_RADIUS, pixel + 0.0004);
  cloth.color *= (1.0 - 0.25 * groove) * (1.0 - 0.6 * hole);

  float coverage = bandCoverage(offset, THREAD_RADIUS * sqrt(sqrt(arch)), pixel + 0.00005);
  float side = clamp(offset / (THREAD_RADIUS + pixel), -1.0, 1.0);
  float plies = resolved(alongPixel, 0.03, 0.1) * sin(TURN * 4.0 * stitches + 3.5 * side);
  cloth.color = mix(cloth.color, thread * (0.7 + 0.45 * arch) * (1.0 - 0.35 * side * side + 0.16 * plies), coverage);
  cloth.slope = mix(cloth.slope, -0.8 * side * across - 0.5 * detail * span * along, coverage);
  cloth.transmission *= 1.0 - coverage;
  cloth.coverage = mix(cloth.coverage, 1.0, coverage);
}

void addSewing(inout Surface cloth, Point point, vec3 thread) {
  vec2 place = point.onPiece.uv;
  float width = uPanel.x / (1.0 + uIsPair);
  place.x -= uIsPair * width * step(width, place.x);
  vec3 right = vec3(cos(uRotation), -sin(uRotation), 0.0);
  vec3 up = vec3(-right.y, right.x, 0.0);
  right *= sign(uMetersPerUv.x);
  // A hem's return strip has UVs that run on past the edge, so distances from an edge count either way.
  float fromSide = min(abs(place.x), abs(width - place.x)) - uHems.x;
  float fromBottom = uHems.y > 0.0 ? abs(place.y) - uHems.y : 1.0;
  float fromEnd = min(fromBottom, abs(uPanel.y - place.y) - uHems.z);
  float fromSeam = uSeam < 0.0 ? 1.0 : abs(place.x - uSeam) - SEAM_ROWS;

  float pixel = pixelSize(point);
  float doubled = 1.0 - smoothstep(-pixel, pixel, min(min(fromSide, fromEnd), fromSeam) - 0.001);
  cloth.transmission *= 1.0 - 0.6 * doubled;
  cloth.coverage = mix(cloth.coverage, 1.0, 0.5 * doubled);

  if (uSeam >= 0.0) {
    // A felled seam: a ridge between the rows, and a shadow where the fold laps over.
    float onSeam = (place.x - uSeam) / SEAM_ROWS;
    cloth.slope -= 0.5 * onSeam * exp(-1.2 * onSeam * onSeam) * right;
    cloth.color *= 1.0 - 0.5 * bandCoverage(place.x - uSeam - 1.3 * SEAM_ROWS, 0.0004, pixel + 0.0007);
  }
  if (uStitches == 0.0) return;
  float fromUpright = abs(fromSeam) < abs(fromSide) ? fromSeam : fromSide;
  float middle = abs(fromSeam) < abs(fromSide) ? place.x - uSeam : 0.5 * width - place.x;
  bool isUpright = abs(fromUpright) < abs(fromEnd);
  vec3 across = isUpright ? sign(middle) * right : sign(0.5 * uPanel.y - place.y) * up;
  addStitches(
    cloth,
    point,
    isUpright ? vec2(fromUpright, place.y) : vec2(fromEnd, place.x),
    across,
    isUpright ? up : right,
    thread
  );
}
