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

// Panels face every 45°, which keeps a pattern within 15% of its size on 99% of a ball.
const float PANEL_ANGLE = TURN / 8.0;
// Keeps the flat sides of an octagon off the border between two panels.
const float PANEL_BIAS = 0.49;

// A chart has the normal z, and passes through unchanged. Anything else is cut into flat panels, like a sewn ball.
Point pointOn(vec3 stepX, vec3 stepY, vec3 normal, float seed, bool isBack) {
  float elevation = PANEL_ANGLE * floor(asin(clamp(normal.y, -1.0, 1.0)) / PANEL_ANGLE + PANEL_BIAS);
  float heading = 0.0;
  if (abs(elevation) < 1.5 * PANEL_ANGLE) {
    heading = PANEL_ANGLE * floor(atan(normal.x, normal.z + 1e-9) / PANEL_ANGLE + PANEL_BIAS);
  }
  vec3 sideways = vec3(cos(heading), 0.0, -sin(heading));
  vec3 upward = vec3(sideways.z * sin(elevation), cos(elevation), -sideways.x * sin(elevation));
  vec2 turn = vec2(cos(uRotation), sin(uRotation));
  mat3 axes = mat3(turn.x * sideways + turn.y * upward, turn.x * upward - turn.y * sideways, vec3(0.0));
  OnPiece onPiece = OnPiece(nmFacing.w, nmExtra.xy, nmExtra.zw);
  return Point(nmPlace.xyz * axes, stepX * axes, stepY * axes, vec3(0.0, 0.0, 1.0), seed, isBack, onPiece);
}

// 1 where light may come from behind, 0 where the material is backed.
float isBacklit(Point point) {
  return uTransmission < 0.0 ? point.onPiece.isThin : uTransmission;
}
