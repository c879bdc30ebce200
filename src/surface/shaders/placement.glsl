// What every vertex library shares. It reads the fit's attributes, and writes nmPlace and nmFacing for the pixels.
uniform float uSeed;
uniform float uUnitsPerMeter;

vec4 nmFit0;
vec4 nmFit1;
vec3 nmRestNormal = vec3(0.0);
mat4 nmWorld;

// A position in meters, and the seed.
vec4 nmPlace;
// A normal in the same space, and one more number of the surface's choosing.
vec4 nmFacing;

// How many meters one of the mesh's own units is, along a direction.
float metersAlong(vec3 direction) {
  return length((nmWorld * vec4(direction, 0.0)).xyz) / uUnitsPerMeter;
}

// A whole number that differs between the parts or panels of a mesh.
float seedOf(float part) {
  return float((uint(uSeed) + uint(part) * 40503u) & 65535u);
}
