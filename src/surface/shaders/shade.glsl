// The entry of every fragment library. It calls the surface's three functions, and turns the result to world space:
//   Point pointOn(stepX, stepY, normal, seed, isBack)   from nmPlace, and the pixel there, to the pattern
//   Surface surfaceAt(Point point)                      what is there; it knows no view, so it can be baked
//   Surface seenFrom(Surface surface, Point point, vec3 view)

vec3 nmNormalW = vec3(0.0);
vec3 nmEyeW;
// The sign that turns the cross product of a pixel's sides to the eye; 0 where only the front is drawn.
float nmHandedness = 0.0;

// 1 on the front and -1 on the back.
float nmSide;
vec4 nmColor;
float nmRoughness;
float nmMetal;
float nmArea;
vec4 nmSpecular;
vec3 nmSlopeW;
vec3 nmFiberW;
vec3 nmDipW;
float nmAnisotropy;
vec4 nmSheen;
vec2 nmCoat;
vec3 nmCoatSlopeW;
vec3 nmTransmission;
float nmOcclusion;

// Keeps a direction from being zero on a collapsed triangle.
const vec3 NUDGE = vec3(1e-6, 2e-6, 3e-6);

// A mesh without normals is shaded flat.
vec3 normalOr(vec3 given, vec3 stepX, vec3 stepY) {
  return unitOf(dot(given, given) > 0.0 ? given : cross(stepX, stepY));
}

// Takes a direction along the surface from the pattern to the world. The pixel's sides are known in both, so this
// follows whatever moves the mesh, and needs no tangents.
mat3 patternToWorld(Point point, vec3 stepXW, vec3 stepYW) {
  vec3 normal = unitOf(cross(point.stepX, point.stepY));
  vec3 dualX = cross(point.stepY, normal);
  vec3 dualY = cross(normal, point.stepX);
  float areas = length(cross(point.stepX, point.stepY)) * length(cross(stepXW, stepYW));
  float scale = inversesqrt(max(areas, 1e-36));
  vec3 perX = stepXW * scale;
  vec3 perY = stepYW * scale;
  return mat3(perX * dualX.x + perY * dualY.x, perX * dualX.y + perY * dualY.y, perX * dualX.z + perY * dualY.z);
}

void nmMain() {
  vec3 stepX = dFdx(nmPlace.xyz);
  vec3 stepY = dFdy(nmPlace.xyz);
  vec3 stepXW = dFdx(nmPositionW);
  vec3 stepYW = dFdy(nmPositionW);
  vec3 normal = normalOr(nmFacing.xyz, stepX, stepY);
  bool isBack = nmHandedness * dot(unitOf(cross(stepXW, stepYW)), nmNormalW) < 0.0;
  nmSide = isBack ? -1.0 : 1.0;
  Point point = pointOn(stepX, stepY, normal, floor(nmPlace.w + 0.5), isBack);

  mat3 toWorld = patternToWorld(point, stepXW, stepYW);
  vec3 viewW = unitOf(nmEyeW - nmPositionW);
  // Split at the smooth normal, so that the mesh's facets do not show in what depends on the view.
  vec3 normalW = normalOr(nmNormalW, stepXW, stepYW);
  float facing = dot(viewW, normalW);
  vec3 view = unitOf((viewW - facing * normalW) * toWorld + abs(facing) * point.normal);
  Surface surface = seenFrom(surfaceAt(point), point, view);

  // A crown may be brighter than white, as its hollows are darker: only the mean must stay below 1.
  nmColor = clamp(vec4(surface.color, surface.coverage), vec4(0.0), vec4(2.0, 2.0, 2.0, 1.0));
  nmRoughness = clamp(surface.roughness, 0.05, 1.0);
  nmMetal = surface.metal;
  nmArea = surface.area;
  nmSpecular = vec4(surface.specular / surface.grazing, surface.grazing);
  nmSlopeW = reliefOf(toWorld * surface.slope);
  nmFiberW = toWorld * surface.fiber + NUDGE;
  nmDipW = surface.dip * nmFiberW;
  nmAnisotropy = surface.anisotropy;
  nmSheen = vec4(surface.sheen, surface.sheenRoughness);
  nmCoat = clamp(vec2(surface.coat, surface.coatRoughness), vec2(0.0, 0.03), vec2(1.0));
  nmCoatSlopeW = nmIsLow ? vec3(0.0) : reliefOf(toWorld * surface.coatSlope);
  nmTransmission = max(surface.transmission, 0.0);
  nmOcclusion = surface.occlusion;
}
