// How yarn.field.glsl is laid out: yarns across its tile and crossings along it; its texels; the deviations that a
// channel spans; and the largest bulge, whose logarithm has this deviation.
const vec2 YARN_TILE = vec2(256.0, 768.0);
const vec2 YARN_TEXELS = vec2(256.0, 1024.0);
const float YARN_RANGE = 6.0;
const float LARGEST_BULGE = 10.0;
const float BULGE_SPREAD = 0.9;
// How much thinner a yarn shows, at most, beside slubs.
const float CROWDED = 0.5;
