// A user's picture as the dye that would print it: w is how much dye there is, and the light that it lets through is
// 1 - w + xyz. Unlike the picture, this filters with no dark fringe, whatever its clear texels hold. Zero is no dye.

uniform sampler2D uPicture;
// Whether the picture is there, the power that makes it linear, and 1 if white is an ink.
uniform vec3 uDecoding;

vec2 nmTile;
vec4 nmTexel;

void nmMain() {
  vec4 texel = clamp(texture(uPicture, nmTile), 0.0, 1.0);
  vec3 color = pow(texel.rgb + 1e-6, vec3(uDecoding.y));
  float opacity = texel.a * uDecoding.x;
  // Otherwise white is bare, so a picture on white and one on nothing give the same.
  float dye = opacity * clamp(3.0 * (1.0 - min(color.r, min(color.g, color.b))), uDecoding.z, 1.0);
  nmTexel = vec4(opacity * (color - 1.0) + dye, dye);
}
