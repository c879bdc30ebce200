// Where a pixel is on a flat material: x across it, y along it, z = 0.
struct OnPiece {
  // 1 on a single sheet, and 0 on a part that has a body.
  float isThin;
  // The mesh's own two sets.
  vec2 uv;
  vec2 uv2;
  // The meters to the right of a picture's anchor and above it, if it has one.
  vec2 fromAnchor;
};

#include "surface.glsl"
#include "flat.shared.glsl"

// The place in the pattern that lies at the middle of a panel. It is added after the derivatives, which it would blunt.
uniform vec2 uMiddle;
// 1 lets light through, 0 does not, and -1 lets it through thin parts only.
uniform float uTransmission;

// Constants of the program, set by the glue: whether it is for a finished object, and for any picture.
bool nmIsOnObject = false;
bool nmHasPictures = false;

// The most that a layer loses for being out of shape, which decides only between layers of equal weight; and the share
// of that which it loses for being mirrored.
const float MISSHAPEN = 0.02;
const float MIRRORED = 0.3;

// Where sharp edges share their vertices, a triangle's corners may be on different panels in one layer. This is 0 for a
// layer in which the pixel has the shape that it has in the world, and up to 1 for such a one. `steps` are the pixel's
// sides in the layer, and `world` has their dot products there: yy, -2 xy and xx.
float misshapenOf(vec4 steps, vec3 world) {
  float area = steps.x * steps.w - steps.y * steps.z;
  float even = abs(area) * sqrt(max(4.0 * world.x * world.z - world.y * world.y, 0.0));
  float spread = dot(world, vec3(dot(steps.xy, steps.xy), dot(steps.xy, steps.zw), dot(steps.zw, steps.zw)));
  return spread < 2.0 * even ? spread / even - 1.0 + MIRRORED * step(nmOnScreen * area, -1e-30) : 1.0 + MIRRORED;
}

// A seam may cross a triangle, so the pixel chooses its panel. It takes derivatives.
Point pointOn(vec3 stepX, vec3 stepY, vec3 normal, float seed, bool isBack) {
  vec2 riding = vec2(nmPlace.w, nmFacing.w);
  vec2 whole = floor(riding + 0.5 - LEAD_RANGE);
  vec3 restX = dFdx(nmFacing.xyz);
  vec3 restY = dFdy(nmFacing.xyz);
  vec3 stepXW = dFdx(nmPositionW);
  vec3 stepYW = dFdy(nmPositionW);
  vec3 world = unitOf(vec3(dot(stepYW, stepYW), -2.0 * dot(stepXW, stepYW), dot(stepXW, stepXW)));
  vec4 steps = vec4(stepX.xy, stepY.xy);
  vec4 second = vec4(stepX.z, restX.x, stepY.z, restY.x);
  vec4 third = vec4(restX.yz, restY.yz);
  vec2 leads = (riding - whole) / LEAD_RANGE - 1.0;
  leads += MISSHAPEN * (misshapenOf(steps, world) - vec2(misshapenOf(second, world), misshapenOf(third, world)));
  vec2 place = nmPlace.xy;
  if (!nmIsOnObject && max(leads.x, leads.y) > 0.0) {
    place = leads.x > leads.y ? vec2(nmPlace.z, nmFacing.x) : nmFacing.yz;
    steps = leads.x > leads.y ? second : third;
  }
  vec2 fromAnchor = nmIsOnObject ? vec2(nmPlace.z, nmFacing.x) : nmExtra.zw;
  OnPiece onPiece = OnPiece(mod(whole.y, 2.0), nmExtra.xy, nmExtra.zw, fromAnchor);
  return Point(
    vec3(place + uMiddle, 0.0), vec3(steps.xy, 0.0), vec3(steps.zw, 0.0), vec3(0.0, 0.0, 1.0),
    whole.x + SEED_HALF * floor(0.5 * whole.y), isBack, onPiece
  );
}

// 1 where light may come from behind, 0 where the material is backed.
float isBacklit(Point point) {
  return uTransmission < 0.0 ? point.onPiece.isThin : uTransmission;
}
