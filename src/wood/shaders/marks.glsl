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
// Meters between the marks of a planer and of a saw, and from the saw's arbor to the pith.
const float TOOL_PITCH = 0.0046;
const float SAW_PITCH = 0.0016;
const vec2 SAW_ARBOR = vec2(0.21, 0.05);

void addCrack(inout Surface wood, vec2 crack, vec3 across) {
  wood.color *= 1.0 - 0.8 * crack.x;
  wood.roughness += 0.5 * crack.x;
  if (!nmIsLow) wood.coatSlope += 1.6 * crack.y * across;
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

// Char shrinks, and breaks into domed blocks: rows that follow the grain, each cracked across at its own places.
void addChar(inout Surface wood, Growth growth, Point point, vec2 ragged) {
  vec3 across = abs(point.normal.x) > 0.7 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0);
  vec3 along = abs(point.normal.z) > 0.7 ? vec3(0.0, 1.0, 0.0) : vec3(0.0, 0.0, 1.0);
  vec2 place = vec2(dot(point.position, along), dot(point.position, across)) / CHAR_BLOCK + vec2(0.035, 0.02) * ragged;
  place.y += 0.3 * sin(2.1 * place.y + 0.4 * place.x) + 0.25 * growth.blotch.x;
  vec4 row = hashCell(vec2(floor(place.y), 0.0), point.seed);
  place.x = place.x * mix(0.75, 1.3, row.x) + 9.0 * row.y;
  place.x += 0.3 * sin(1.9 * place.x + TURN * row.z) + 0.3 * (row.w - 0.5) * fract(place.y);
  vec2 toCrack = fract(place + 0.5) - 0.5;
  vec2 pixel = vec2(pixelAlong(point, along), pixelAlong(point, across)) / CHAR_BLOCK;
  float depth = uCharring * clamp(0.8 + 0.3 * growth.blotch.x, 0.0, 1.2);
  vec2 width = depth * vec2(0.06, 0.018) * max(1.0 + 0.25 * ragged.yx, 0.0);
  vec2 detail = vec2(resolved(pixel.x, 0.25, 0.6), resolved(pixel.y, 0.25, 0.6));
  vec2 cracks =
    vec2(bandCoverage(toCrack.x, width.x, pixel.x + 0.04), bandCoverage(toCrack.y, width.y, pixel.y + 0.02));
  cracks = mix(2.0 * width, cracks, detail);
  vec2 dome = depth * detail * toCrack * (1.0 - 2.0 * abs(toCrack)) / (abs(toCrack) + 0.1 + pixel);
  addCrack(wood, vec2(max(cracks.x, cracks.y), 0.5), dome.x * along + 0.7 * dome.y * across);
}

// A planer ripples the faces, and burnishes a line at each knife's stroke. A saw scores the ends in arcs.
void addToolMarks(inout Surface wood, Point point, float patchy, float endGrain) {
  vec2 fromArbor = point.position.xy + SAW_ARBOR;
  vec3 feed = endGrain > 0.5 ? vec3(normalize(fromArbor), 0.0) / SAW_PITCH : vec3(0.14, 0.14, 1.0) / TOOL_PITCH;
  float marks = endGrain > 0.5 ? length(fromArbor) / SAW_PITCH : dot(point.position, feed);
  float pixel = pixelAlong(point, feed);
  float depth = mix(uToolMarks, 1.6 * sqrt(uToolMarks), endGrain) * resolved(pixel, 0.15, 0.45);
  marks += mod(point.seed, 61.0) + 0.25 * sin(1.1 * marks);
  float stroke = fract(marks) - 0.5;
  float knife = fract(0.137 * squared(mod(floor(marks), 97.0)));
  // The knives bite where the board is proud, and each by its own depth.
  depth *= max(0.9 + 0.9 * patchy, 0.0);
  float ripple = 8.0 * depth * stroke * (1.0 - 2.0 * abs(stroke));
  wood.coatSlope += 0.045 * ripple * normalize(feed);
  float lips = bandCoverage(stroke, 0.05, pixel + 0.07) - 0.5 * bandCoverage(stroke - 0.17, 0.1, pixel + 0.12);
  wood.color *= 1.0 + mix(0.012 * ripple + 0.55 * depth * knife * lips, 0.04 * ripple, endGrain);
}
