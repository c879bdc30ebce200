// The checks that both calls make.
import type { Scene } from "@babylonjs/core/scene.js";
import { isRecord, refuse } from "../basics/errors.js";

interface Range {
  readonly least: number;
  readonly most: number;
}

const WIDTHS: Range = { least: 0.005, most: 5 };

export function checkNumber(field: string, value: unknown, { least, most }: Range, what: string): void {
  if (!(typeof value === "number" && value >= least && value <= most))
    refuse(field, value, `${what}, from ${least} to ${most}`);
}

export function checkWidth(subject: string, width: unknown): void {
  checkNumber(`${subject}: width`, width, WIDTHS, "the meters across the picture");
}

/** `names` are the options besides `signal`. */
export function checkCall(subject: string, options: unknown, names: readonly string[], scene: Scene): void {
  if (!isRecord(options)) refuse(`${subject}: options`, options, "an object", TypeError);
  const { signal, ...others } = options;
  if (signal !== undefined && !(signal instanceof AbortSignal))
    refuse(`${subject}: signal`, signal, "an AbortSignal", TypeError);
  for (const name of Object.keys(others))
    if (!names.includes(name)) refuse(`${subject}: an option's name`, name, `one of ${names.join(", ")}, signal`);
  if (typeof scene?.getEngine !== "function") refuse(`${subject}: scene`, scene, "a Scene", TypeError);
}
