import { field } from "./field.js";
import { NOISE_CELLS, NOISE_TEXELS_PER_CELL, shader } from "./shaders/noise.field.generated.js";

const width = NOISE_CELLS * NOISE_TEXELS_PER_CELL;

/** The noise that all three surfaces read; see shaders/noise.glsl. */
export const NOISE_FIELD = field("noise", shader, { width, storage: "smooth", anisotropy: 4 });
