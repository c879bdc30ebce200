// How pores.field.glsl is laid out: its cells to a side, the range of a pore's radius in cells, and the share of the
// tile that this makes pores. A test holds the share to the baked field.
const float PORE_CELLS = 48.0;
const vec2 PORE_RADII = vec2(0.12, 0.45);
const float PORE_MEAN = 0.364;
