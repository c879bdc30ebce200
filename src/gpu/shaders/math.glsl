const float TURN = 6.2831853;
// In the bits of a float: half an eighth of a doubling, and the mean by which they fall short of its logarithm.
const uint EIGHTHS_ROUNDING = 1005000u;

// Four independent numbers from 0 to 1 for a pair of whole numbers (PCG4D, Jarzynski and Olano 2020).
// Integer arithmetic gives every GPU the same ones.
vec4 hashCell(vec2 cell, float salt) {
  uvec4 bits = uvec4(ivec4(ivec2(cell), int(salt), 7)) * 1664525u + 1013904223u;
  bits += bits.yzxy * bits.wxyz;
  bits ^= bits >> 16u;
  bits += bits.yzxy * bits.wxyz;
  return vec4(bits >> 8u) / 16777216.0;
}

float squared(float value) {
  return value * value;
}

// For a loop that tests at its end. One that tests at its top makes a software renderer run its body once more.
bool isLast(int index, float count) {
  return index + 1 >= int(count);
}

vec3 unitOf(vec3 vector) {
  return vector * inversesqrt(max(dot(vector, vector), 1e-36));
}

mat2 turnBy(float angle) {
  float cosine = cos(angle);
  float sine = sin(angle);
  return mat2(cosine, sine, -sine, cosine);
}

// The sines of two angles, then their cosines, to within 0.001. On some drivers the exact ones are five times as dear.
vec4 wavesAt(vec2 angles) {
  vec4 place = 1.0 - 2.0 * fract(angles.xyxy * (1.0 / TURN) + vec4(0.0, 0.0, 0.25, 0.25));
  vec4 arch = place - place * abs(place);
  return arch * (3.1 + 3.6 * abs(arch));
}

float waveAt(float angle) {
  return wavesAt(vec2(angle)).x;
}

// The share of a pixel that a band covers: `offset` is from the band's middle, and all three are in one unit.
float bandCoverage(float offset, float halfWidth, float pixel) {
  float halfPixel = 0.5 * pixel;
  return max(min(offset + halfPixel, halfWidth) - max(offset - halfPixel, -halfWidth), 0.0) / pixel;
}

// 1 while a pixel resolves a detail, falling to 0 as `pixel`, in the detail's own size, goes from `sharp` to `lost`.
float resolved(float pixel, float sharp, float lost) {
  return 1.0 - smoothstep(sharp, lost, pixel);
}

// The mip level for a pixel that is so many texels wide. Rounding it mostly gives the four pixels of a quad one level,
// and so lets them share a read.
float mipLevel(float texels) {
  // A float's bits rise nearly as its logarithm does.
  return float((floatBitsToUint(max(texels, 1.0)) + EIGHTHS_ROUNDING) >> 20u) / 8.0 - 127.0;
}
