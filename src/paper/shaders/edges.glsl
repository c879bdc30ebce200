// The edges and creases of a finished sheet. Its second UVs hold the meters in from the edge, and a code:
// the nearest edge's kind (1 torn, 0 cut, -1 deckled), plus 4 on the back.
#include "pulp.glsl"

// Its width and height.
uniform vec2 uSheet;
uniform float uCreases;

// In meters: the core that a tear lays bare, the thinning of a deckle, the longest loose fiber, and the toasted band.
const float TEAR_WIDTH = 0.0013;
const float DECKLE_WIDTH = 0.004;
const float FRAY_LENGTH = 0.0028;
const float TOAST_WIDTH = 0.011;
const vec3 TOAST_TINT = vec3(0.74, 0.55, 0.3);

// Added to an edge's code on the back.
const float BACK_CODE = 4.0;

struct Edge {
  float inside;
  float torn;
  float deckled;
  bool isBack;
};

Edge edgeAt(Point point) {
  if (!nmIsOnObject) return Edge(1.0, 0.0, 0.0, point.isBack);
  bool isBack = point.onPiece.uv2.y > 0.5 * BACK_CODE;
  float kind = point.onPiece.uv2.y - (isBack ? BACK_CODE : 0.0);
  return Edge(point.onPiece.uv2.x, max(kind, 0.0), max(-kind, 0.0), isBack);
}

void addEdge(inout Pulp pulp, Point point, Edge edge, float age) {
  float pixel = pixelSize(point);
  // A tear runs aslant through the sheet, so its core shows now on the face and now on the back.
  float slant = (edge.isBack ? -1.0 : 1.0) * pulp.cloud.x;
  float width = TEAR_WIDTH * max(0.7 + 0.6 * slant + 0.12 * pulp.tooth.x + 0.2 * pulp.fiber, 0.15);
  float core = edge.torn * clamp((width - edge.inside) / (pixel + 0.00015) + 0.5, 0.0, 1.0);
  float lip = edge.torn * bandCoverage(edge.inside - width, 0.00008, pixel + 0.00015);
  pulp.tint *= (1.0 + core * (0.05 + 0.25 * uMottling + 0.1 * pulp.fiber + 0.04 * pulp.tooth.w)) *
    (1.0 - 0.16 * lip);
  pulp.slope *= 1.0 + 0.3 * core;
  float feather = edge.deckled *
    (1.0 - smoothstep(0.0, DECKLE_WIDTH * max(1.0 + 0.3 * pulp.cloud.x, 0.2), edge.inside));
  // The tear leaves less and less of the sheet toward its edge.
  float taper = edge.torn * clamp(1.0 - edge.inside / (width + TEAR_WIDTH), 0.0, 1.0);
  pulp.weight -= 0.3 * core + 1.6 * taper * taper + 1.3 * feather * feather;
  pulp.slope += 0.05 * feather * pulp.cloud.yz;

  // Air browns the margins, but the loose fibers are too few to hold a color.
  float toast = exp(-max(edge.inside, 0.0) / (TOAST_WIDTH * max(1.0 + 0.25 * pulp.cloud.x, 0.3))) *
    smoothstep(0.0, 0.002, edge.inside);
  pulp.tint *= mix(vec3(1.0), TOAST_TINT, age * toast);
}

// The sheet has been folded in four. Its geometry tilts the quarters; this is the sharp line between them.
void addCreases(inout Pulp pulp, Point point) {
  vec2 offset = (point.onPiece.uv - 0.5) * uSheet + 0.00005 * pulp.tooth.w + 0.00008 * pulp.cloud.x;
  float pixel = pixelSize(point);
  float width = 0.0009 + pixel;
  vec2 ridge = exp(-abs(offset) / width) * 0.0009 / width;
  pulp.slope += uCreases * vec2(0.55, -0.55) * ridge * clamp(offset / (0.0001 + pixel), -1.0, 1.0);
  float broken =
    uCreases * max(bandCoverage(offset.x, 0.00018, pixel + 0.0002), bandCoverage(offset.y, 0.00018, pixel + 0.0002));
  pulp.tint *= 1.0 - 0.16 * broken;
  pulp.weight += 0.8 * broken;
}

// The coverage of the fibers that stand out past the edge.
float frayAt(Point point, Edge edge, Pulp pulp) {
  float beyond = -edge.inside;
  vec2 toSides = (0.5 - abs(point.onPiece.uv - 0.5)) * uSheet;
  float along = toSides.x < toSides.y ? point.position.y : point.position.x;
  float pixel = pixelSize(point);
  float longest = min(0.0006 + 0.3 * uFiberLength, FRAY_LENGTH) * (edge.torn + 0.7 * edge.deckled);
  // They come in tufts, with barer stretches between.
  longest = longest * clamp(0.6 + 0.3 * pulp.cloud.x + 0.15 * pulp.cloud.y, 0.15, 1.0) + 1e-6;
  // A felt of short ends, and through it a few layers of long ones, each leaning its own way.
  float matted = 0.9 - beyond / (0.22 * longest) + 1.6 * pulp.fiber + 0.25 * pulp.tooth.w;
  float soft = pixel / (0.22 * longest);
  float clear =
    1.0 - 0.9 * smoothstep(-soft, 1.0 + soft, matted) * (1.0 - smoothstep(0.2 * longest, 0.5 * longest, beyond));
  for (int layer = 0; layer < 4; layer++) {
    float lean = 0.75 * float(layer) - 1.1;
    float spacing = 0.0006 + 0.00017 * float(layer);
    float place = (along + lean * beyond) / spacing;
    vec4 random = hashCell(vec2(floor(place), float(layer)), point.seed);
    float share = beyond / (longest * (0.15 + 0.85 * random.x * random.x));
    float offset = (fract(place) - 0.5 - 0.42 * sin(share * (1.5 + 4.5 * random.y) + TURN * random.z)) * spacing;
    float width = 0.000022 * (0.6 + random.w) * (1.0 - smoothstep(0.6, 1.0, share));
    float fiber =
      mix(2.0 * width / spacing, bandCoverage(offset, width, pixel + 0.00002), resolved(pixel / spacing, 0.25, 0.6));
    clear *= 1.0 - 0.65 * fiber;
  }
  return 1.0 - clear;
}
