import { field } from "./field.js";
import { shader } from "./shaders/noise.field.generated.js";

/** The noise that all three surfaces read; see shaders/noise.glsl. */
export const NOISE_FIELD = field("noise", shader, { width: 512, storage: "half", anisotropy: 4 });
