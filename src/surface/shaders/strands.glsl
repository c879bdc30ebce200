// Loose curled fibers, drawn exactly, so that they are sharp at any distance and never repeat.
#include "flat.glsl"

struct Strand {
  float coverage;
  // The slope of its round back, weighted by the coverage.
  vec2 slope;
  // From 0 to 1, different for each strand.
  float tone;
};

// Strands of one kind. Lengths are in meters.
struct Strands {
  // The side of a cell, which holds one strand, and so about a strand's length.
  float size;
  float width;
  // The share of the cells that have one.
  float share;
  // The share of a circle within which they all point.
  float spread;
  // How far the edge of the deepest is spread by what lies over it.
  float blur;
};

// A turn by about `share` of half a circle, for a share from -1 to 1, with no sine or cosine.
mat2 roughTurn(float share) {
  float square = share * share;
  vec2 halfway = vec2(1.0 - square, 2.0 * share) / (1.0 + square);
  vec2 whole = vec2(halfway.x * halfway.x - halfway.y * halfway.y, 2.0 * halfway.x * halfway.y);
  return mat2(whole.x, whole.y, -whole.y, whole.x);
}

// Layers at different turns cross each other and hide the cells. `kink` moves the place, in cells.
Strand strandAt(Point point, Strands kind, mat2 turn, vec2 kink, float salt) {
  vec2 place = turn * point.position.xy / kind.size + kink;
  place.x += 0.618 * floor(place.y);
  vec2 cell = floor(place);
  vec4 random = hashCell(cell, point.seed + salt);
  vec4 more = fract(random * 61.0);
  mat2 lie = roughTurn(kind.spread * (2.0 * random.x - 1.0));
  vec2 centered = lie * ((place - cell - 0.5) * turn);
  vec2 local = centered - 0.36 * (more.xy - 0.5);

  // A circle whose curvature changes along it: mostly a gentle bow, and now and then a hook or a loop.
  float bow = 2.0 * random.y - 1.0;
  bow *= 2.0 + 4.0 * squared(bow * bow);
  float tightening = 14.0 * (random.z - 0.5);
  float curvature = bow + tightening * local.x;
  float away = dot(local, local);
  vec2 gradient = vec2(-0.5 * tightening * away, 1.0) - curvature * local;
  float perOffset = inversesqrt(dot(gradient, gradient) + 0.05);
  float offset = (local.y - 0.5 * curvature * away) * perOffset * kind.size;
  vec2 across = gradient * perOffset * lie;

  // It sinks from sight toward its ends, which lie within the cell's circle.
  float showing = clamp(min(3.5 - 14.0 * dot(centered, centered), 2.5 + 7.0 * (local.x - 0.15 * bow * local.y)), 0.0,
    1.0);
  float depth = more.z;
  float halfWidth = kind.width * (0.55 - 0.2 * depth) * step(random.w, kind.share);
  float pixel = pixelAlong(point, vec3(across, 0.0)) + 0.35 * kind.width + kind.blur * depth * (1.5 - showing);
  float coverage = showing * bandCoverage(offset, halfWidth, pixel) * (1.0 - 0.6 * depth);
  return Strand(coverage, -across * coverage * offset / (halfWidth + pixel), more.w);
}
