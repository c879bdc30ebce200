// GLSL and WGSL are mostly alike, so one text holds both: `$this in GLSL@that in WGSL$`, and the rest in common.
// src/gpu/shader.ts takes it apart again.

const FORK = /\$([^@]*)@([^$]*)\$/g;

export const glslOf = (text) => text.replace(FORK, "$1");
export const wgslOf = (text) => text.replace(FORK, "$2");

/** Text that differs between the languages. Either side may hold forks of its own. */
export function fork(glsl, wgsl) {
  const sides = [glslOf(glsl), wgslOf(wgsl)];
  return sides[0] === sides[1] ? sides[0] : `$${sides.join("@")}$`;
}

/** Text with something around it in WGSL alone. */
export const inWgsl = (before, text, after) => fork("", before) + text + fork("", after);
