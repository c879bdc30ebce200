// Where a pixel is on a flat material: x across it, y along it, z = 0.
struct OnPiece {
  // 1 on a single sheet, and 0 on a part that has a body.
  float isThin;
  // The mesh's own two sets.
  vec2 uv;
  vec2 uv2;
};

#include "surface.glsl"

uniform float uRotation;
// 1 lets light through, 0 does not, and -1 lets it through thin parts only.
uniform float uTransmission;

// Constants of the program, set by the glue: whether it is for a finished object, and for any picture.
bool nmIsOnObject = false;
bool nmHasPictures = false;

// Panels face every 45°, which keeps a pattern within 15% of its size on 99% of a ball. This is the tangent of half.
const float HALF_PANEL = 0.41421356;
// In radians. It keeps the flat sides of an octagon off the border between two panels.
const float PANEL_BIAS = 0.00785;

// The nearest direction that a panel faces, as a cosine and a sine.
vec2 panelFacing(vec2 direction) {
  vec2 turned = direction + PANEL_BIAS * vec2(direction.y, -direction.x) + vec2(1e-9, 1e-12);
  return normalize(sign(turned) * step(HALF_PANEL * abs(turned.yx), abs(turned)));
}

// A chart has the normal z, and passes through unchanged. Anything else is cut into flat panels, like a sewn ball.
Point pointOn(vec3 stepX, vec3 stepY, vec3 normal, float seed, bool isBack) {
  vec2 elevation = panelFacing(vec2(length(normal.xz), normal.y));
  vec2 heading = elevation.x > 0.5 ? panelFacing(normal.zx) : vec2(1.0, 0.0);
  vec3 sideways = vec3(heading.x, 0.0, -heading.y);
  vec3 upward = vec3(sideways.z * elevation.y, elevation.x, -sideways.x * elevation.y);
  vec2 turn = vec2(cos(uRotation), sin(uRotation));
  mat3 axes = mat3(turn.x * sideways + turn.y * upward, turn.x * upward - turn.y * sideways, vec3(0.0));
  OnPiece onPiece = OnPiece(nmFacing.w, nmExtra.xy, nmExtra.zw);
  return Point(nmPlace.xyz * axes, stepX * axes, stepY * axes, vec3(0.0, 0.0, 1.0), seed, isBack, onPiece);
}

// 1 where light may come from behind, 0 where the material is backed.
float isBacklit(Point point) {
  return uTransmission < 0.0 ? point.onPiece.isThin : uTransmission;
}
