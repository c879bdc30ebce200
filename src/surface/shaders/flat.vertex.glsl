// Lays a flat material on a mesh, from the attributes of fit/flat/layers.ts.
#include "placement.glsl"
#include "flat.shared.glsl"

// Set by a finished object, whose UVs are exact; otherwise zero.
uniform vec2 uMetersPerUv;
// 1 in a left-handed scene, and -1 in a right-handed one.
uniform float uHandedness;
uniform float uRotation;
// 1 to follow the mesh's UVs.
uniform float uFollowsUvs;
// 1 where a picture is put at a point; and that point, as geometry/anchor.ts gives it. A bake adds its own.
uniform float uIsAnchored;
uniform vec4 uAnchor;
vec4 nmAnchor = vec4(0.0);

// Meters from an anchor, on any other panel.
const float OUT_OF_REACH = 1e4;
const float SHARE_STEPS = 7.0;
const float LEAD_STEPS = 2047.0;

uint twelveBitsOf(float packed, uint index) {
  return (uint(packed) >> (12u * index)) & 4095u;
}

float stretchOf(uint shares, vec3 scale) {
  vec2 share = vec2(float(shares & 7u), float((shares >> 3u) & 7u)) / SHARE_STEPS;
  return sqrt(dot(vec3(share, max(1.0 - share.x - share.y, 0.0)), scale * scale));
}

vec2 stretchesOf(uint shares, vec3 scale) {
  return vec2(stretchOf(shares, scale), stretchOf(shares >> 6u, scale));
}

vec2 turned(vec2 place) {
  return cos(uRotation) * place + sin(uRotation) * vec2(place.y, -place.x);
}

// The meters to the right of an anchor and above it.
vec2 fromAnchor(vec3 scale, float right) {
  vec4 anchor = uAnchor + nmAnchor;
  if (uMetersPerUv.y > 0.0) return (nmFit3.xy - anchor.xy) * uMetersPerUv * scale.xy * uUnitsPerMeter;
  uint layer = twelveBitsOf(anchor.z, 1u);
  uint shares = twelveBitsOf(layer < 2u ? nmFit2.x : nmFit2.y, layer & 1u);
  uint name = uint(nmFit1.z) >> 1u;
  uint panel = (name & 65535u) + (((name >> (16u + 2u * layer)) & 3u) << 16u);
  vec2 place = layer == 0u ? nmFit0.xy : layer == 1u ? nmFit0.zw : nmFit1.xy;
  bool isOnPanel = float(panel + 1u) == anchor.w && shares == twelveBitsOf(anchor.z, 0u);
  return isOnPanel ? (place - anchor.xy) * stretchesOf(shares, scale) * vec2(right, 1.0) : vec2(OUT_OF_REACH);
}

void nmMain() {
  vec3 scale =
    vec3(metersAlong(vec3(1.0, 0.0, 0.0)), metersAlong(vec3(0.0, 1.0, 0.0)), metersAlong(vec3(0.0, 0.0, 1.0)));
  // The fit is for a left-handed space. In a mirrored one the cloth is turned over, so that a twill leans as before.
  float right = dot(cross(nmWorld[0].xyz, nmWorld[1].xyz), nmWorld[2].xyz) < 0.0 ? -uHandedness : uHandedness;
  vec2 mirror = vec2(right, 1.0);
  float seed = seedOf(mod(floor(nmFit1.z / 2.0), 65536.0));
  float thin = mod(nmFit1.z, 2.0);
  vec2 first = nmFit0.xy * mirror * stretchesOf(twelveBitsOf(nmFit2.x, 0u), scale);
  vec2 second = turned(nmFit0.zw * mirror * stretchesOf(twelveBitsOf(nmFit2.x, 1u), scale));
  vec2 third = turned(nmFit1.xy * mirror * stretchesOf(twelveBitsOf(nmFit2.y, 0u), scale));
  vec2 leads = vec2(float(twelveBitsOf(nmFit1.w, 0u)), float(twelveBitsOf(nmFit1.w, 1u))) / LEAD_STEPS;
  nmExtra = nmFit3;
  if (uMetersPerUv.y > 0.0) {
    // All the meshes of a finished object are cut from one piece. It needs its UVs, but not its other layers.
    first = nmFit3.xy * uMetersPerUv * scale.xy * uUnitsPerMeter;
    second = fromAnchor(scale, right);
    leads = vec2(0.0);
    seed = seedOf(0.0);
    thin = 1.0;
  } else if (uIsAnchored > 0.0) {
    nmExtra = vec4(nmFit3.xy, fromAnchor(scale, right));
  }
  if (uMetersPerUv.y == 0.0 && uFollowsUvs > 0.0 && nmFit2.z > 0.0) {
    first = (nmFit3.xy - 0.5) * nmFit2.zw * stretchesOf(twelveBitsOf(nmFit2.y, 1u), scale);
    leads = vec2(0.0);
    seed = seedOf(0.0);
  }
  vec2 riding = vec2(mod(seed, SEED_HALF), 2.0 * floor(seed / SEED_HALF) + thin) + LEAD_RANGE * leads;
  nmPlace = vec4(turned(first), second.x, riding.x);
  nmFacing = vec4(second.y, third, riding.y);
}
