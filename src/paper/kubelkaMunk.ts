import { Clamp } from "@babylonjs/core/Maths/math.scalar.functions.js";

/** The shares of diffuse light that a sheet reflects and passes. They never add up to more than 1. */
export interface SheetOptics {
  readonly reflected: number;
  readonly passed: number;
}

/**
 * Kubelka and Munk's two-flux model of a sheet, for one channel.
 * @param pile What a thick pile of it reflects.
 * @param thickness Its scattering in m²/kg times its grammage in kg/m².
 */
export function sheetOptics(pile: number, thickness: number): SheetOptics {
  const reflectance = Clamp(pile, 1e-4, 0.999);
  const a = (reflectance + 1 / reflectance) / 2;
  const b = Math.sqrt(a * a - 1);
  // Written with tanh, which cannot overflow on a dark, heavy sheet.
  const tanh = Math.tanh(b * thickness);
  return { reflected: tanh / (a * tanh + b), passed: b / Math.cosh(b * thickness) / (a * tanh + b) };
}
