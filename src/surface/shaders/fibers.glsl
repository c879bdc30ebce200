// A texel of a field from fibers/channels.ts.
vec4 fiberTexel(vec4 bytes) {
  return (255.0 * bytes - 128.0) / 32.0;
}
