import { Color3 } from "@babylonjs/core/Maths/math.color.js";

/** Linear red, green and blue. */
export type Rgb = readonly [number, number, number];

/** A `Color3` or three numbers are linear, like `albedoColor`. A string of 3 or 6 hex digits is sRGB, like CSS. */
export type ColorInput = Color3 | string | Rgb;

/** A color as a recipe holds it. */
export type StoredColor = string | Rgb;

/** As `"#rrggbb"`, from 3 or 6 hex digits with or without the `#`; or undefined. */
export function readHex(text: string): string | undefined {
  const digits = /^#?((?:[\da-f]{3}){1,2})$/i.exec(text)?.[1];
  return digits && `#${digits.length === 3 ? digits.replace(/./g, "$&$&") : digits}`;
}

export function toRgb(color: StoredColor): Rgb {
  return typeof color === "string"
    ? Color3.FromHexString(color).toLinearSpace(true).clampToRef(0, 1, new Color3()).asArray()
    : color;
}

export function mapRgb([r, g, b]: Rgb, change: (value: number, channel: number) => number): Rgb {
  return [change(r, 0), change(g, 1), change(b, 2)];
}
