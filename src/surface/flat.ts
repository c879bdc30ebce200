import { choice, number, type Values } from "../recipe/parameters.js";
import type { UniformsOf } from "./definition.js";
import type { shader } from "./shaders/flat.vertex.generated.js";

const TRANSMISSION = { auto: -1, on: 1, off: 0 };
const LAYOUTS = { auto: 0, uv: 1 };

/** The rows that cloth and paper share. */
export const FLAT_PARAMETERS = {
  layout: choice(LAYOUTS, "Auto cuts the mesh into panels. Uv follows its UVs, at their mean true scale."),
  rotation: number(-2 * Math.PI, 2 * Math.PI, 0, "Turns the pattern on the surface.", "rad"),
  offsetX: number(-100, 100, 0, "Moves the pattern to the right, across the warp.", "m"),
  offsetY: number(-100, 100, 0, "Moves it up, along the warp.", "m"),
  transmission: choice(TRANSMISSION, "Whether light passes through. Auto lets it through single sheets only."),
};

type FlatValues = Values<typeof FLAT_PARAMETERS>;

export const followsUvs = ({ layout }: FlatValues): boolean => layout === "uv";

/** `middle` is the place in the pattern that lies at the middle of a panel, until it is moved. */
export function flatUniforms(
  { layout, rotation, offsetX, offsetY, transmission }: FlatValues,
  middle: readonly number[] = [0, 0],
): UniformsOf<typeof shader, "metersPerUv" | "unitsPerMeter"> & { transmission: number; middle: number[] } {
  return {
    ...{ rotation, transmission: TRANSMISSION[transmission], followsUvs: LAYOUTS[layout] },
    ...{ middle: [middle[0] - offsetX, middle[1] - offsetY], isAnchored: 0, anchor: [0, 0, 0, 0] },
  };
}
