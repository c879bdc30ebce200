// What drying, fire and tools leave on the wood.
#include "cells.glsl"

bool nmWithChar = false;
bool nmWithChecks = false;

uniform float uChecks;
uniform float uCharring;
uniform float uToolMarks;

// A drying check's cell, and a block of char, in meters.
const vec2 CHECK_CELL = vec2(0.011, 0.09);
const vec2 CHAR_BLOCK = vec2(0.0075, 0.012);
// The height of a block over its cracks, in blocks.
const float DOME_HEIGHT = 0.13;
// Meters between the marks of a planer and of a saw, and from the saw's arbor to the pith.
const float TOOL_PITCH = 0.0046;
const float SAW_PITCH = 0.0016;
const vec2 SAW_ARBOR = vec2(0.21, 0.05);

void addCrack(inout Surface wood, vec2 crack, vec3 across) {
  wood.color *= 1.0 - 0.8 * crack.x;
  wood.roughness += 0.5 * crack.x;
  wood.coatSlope += 1.6 * crack.y * across;
  wood.occlusion *= 1.0 - 0.8 * crack.x;
}

void addChecks(inout Surface wood, Growth growth, vec2 barkPixel, vec2 ragged, float seed) {
  vec3 around = aroundOf(growth);
  // A check goes only so deep: it closes, and another opens, every few centimeters of radius.
  float depth = growth.radius / 0.04 + 0.3 * sin(40.0 * growth.bark.x);
  float opening = 4.0 * fract(depth) * (1.0 - fract(depth));
  vec2 place = (growth.bark + vec2(0.00008 * ragged.y, 0.0)) / CHECK_CELL;
  addCrack(wood, slitsAt(place, barkPixel / CHECK_CELL, 0.05 * opening, uChecks, seed + floor(depth)), around);
}

// A block of char from one crack to the next, in blocks: it rises steeply from each, and is flat between.
float domeAt(float place) {
  float fromMiddle = abs(2.0 * fract(place) - 1.0);
  return DOME_HEIGHT * (1.0 - fromMiddle * fromMiddle * fromMiddle);
}

// The coverage of the cracks between a row of blocks, and their slope. All is in blocks.
vec2 cracksAt(float place, float pixel, float halfWidth) {
  vec2 ends = place + vec2(0.5, -0.5) * pixel;
  vec2 passed = 2.0 * halfWidth * floor(ends + 0.5) + clamp(fract(ends + 0.5) - 0.5, -halfWidth, halfWidth);
  vec2 means = vec2(passed.x - passed.y, domeAt(ends.x) - domeAt(ends.y)) / pixel;
  return mix(vec2(2.0 * halfWidth, 0.0), means, resolved(pixel, 0.9, 1.6));
}

// Char shrinks, and breaks into domed blocks: rows that follow the grain, each cracked across at its own places.
void addChar(inout Surface wood, Growth growth, Point point, vec2 ragged) {
  vec3 across = abs(point.normal.x) > 0.7 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0);
  vec3 along = abs(point.normal.z) > 0.7 ? vec3(0.0, 1.0, 0.0) : vec3(0.0, 0.0, 1.0);
  vec2 place = vec2(dot(point.position, along), dot(point.position, across)) / CHAR_BLOCK + vec2(0.035, 0.02) * ragged;
  vec2 pixel = vec2(pixelAlong(point, along), pixelAlong(point, across)) / CHAR_BLOCK;
  float sway = 2.1 * place.y + 0.4 * place.x;
  place.y += 0.3 * sin(sway) + 0.25 * growth.blotch.x;
  pixel.y = pixel.y * (1.0 + 0.63 * cos(sway) * resolved(pixel.y, 0.5, 3.0)) + 0.02;
  float depth = uCharring * clamp(0.8 + 0.3 * growth.blotch.x, 0.0, 1.2);
  vec2 width = depth * vec2(0.06, 0.018) * max(1.0 + 0.25 * ragged.yx, 0.0);

  // The pixel's own row and the nearest other are weighed by their shares of it. The rest counts as the mean.
  vec2 inRows = vec2(2.0 * width.x, 0.0);
  for (int next = 0; next < 2; next++) {
    float number = floor(place.y - 0.5) + float(next);
    vec4 row = hashCell(vec2(number, 0.0), point.seed);
    float rate = mix(0.75, 1.3, row.x);
    float blocks = place.x * rate + 9.0 * row.y;
    float phase = 1.9 * blocks + TURN * row.z;
    blocks += 0.3 * sin(phase) + 0.3 * (row.w - 0.5) * clamp(place.y - number, 0.0, 1.0);
    vec2 cracks = cracksAt(blocks, pixel.x * rate * (1.0 + 0.57 * cos(phase)) + 0.04, width.x);
    inRows += bandCoverage(place.y - number - 0.5, 0.5, pixel.y) * (cracks - vec2(2.0 * width.x, 0.0));
  }
  vec2 between = cracksAt(place.y, pixel.y, width.y);
  float coverage = inRows.x + between.x - inRows.x * between.x;
  addCrack(wood, vec2(coverage, 0.5 * depth), inRows.y * along + 0.7 * between.y * across);
}

// A planer ripples the faces, and burnishes a line at each knife's stroke. A saw scores the ends in arcs.
void addToolMarks(inout Surface wood, Point point, float patchy, float endGrain) {
  vec2 fromArbor = point.position.xy + SAW_ARBOR;
  vec3 feed = endGrain > 0.5 ? vec3(normalize(fromArbor), 0.0) / SAW_PITCH : vec3(0.14, 0.14, 1.0) / TOOL_PITCH;
  float marks = endGrain > 0.5 ? length(fromArbor) / SAW_PITCH : dot(point.position, feed);
  float pixel = pixelAlong(point, feed);
  float depth = mix(uToolMarks, 1.6 * sqrt(uToolMarks), endGrain) * resolved(pixel, 0.15, 0.45);
  marks += mod(point.seed, 61.0) + 0.25 * waveAt(1.1 * marks);
  float stroke = fract(marks) - 0.5;
  float knife = fract(0.137 * squared(mod(floor(marks), 97.0)));
  // The knives bite where the board is proud, and each by its own depth.
  depth *= max(0.9 + 0.9 * patchy, 0.0);
  float ripple = 8.0 * depth * stroke * (1.0 - 2.0 * abs(stroke));
  wood.coatSlope += 0.045 * ripple * normalize(feed);
  float lips = bandCoverage(stroke, 0.05, pixel + 0.07) - 0.5 * bandCoverage(stroke - 0.17, 0.1, pixel + 0.12);
  wood.color *= 1.0 + mix(0.012 * ripple + 0.55 * depth * knife * lips, 0.04 * ripple, endGrain);
}
