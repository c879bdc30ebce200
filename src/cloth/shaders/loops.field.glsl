// The curled loops of a bouclé yarn, lying over one another.
//   x   their lightness, over 2, times their coverage
//   yz  their slope, about 0.5
//   w   their coverage
#include "../../gpu/shaders/field.glsl"

const float LOOP_CELLS = 6.0;
const int LOOPS_PER_CELL = 3;

vec4 texelAt(vec2 tile) {
  vec2 place = tile * LOOP_CELLS;
  vec4 loops = vec4(0.0);
  for (int layer = 0; layer < LOOPS_PER_CELL; layer++) {
    for (int index = 0; index < 9; index++) {
      vec2 cell = floor(place) + vec2(float(index % 3 - 1), float(index / 3 - 1));
      vec4 random = hashCell(mod(cell, LOOP_CELLS), float(layer + 70));
      vec4 more = fract(random * 61.0);
      mat2 lie = turnBy(TURN * random.z);
      vec2 local = lie * (place - cell - random.xy) * vec2(1.0, mix(1.0, 1.5, more.x));
      float radius = max(length(local), 1e-4);
      // A loop rises from the cloth at one end, and is highest at the other.
      float rise = local.x / radius;
      float thickness = mix(0.13, 0.2, more.y);
      float side = (radius - mix(0.13, 0.34, random.w)) / thickness;
      float standing = smoothstep(-0.8, 0.0, rise);
      float coverage = (1.0 - smoothstep(0.8, 1.15, abs(side))) * standing;
      float strands = sin(9.0 * side + 5.0 * atan(local.y, local.x + 1e-6));
      float shade = mix(0.9, 1.15, more.z) * (1.0 + 0.14 * rise) * (1.1 - 0.3 * side * side + 0.11 * strands);
      loops.x *= 1.0 - 0.3 * standing * (1.0 - smoothstep(1.0, 2.2, abs(side)));
      loops = mix(loops, vec4(0.5 * shade, -0.4 * side * (local / radius) * lie, 1.0), coverage);
    }
  }
  return loops + vec4(0.0, 0.5, 0.5, 0.0);
}
