// Where a pixel is on a sheet material: x across it, y along it, z = 0. Its extra holds the mesh's two sets of UVs.
#include "surface.glsl"

uniform float uRotation;
// 1 lets light through, 0 does not, and -1 lets it through thin parts only.
uniform float uTransmission;

// Constants of the program, set by the glue: whether it is for a finished object, and for any picture.
bool nmIsTailored = false;
bool nmHasPictures = false;

// Panels face every 45°, which keeps a pattern within 15% of its size on 99% of a ball.
const float PANEL_ANGLE = TURN / 8.0;
// Keeps the flat sides of an octagon off the border between two panels.
const float PANEL_BIAS = 0.49;

// A chart has the normal z, and passes through unchanged. Anything else is cut into flat panels, like a sewn ball.
Point pointOn(Point mesh) {
  float elevation = PANEL_ANGLE * floor(asin(clamp(mesh.normal.y, -1.0, 1.0)) / PANEL_ANGLE + PANEL_BIAS);
  float heading = 0.0;
  if (abs(elevation) < 1.5 * PANEL_ANGLE) {
    heading = PANEL_ANGLE * floor(atan(mesh.normal.x, mesh.normal.z + 1e-9) / PANEL_ANGLE + PANEL_BIAS);
  }
  vec3 sideways = vec3(cos(heading), 0.0, -sin(heading));
  vec3 upward = vec3(sideways.z * sin(elevation), cos(elevation), -sideways.x * sin(elevation));
  vec2 turn = vec2(cos(uRotation), sin(uRotation));
  mat3 axes = mat3(turn.x * sideways + turn.y * upward, turn.x * upward - turn.y * sideways, vec3(0.0));
  return Point(
    mesh.position * axes,
    mesh.stepX * axes,
    mesh.stepY * axes,
    vec3(0.0, 0.0, 1.0),
    mesh.seed,
    mesh.note,
    mesh.extra,
    mesh.isBack
  );
}

// 1 where light may come from behind, 0 where the sheet is backed.
float isBacklit(Point point) {
  return uTransmission < 0.0 ? point.note : uTransmission;
}
