// Threads that differ in color, width or spacing, from textures/orderTexture.ts. A set that is all alike reads nothing.
#include "crossings.glsl"
#include "yarn.glsl"

// Whether the threads differ in color or width, and whether they do in spacing.
bool nmWithOrders = false;
bool nmWithSpacing = false;

// White for a set that has an order of colors.
uniform vec3 uWarpColor;
uniform vec3 uWeftColor;
uniform sampler2D uOrders;
uniform float uOrderHeight;
// A set's threads, its first row, its levels of blur, and the cells that table its spacing.
uniform vec4 uWarpRows;
uniform vec4 uWeftRows;

// The threads, or cells, in a row of the texture.
const float ORDER_ROW = 512.0;
// How well a yarn shows from under another, where that leaves it uncovered.
const float SEEN_FROM_UNDER = 0.9;

// From a place in mean spacings: the place in threads, and the threads to a mean spacing there.
vec2 spacedAt(vec4 set, float place) {
  float repeats = floor(place / set.x);
  float along = (place / set.x - repeats) * set.w;
  int cell = int(min(along, set.w - 1.0));
  int firstRow = int(set.y + ceil(set.x / ORDER_ROW) * set.z);
  vec4 table = texelFetch(uOrders, ivec2(cell & 511, firstRow + (cell >> 9)), 0);
  return vec2(repeats * set.x + ORDER_ROW * table.x + table.y + table.z + fract(along) * table.w,
    table.w * set.w / set.x);
}

// Even threads, moved to where the draft has them.
Threads spaced(Threads even) {
  if (!nmWithSpacing) return even;
  vec2 ends = vec2(even.place.x, 1.0);
  vec2 picks = vec2(even.place.y, 1.0);
  if (uWarpRows.w > 0.0) ends = spacedAt(uWarpRows, ends.x);
  if (uWeftRows.w > 0.0) picks = spacedAt(uWeftRows, picks.x);
  // A pixel over several threads sees their mean spacing.
  vec2 density = mix(vec2(ends.y, picks.y), vec2(1.0), clamp(even.pixel - 1.0, 0.0, 1.0));
  return Threads(vec2(ends.x, picks.x), density * even.stepX, density * even.stepY, density * even.pixel, density);
}

// The color of a set's threads over a span, and how full they are. `toward` is the share of the next thread.
vec4 yarnsAt(vec4 set, float thread, float toward, float span) {
  float index = floor(mod(thread + 0.5, set.x));
  float line = floor(index / ORDER_ROW);
  float row = set.y + line * set.z + clamp(2.0 * log2(span), 0.0, set.z - 1.0);
  vec4 yarns = textureLod(uOrders,
    (vec2(index - line * ORDER_ROW + toward, row) + 0.5) / vec2(ORDER_ROW + 1.0, uOrderHeight), 0.0);
  return vec4(yarns.rgb / yarns.a, yarns.a);
}

struct Orders {
  vec4 warp;
  vec4 weft;
};

// `toward` is the share of the next end and of the next pick.
Orders ordersAt(Threads even, Threads ends, vec2 toward) {
  Orders orders = Orders(vec4(uWarpColor, 1.0), vec4(uWeftColor, 1.0));
  if (!nmWithOrders) return orders;
  vec2 span = spanOf(even.pixel);
  vec2 corner = floor(ends.place - 0.5);
  if (uWarpRows.x > 0.0) orders.warp *= yarnsAt(uWarpRows, corner.x, toward.x, span.x);
  if (uWeftRows.x > 0.0) orders.weft *= yarnsAt(uWeftRows, corner.y, toward.y, span.y);
  return orders;
}

// Where nothing is interlaced.
Orders ordersOver(Threads even, Threads ends) {
  return ordersAt(even, ends, nextShares(fract(ends.place - 0.5), min(spanOf(ends.pixel), 1.0)));
}

// `edges` holds each set's cover and its softness. `blurred` is how far the figure has taken over from the crossings.
Orders wovenOrders(Crossings crossings, Threads even, Threads ends, vec4 edges, float blurred) {
  if (!nmWithOrders) return Orders(vec4(uWarpColor, 1.0), vec4(uWeftColor, 1.0));
  vec2 span = spanOf(ends.pixel);
  vec2 toward = nextShares(crossings.place, min(sqrt(span * span + edges.zw * edges.zw), 1.0));
  // Of the two threads under a pixel, one that lies on top there gives more of the color than one that does not.
  vec4 up = nearestOf(crossings);
  vec4 onTop = vec4(mix(up.xz, up.yw, toward.y), 1.0 - mix(up.xy, up.zw, toward.x));
  vec4 seen = mix(SEEN_FROM_UNDER * max(1.02 - edges.yyxx, 0.02), vec4(1.0), onTop);
  return ordersAt(even, ends, toward * mix(seen.yw / mix(seen.xz, seen.yw, toward), vec2(1.0), blurred));
}
