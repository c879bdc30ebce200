import { choice, number, type Values } from "../recipe/parameters.js";

const TRANSMISSION = { auto: -1, on: 1, off: 0 };

/** The rows that cloth and paper share. */
export const FLAT_PARAMETERS = {
  rotation: number(-2 * Math.PI, 2 * Math.PI, 0, "Turns the pattern on the surface.", "rad"),
  transmission: choice(TRANSMISSION, "Whether light passes through. Auto lets it through single sheets only."),
};

export function flatUniforms({ rotation, transmission }: Values<typeof FLAT_PARAMETERS>): {
  rotation: number;
  transmission: number;
} {
  return { rotation, transmission: TRANSMISSION[transmission] };
}
