// A trunk that sways, has lumps, and whose fibers ripple.
#include "knots.glsl"
#include "../../gpu/shaders/noise.glsl"

uniform float uRingWidth;
uniform float uFigure;
uniform float uWaviness;

// The pith sways by two waves: their radians per meter, and their reach in meters.
const vec2 SWAY_RATES = vec2(2.9, 8.3);
const vec2 SWAY_REACH = vec2(0.009, 0.0028);
// The trunk is not round. The size of a lump around and along it, and its height, in meters.
const vec2 LUMP_SIZE = vec2(0.05, 0.26);
const float LUMP_HEIGHT = 0.001;
// Only straight logs are peeled: their lumps are so much broader and longer, and they have this share of the sway.
const vec2 PEELER_LUMPS = vec2(3.0, 4.0);
const float PEELER_SWAY = 0.55;
// The knife is round and the log is fluted, which draws the figure out along the grain: how many flutes of two kinds
// there are to a turn, their heights in rings, and the radians by which they twist in a meter.
const vec2 FLUTE_COUNTS = vec2(3.0, 7.0);
const vec2 FLUTE_HEIGHTS = vec2(4.3, 1.2);
const vec2 FLUTE_TWISTS = vec2(0.5, -0.9);
// The range of an even spread with the deviation of a wave's curve over one radian, and of a whole wave.
const float FLUTE_CURVE = 0.17;
const float FLUTE_RANGE = 2.45;
// From the lowest to the highest of the lumps in a pixel, in heights.
const float LUMP_SPREAD = 2.0;
const float FEATHER_HEIGHT = 0.00005;
// Fibers ripple outward, and around: the radians per meter of each, and its steepest slope at a waviness of 1.
const vec2 WAVE_RATES = vec2(165.0, 270.0);
const vec2 WAVE_SLOPES = vec2(0.2, 0.24);

// Their mean height over a pixel of so many radians, and how far they range in it. They turn too fast for derivatives.
vec2 flutesAt(float angle, float along, float pixel, vec4 piece) {
  vec2 turns = FLUTE_COUNTS * pixel;
  vec2 phases = FLUTE_COUNTS * angle + FLUTE_TWISTS * along + TURN * piece.zw;
  // Near enough a sinc.
  vec2 kept = max(1.0 - turns * turns / (TURN * TURN), 0.0);
  kept *= sqrt(kept);
  vec2 heights = FLUTE_HEIGHTS * sin(phases);
  float slope = dot(FLUTE_HEIGHTS * cos(phases), turns * sqrt(kept));
  float curve = dot(heights, FLUTE_CURVE * turns * turns * kept);
  vec2 lost = FLUTE_HEIGHTS * smoothstep(0.5 * TURN, TURN, turns) * FLUTE_RANGE;
  return uRingWidth * vec2(dot(heights, kept), length(vec4(slope, curve, lost)));
}

Growth growthAt(Point point, vec4 piece) {
  float along = point.position.z + 4.0 * piece.x;
  vec4 sway = wavesAt(SWAY_RATES * along + TURN * piece.yz);
  vec2 reach = SWAY_REACH * (nmWithPlywood ? PEELER_SWAY : uFigure);
  vec2 section = point.position.xy + vec2(dot(reach.yx, sway.wz * (2.0 * piece.wy - 1.0)), dot(reach, sway.xy));
  float radius = max(length(section), 1e-4);
  vec2 outward = section / radius;
  vec2 around = vec2(outward.y, -outward.x);
  float angle = atan(outward.x, outward.y);
  vec2 bark = vec2(angle * point.onPiece.fromPith, along);

  vec2 lumpSize = LUMP_SIZE * (nmWithPlywood ? PEELER_LUMPS : vec2(1.0));
  vec2 lumpCells = bark / lumpSize + vec2(1.7, 2.3) * radius / LUMP_SIZE.y + NOISE_CELLS * piece.zw;
  vec3 toLumps = 1.0 / lumpSize.xxy;
  float lumpPixel = max(length(point.stepX * toLumps), length(point.stepY * toLumps));
  vec4 lump = noiseAt(lumpCells, 0.5 * lumpPixel);
  float lumpHeight = LUMP_HEIGHT * uFigure * min(radius / 0.06, 1.0);
  float dip = outward.y * dot(reach * SWAY_RATES, sway.zw) + lumpHeight * NOISE_STEEPNESS * lump.z / lumpSize.y;

  // Ripples come in patches, and slide out of step around the trunk.
  vec2 wavePhases = WAVE_RATES * along + vec2(85.0, -45.0) * bark.x + vec2(45.0, 60.0) * radius +
    vec2(1.7, 1.3) * lump.x * (nmWithPlywood ? PEELER_LUMPS.y : 1.0);
  vec2 waveSlopes = uWaviness * WAVE_SLOPES * clamp(0.7 + vec2(0.6, -0.45) * lump.x, 0.0, 1.6) *
    resolved(pixelAlong(point, vec3(0.0, 0.0, WAVE_RATES.y)), 1.5, 5.0);
  vec4 ripples = wavesAt(wavePhases);
  vec2 waves = waveSlopes * (1.0 / WAVE_RATES) * ripples.xy;
  vec2 flutes =
    nmWithPlywood ? flutesAt(angle, along, pixelAlong(point, vec3(around, 0.0)) / radius, piece) : vec2(0.0);
  float swell = lumpHeight * lump.x + FEATHER_HEIGHT * lump.w + (nmWithPlywood ? flutes.x : waves.x);
  // A saw cuts a chord, so the ends of a long pixel lie farther out than its middle.
  bool isChord = point.onPiece.isJoined && !nmWithPlywood;
  float sag = isChord ? squared(pixelAlong(point, vec3(around, 0.0))) / (6.0 * radius) : 0.0;
  float trueRadius = max(radius + swell + 0.25 * sag, 1e-4);
  // Fibers wander around the trunk too, which is what breaks a ray into flakes.
  float wander = 0.00025 * lump.y * uFigure + waves.y;

  float blur = LUMP_SPREAD * lumpHeight * (1.0 - resolved(lumpPixel, 0.05, 1.0)) + flutes.y + sag;
  Growth stem = Growth(
    trueRadius, outward * trueRadius + wander * around, bark + vec2(wander, 0.0), vec3(outward, 0.0),
    -vec2(dip, 0.0) - 0.5 * waveSlopes * ripples.zw, 0.0, 0.0, 0.0,
    vec2(0.6 * lump.x + 0.8 * lump.w, 0.8 * lump.z - 0.5 * lump.x), blur, flutes.x
  );
  return withBranch(stem, point, angle, lump.w);
}
