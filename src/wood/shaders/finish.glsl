// The finish: its coat, its wear, and the glint of the fibers under it.
#include "growth.glsl"

// Paint, and 1 where that covers the wood.
uniform vec4 uPaint;
// The wood where the finish has been rubbed off.
uniform vec3 uWornColor;
uniform float uWear;
uniform float uRoughness;
uniform float uLuster;
uniform float uCoat;
uniform float uCoatRoughness;
// How far the finish levels the relief; and the highlight of the wood itself, where there is no coat.
uniform float uFill;
uniform float uBareGloss;

// The share of the wood's color that its fibers give back as a glint, at a luster of 1; and a ray's, against theirs.
const float GLINT = 0.3;
const float RAY_GLINT = 2.4;
const float MOST_GLINT = 0.7;
// How much of its anisotropy a highlight turns into roughness, where boards of two directions share a pixel.
const float CROSSED_GLINT = 0.55;
// How far in from an arris the finish wears, in meters.
const float WEAR_REACH = 0.0035;
// The fibers lie under the finish, whose refraction makes their dip look this much steeper.
const float FINISH_INDEX = 1.55;

float dipSeen() {
  return FINISH_INDEX * min(uLuster, 1.0);
}

// How much of the finish has been rubbed off, in patches along the arrises.
float wornAt(Point point, Growth growth, float bundle, float fiber) {
  float reach = WEAR_REACH * uWear * max(0.6 + 0.3 * bundle + 0.45 * growth.blotch.x, 0.0);
  // Paint chips away, where an oil only thins.
  float rubbed = mix(clamp(0.7 + 0.25 * fiber, 0.0, 1.0), 1.0, uPaint.a);
  float blur = mix(0.002, 0.0003, uPaint.a) + pixelSize(point);
  return bandCoverage(point.onPiece.toEdge, reach * (1.0 + 0.3 * uPaint.a * fiber), blur) * rubbed;
}

// The coat is the surface's own gloss. Under it, the base lobe is the glint of the fibers, in their color. A ray's
// fibers run outward, so it flashes when the rest is dark. Until here `roughness` has held only what the layers added.
void addFinish(inout Surface wood, vec3 outward, float ray, float endGrain, float dip, float worn) {
  float coarseness = wood.roughness;
  float open = 1.0 - uFill;
  wood.fiber = ray > 0.5 ? outward : vec3(0.0, 0.0, 1.0);
  wood.dip = dipSeen() * dip;
  wood.slope = wood.coatSlope;
  wood.coatSlope *= open;
  wood.coat = uCoat * (1.0 - worn) * (1.0 - open * (0.5 * endGrain + 2.0 * (1.0 - wood.occlusion)));
  wood.coatRoughness = uCoatRoughness + open * coarseness;
  wood.roughness = uRoughness + coarseness;
  wood.anisotropy = 0.62 * (1.0 - endGrain) * sqrt(abs(1.0 - 2.0 * ray));
  vec3 glint = min(GLINT * uLuster * (1.0 - endGrain) * mix(1.0, RAY_GLINT, ray), MOST_GLINT) * wood.color;
  wood.specular = uBareGloss * wood.occlusion + glint;
  wood.color -= 0.5 * glint * (1.0 - wood.color);
  wood.grazing = 0.7 - 0.5 * uCoat;
}

// A finish follows a bevel, however well it fills the pores.
void addJoints(inout Surface wood, Joints joints) {
  wood.slope += joints.slope;
  wood.coatSlope += joints.slope;
  wood.coat *= 1.0 - joints.shade;
  if (!nmWithHerringbone && !nmWithChevron) return;
  // Two long highlights that cross count as one round one, which is wider than either is narrow.
  wood.roughness += CROSSED_GLINT * (1.0 - joints.alignment) * wood.anisotropy * (1.0 - wood.roughness);
  wood.anisotropy *= sqrt(sqrt(joints.alignment));
}
