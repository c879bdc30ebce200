// The standing pile of a velvet, and its wales in a corduroy.
#include "../../gpu/shaders/noise.glsl"
#include "../../surface/shaders/flat.glsl"

uniform float uPile;
uniform float uWales;
uniform float uWalePitch;

// A tuft of pile, in meters.
const float TUFT_SIZE = 0.0009;
// How far a pile leans down the cloth.
const float LAY = 0.25;
// How far a crushed patch leans, and the meters across and along a stroke in one.
const float CRUSH = 0.56;
const vec2 STROKE_SIZE = vec2(0.014, 0.03);
// How much more open a tuft lies, the top of a cord, and pile that is pushed over.
const float TUFT_CONTRAST = 0.12;
const float CORD_CONTRAST = 0.42;
const float CRUSH_CONTRAST = 0.4;
// The slope of a cord's flank, and how far its fibers fan out there.
const float CORD_SLOPE = 0.3;
const float FANNING = 0.12;

struct Pile {
  float openness;
  vec2 slope;
  // The way that it stands.
  vec3 standing;
};

// The height of a round cord between narrow channels, about 0, and its slope: three harmonics, each of which fades
// before it can beat against the pixels. `place` and `pixel` are in wales.
vec2 cordAt(float place, float pixel) {
  vec3 orders = vec3(1.0, 2.0, 3.0);
  vec3 angles = 0.5 * TURN * pixel * orders;
  vec3 sizes = vec3(-1.0, -0.1 - 0.25 * uWales * uWales, -0.2 * uWales * uWales) * sin(angles) / angles *
    (1.0 - smoothstep(vec3(0.6), vec3(1.0), pixel * orders));
  return vec2(dot(sizes, cos(TURN * place * orders)), -dot(sizes * orders, sin(TURN * place * orders)));
}

// Hands and seats leave patches in which the pile lies another way. Their edges are sharp, and brushed into streaks.
vec2 crushAt(Point point, vec4 blotch, vec4 tufts) {
  vec2 cells = turnBy(0.35) * (point.position.xy + 0.003 * blotch.yz) / STROKE_SIZE;
  vec4 strokes = uWales < 0.5 ? noiseAt(cells, 0.3 * pixelSize(point) / STROKE_SIZE.x) : vec4(0.0);
  vec2 pressed = vec2(0.9 * blotch.x + 0.4 * blotch.w, 0.5 * blotch.z - 0.3 * blotch.w) +
    vec2(0.6, -0.45) * strokes.w + 0.1 * strokes.zy + 0.5 * tufts.w;
  // Most of it has been touched only lightly.
  float handled = clamp(0.75 + 0.25 * blotch.y, 0.3, 1.3);
  return handled * (0.55 * pressed + 0.25 * pressed * inversesqrt(0.2 + pressed * pressed)).yx;
}

// `mottling` is how far it is crushed, and `drift` moves the wales, in meters.
Pile pileAt(Point point, vec4 blotch, float mottling, float drift) {
  // A corduroy's tufts lie in rows across its cords, which also keep them upright.
  vec2 bent = point.position.xy + 0.0006 * blotch.yz + 0.004 * blotch.x;
  vec4 tufts = noiseAt(bent * vec2(1.0 - 0.2 * uWales, 1.0 + uWales) / TUFT_SIZE, 0.35 * pixelSize(point) / TUFT_SIZE);
  vec2 crush = CRUSH * mottling * squared(squared(1.0 - uWales)) * crushAt(point, blotch, tufts);
  float place = (point.position.x + drift) / uWalePitch + 0.01 * tufts.x + 0.012 * blotch.w;
  vec2 cord = uWales * cordAt(place, pixelAlong(point, vec3(1.0 / uWalePitch, 0.0, 0.0)));
  // A cord's fibers fan out to both sides.
  vec2 lean = crush + 0.04 * tufts.yz - vec2(FANNING * cord.y, LAY);
  // Pile that lies over shows the sides of its fibers.
  float openness = TUFT_CONTRAST * (tufts.w + 0.8 * tufts.z) - CRUSH_CONTRAST * crush.y +
    CORD_CONTRAST * cord.x * (1.0 + 0.12 * tufts.x + 0.1 * blotch.w);
  return Pile(openness, vec2(CORD_SLOPE * cord.y, 0.0) + 0.5 * crush, normalize(vec3(lean, 1.0)));
}

// Looking down between the fibers of a pile shows its dark floor, and looking across them their bright sides.
float pileOpenness(vec3 standing, vec3 view) {
  float along = squared(dot(standing, view));
  // The means over a ball of that, and of its square.
  float upright = standing.z * standing.z;
  vec2 means = vec2(0.25 + 0.25 * upright, 0.125 + upright * (0.25 - upright / 24.0));
  return uPile * (1.0 - 0.5 * uWales) * (1.2 * (along * along - means.y) - 3.1 * (along - means.x));
}
