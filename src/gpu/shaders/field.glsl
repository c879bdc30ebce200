// What every baked field shares. A field defines texelAt, for a place in its tile from 0 to 1, and must wrap.
#include "math.glsl"

vec2 nmTile;
vec4 nmTexel;

vec2 latticeSlope(vec2 corner, vec2 cells, float salt) {
  return 2.0 * hashCell(mod(corner, cells), salt).xy - 1.0;
}

// Gradient noise with `cells` cells to the tile and a deviation of about 1, then its slope per cell.
vec3 tilingNoise(vec2 tile, vec2 cells, float salt) {
  // The shift keeps the zeros of different octaves from lining up.
  vec2 place = tile * cells + fract(salt * vec2(0.618, 0.377));
  vec2 corner = floor(place);
  vec2 within = place - corner;
  vec2 ease = within * within * within * (within * (6.0 * within - 15.0) + 10.0);
  vec2 easeSlope = 30.0 * within * within * (within - 1.0) * (within - 1.0);
  vec3 sum = vec3(0.0);
  for (int index = 0; index < 4; index++) {
    vec2 side = vec2(float(index & 1), float(index >> 1));
    vec2 slope = latticeSlope(corner + side, cells, salt);
    float height = dot(slope, within - side);
    vec2 weight = mix(1.0 - ease, ease, side);
    vec2 weightSlope = (2.0 * side - 1.0) * easeSlope * weight.yx;
    sum += vec3(height, slope) * weight.x * weight.y + vec3(0.0, height * weightSlope);
  }
  return 4.6 * sum;
}

vec4 texelAt(vec2 tile);

void nmMain() {
  nmTexel = texelAt(nmTile);
}
