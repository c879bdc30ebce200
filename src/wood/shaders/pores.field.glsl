// A cross-section through tightly packed vessels.
//   xy  the slope of the hollow, about 0.5
//   z   coverage
//   w   half the squared distance from the nearest center, in its radii: an edge drawn from it stays sharp
#include "../../gpu/shaders/field.glsl"
#include "pores.shared.glsl"

// Its center and radius, in cells.
vec3 poreIn(vec2 cell) {
  vec4 random = hashCell(mod(cell, PORE_CELLS), 3.0);
  vec2 stagger = vec2(0.5 * mod(cell.y, 2.0) - 0.25, 0.0);
  return vec3(cell + 0.5 + stagger + 0.8 * (random.xy - 0.5), mix(PORE_RADII.x, PORE_RADII.y, sqrt(random.z)));
}

vec4 texelAt(vec2 tile) {
  vec2 place = tile * PORE_CELLS;
  vec2 nearest = vec2(9.0);
  for (int index = 0; index < 9; index++) {
    vec3 pore = poreIn(floor(place) + vec2(float(index % 3 - 1), float(index / 3 - 1)));
    vec2 offset = (place - pore.xy) / pore.z;
    if (dot(offset, offset) < dot(nearest, nearest)) nearest = offset;
  }
  float away = dot(nearest, nearest);
  float coverage = 1.0 - smoothstep(0.7, 1.3, away);
  return vec4(0.5 + 0.45 * nearest * coverage, coverage, min(0.5 * away, 1.0));
}
