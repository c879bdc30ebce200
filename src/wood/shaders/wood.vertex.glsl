// Gives each part its grain frame, from the attributes of fit/solid/blankData.ts: x across the blank's wide face, y
// through it, and z along the grain. nmExtra is half the blank's size, and its construction.
#include "../../surface/shaders/placement.glsl"
#include "construction.shared.glsl"

// The direction of the grain in the mesh, or zero for the blank's longest side.
uniform vec3 uGrainAxis;
// Negative for a joiner's choice.
uniform float uConstruction;
// The blank that several meshes share, in the world: its three sides, its middle and its seed.
uniform float uOneSheet;
uniform vec3 uSheetX;
uniform vec3 uSheetY;
uniform vec3 uSheetZ;
uniform vec3 uSheetMiddle;
uniform float uSheetSeed;
// A bake has many sheets in one draw. This scales those sides, and is added to that seed.
vec4 nmSheet = vec4(1.0, 1.0, 1.0, 0.0);

// As in fit/solid/forms.ts.
const float BENT = 1.0;
const float HOOP = 2.0;
const float SHELL = 4.0;
const float BOX = 8.0;
const float HOLLOW = 16.0;
const float FORM_COUNT = 32.0;

// Settles a tie between equal sides the same way whatever the rounding.
const vec3 TIE_BREAK = vec3(1.002, 1.0, 1.001);
// Grain runs round a shell's bend, unless the shell is much wider than that is long.
const vec3 SHELL_BIAS = vec3(0.4, 0.0, 1.0);
// In meters. A stick, such as a leg or a rail, is also no more than so many times as wide as it is thick.
const float WIDEST_PLANK = 0.32;
const float WIDEST_STICK = 0.1;
const float FLATTEST_STICK = 3.0;

// A vertex in its blank, in meters, before the axes are sorted.
struct InBlank {
  vec3 place;
  vec3 normal;
  vec3 size;
  // How near each axis is to uGrainAxis.
  vec3 nearness;
  float seed;
};

bool hasForm(float form) {
  return (uint(fract(nmFit0.w) * FORM_COUNT + 0.5) & uint(form)) != 0u;
}

vec3 rotated(vec3 vector, vec4 rotation) {
  return vector + 2.0 * cross(rotation.xyz, cross(rotation.xyz, vector) + rotation.w * vector);
}

// 1 for the largest component and 0 for the others.
vec3 largest(vec3 values) {
  if (values.x >= values.y && values.x >= values.z) return vec3(1.0, 0.0, 0.0);
  return values.y >= values.z ? vec3(0.0, 1.0, 0.0) : vec3(0.0, 0.0, 1.0);
}

// For each axis of a bent blank, the squared shares of it that run along the mesh's axes.
mat3 bentShares() {
  vec4 shares = vec4((uvec4(uint(nmFit2.w)) >> uvec4(0u, 6u, 12u, 18u)) & uvec4(63u)) / 63.0;
  vec3 across = vec3(shares.xy, 1.0 - shares.x - shares.y);
  vec3 along = vec3(shares.zw, 1.0 - shares.z - shares.w);
  return mat3(across, 1.0 - across - along, along);
}

InBlank inOwnBlank() {
  mat3 axes = mat3(
    rotated(vec3(1.0, 0.0, 0.0), nmFit1), rotated(vec3(0.0, 1.0, 0.0), nmFit1), rotated(vec3(0.0, 0.0, 1.0), nmFit1)
  );
  vec3 scale = vec3(metersAlong(axes[0]), metersAlong(axes[1]), metersAlong(axes[2]));
  vec3 nearness = abs(uGrainAxis * axes);
  // Its axes turn from vertex to vertex, but it must have one scale.
  if (hasForm(BENT)) {
    vec3 meters = vec3(length(nmWorld[0].xyz), length(nmWorld[1].xyz), length(nmWorld[2].xyz)) / uUnitsPerMeter;
    scale = sqrt(abs(meters * meters * bentShares()));
    nearness = uGrainAxis * bentShares() * vec3(1.0, 1.0, 1.2);
  }
  vec3 normal = nmRestNormal * axes * scale.yzx * scale.zxy;
  return InBlank(nmFit0.xyz * scale, normal, nmFit2.xyz * scale, nearness, seedOf(nmFit0.w));
}

InBlank inSheet() {
  vec3 size = vec3(length(uSheetX), length(uSheetY), length(uSheetZ));
  mat3 axes = mat3(uSheetX / size.x, uSheetY / size.y, uSheetZ / size.z);
  vec3 place = ((nmWorld * vec4(nmRestPosition, 1.0)).xyz - uSheetMiddle) * axes;
  vec3 x = nmWorld[0].xyz;
  vec3 y = nmWorld[1].xyz;
  vec3 z = nmWorld[2].xyz;
  vec3 normal = mat3(cross(y, z), cross(z, x), cross(x, y)) * nmRestNormal * sign(dot(x, cross(y, z))) * axes;
  float seed = float((uint(uSeed) + uint(uSheetSeed + nmSheet.w)) & 65535u);
  return InBlank(place / uUnitsPerMeter, normal, size * nmSheet.xyz / uUnitsPerMeter, uGrainAxis, seed);
}

// The axes in the order across, through and along.
mat3 grainFrame(InBlank blank) {
  vec3 lengths = blank.size * TIE_BREAK;
  vec3 claims = dot(uGrainAxis, uGrainAxis) > 0.0 ? blank.nearness : lengths;
  if (hasForm(SHELL)) claims *= SHELL_BIAS;
  vec3 along = hasForm(HOOP) ? vec3(0.0, 0.0, 1.0) : largest(claims);
  vec3 wide = largest(mix(lengths, vec3(-1.0), along));
  return mat3(wide, 1.0 - along - wide, along);
}

float constructionOf(vec3 size) {
  bool isWide = size.x > WIDEST_PLANK;
  bool isDeep = min(size.y, size.z) > WIDEST_PLANK;
  bool isCase = (isWide && hasForm(HOLLOW)) || (isDeep && hasForm(BOX));
  bool isStick = size.x < min(WIDEST_STICK, FLATTEST_STICK * size.y);
  float method = uConstruction;
  if (method < 0.0) method = isCase || hasForm(SHELL) || uOneSheet > 0.0 ? VENEER : isWide ? BOARDS : SOLID;
  if (method == VENEER && isStick) method = SOLID;
  bool isFrame = hasForm(HOLLOW) && hasForm(BOX) && uOneSheet == 0.0;
  if (isFrame && method == PLYWOOD && !hasForm(BENT)) return method + AS_WALLS;
  if (isCase) return method + (isFrame ? AS_FRAME : AS_CASE);
  return method + (hasForm(HOOP) ? AS_HOOP : 0.0);
}

void nmMain() {
  InBlank blank = inOwnBlank();
  if (uOneSheet > 0.0 && !hasForm(BENT)) blank = inSheet();
  // Sorted here, not on the CPU, because each instance has a scaling of its own.
  mat3 sorted = grainFrame(blank);
  vec3 size = blank.size * sorted;
  nmPlace = vec4(blank.place * sorted, blank.seed);
  // The length round a hoop, counted from the side opposite its joint.
  nmFacing = vec4(blank.normal * sorted, nmPlace.z - 0.5 * sign(nmPlace.z) * size.z);
  nmExtra = vec4(0.5 * size, constructionOf(size));
  if (nmExtra.w > AS_WALLS) nmExtra.xyz = vec3((uvec3(uint(nmFit2.w)) >> uvec3(0u, 3u, 6u)) & uvec3(7u)) * sorted;
}
