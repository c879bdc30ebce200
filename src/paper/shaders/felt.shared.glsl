// How felt.field.glsl is laid out, and the means of the tone and the depth that this gives. A test holds the means
// to the baked field.
const float FELT_TEXELS = 512.0;
const float FELT_CELLS = 10.0;
const int FIBERS_PER_CELL = 9;
const float FELT_DEPTH = 3.0;
const vec2 FELT_MEAN = vec2(0.434, 0.125);
