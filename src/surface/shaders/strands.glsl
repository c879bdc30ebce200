// Loose curved fibers, drawn exactly, so that they are sharp at any distance.
#include "flat.glsl"

struct Strand {
  float coverage;
  // The slope of its round back, weighted by the coverage.
  vec2 slope;
  // From 0 to 1, different for each strand.
  float tone;
};

// One strand to a cell, in a share of the cells. Layers at different turns cross each other and hide the cells.
// `size` is the cell's side, and about a strand's length; `width` is the strand's. Both are in meters.
Strand strandAt(Point point, mat2 turn, float size, float width, float share, float salt) {
  vec2 place = turn * point.position.xy / size;
  place.x += 0.618 * floor(place.y);
  vec2 cell = floor(place);
  vec4 random = hashCell(cell, point.seed + salt);
  vec4 more = fract(random * 61.0);
  mat2 lie = turnBy(TURN * random.x);
  vec2 local = lie * (place - cell - 0.5);

  // A cubic that stays inside the cell's circle.
  float bow = 1.3 * (random.y - 0.5);
  float kink = 4.0 * (random.z - 0.5);
  float bend = (bow + kink * local.x) * local.x * local.x + 0.5 * (more.x - 0.5) - 0.06 * bow;
  vec2 across = normalize(vec2(-(2.0 * bow + 3.0 * kink * local.x) * local.x, 1.0));
  float offset = (local.y - bend) * across.y * size;
  vec2 direction = across * lie * turn;

  float reach = mix(0.1, 0.25, more.y);
  float taper = sqrt(max(1.0 - dot(local, local) / reach, 0.0));
  float halfWidth = width * mix(0.2, 0.8, more.z * more.z) * taper * step(random.w, share);
  float pixel = pixelAlong(point, vec3(direction, 0.0)) + 0.35 * width;
  float coverage = bandCoverage(offset, halfWidth, pixel);
  return Strand(coverage, -direction * coverage * offset / (halfWidth + pixel), more.w);
}
