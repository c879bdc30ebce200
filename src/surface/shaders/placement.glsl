// What every vertex library shares. It reads the fit's attributes, and writes three vectors for the pixels.

// The recipe's seed, and the mesh's.
uniform float uSeed;
uniform float uPiece;
uniform float uUnitsPerMeter;

vec4 nmFit0;
vec4 nmFit1;
vec4 nmFit2 = vec4(0.0);
vec4 nmFit3 = vec4(0.0);
vec3 nmRestPosition = vec3(0.0);
vec3 nmRestNormal = vec3(0.0);
mat4 nmWorld;
// An instance's seed, which is added to the mesh's.
float nmInstance = 0.0;

// For a solid, a position in meters and the seed, and then a normal in the same space. Other numbers are the surface's
// to choose.
vec4 nmPlace;
vec4 nmFacing;
vec4 nmExtra;

// How many meters one of the mesh's own units is, along a direction.
float metersAlong(vec3 direction) {
  return length((nmWorld * vec4(direction, 0.0)).xyz) / uUnitsPerMeter;
}

// A whole number that differs between the parts or panels of a mesh.
float seedOf(float part) {
  return float((uint(uSeed) + uint(uPiece) + uint(abs(nmInstance)) + uint(part) * 40503u) & 65535u);
}
