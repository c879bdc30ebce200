// What flat.vertex.glsl passes to flat.glsl. nmPlace and nmFacing hold a place in each of three layers, and in their
// last numbers how far the second and the third lead the first. Those are fractions, which ride on whole numbers:
// half of the seed each, and in the second 1 for a thin part.
const float LEAD_RANGE = 0.3;
const float SEED_HALF = 256.0;
