// What each kind of parameter allows. A schema library would add 2 kB to every plugin for these few checks.
import { mapRgb, readHex, type Rgb, type StoredColor } from "./color.js";
import type { Parameter } from "./parameters.js";

/** How to read a value into its stored form, which is undefined if it is not allowed, and what to say is allowed. */
interface Rule<Kept = unknown> {
  readonly allowed: string;
  read(value: unknown): Kept | undefined;
}

const isBetween = (value: unknown, min: number, max: number): value is number =>
  typeof value === "number" && value >= min && value <= max;

export const COLOR_RULE: Rule<StoredColor> = {
  allowed: 'a "#rrggbb" or "#rgb" string, or a Color3 or [r, g, b] with values from 0 to 1',
  read(value) {
    if (typeof value === "string") return readHex(value);
    const { r, g, b } = Object(value) as Record<string, unknown>;
    const channels: unknown[] = Array.isArray(value) && value.length === 3 ? [...value] : [r, g, b];
    // Babylon's own conversion to linear takes white a hair past 1.
    if (!channels.every((channel) => isBetween(channel, 0, 1 + 1e-6))) return undefined;
    return mapRgb(channels as unknown as Rgb, (channel) => Math.min(channel, 1));
  },
};

function allowing(allowed: string, isAllowed: (value: unknown) => boolean): Rule {
  return { allowed, read: (value) => (isAllowed(value) ? value : undefined) };
}

export function ruleFor(parameter: Parameter): Rule {
  switch (parameter.kind) {
    case "number": {
      const { min, max, unit } = parameter;
      return allowing(`a number from ${min} to ${max}${unit ? ` ${unit}` : ""}`, (value) => isBetween(value, min, max));
    }
    case "choice":
      return allowing(`one of ${parameter.choices.join(", ")}`, (value) => parameter.choices.includes(value as string));
    case "flag":
      return allowing("true or false", (value) => typeof value === "boolean");
    case "color":
      return COLOR_RULE;
    case "data":
      return parameter;
  }
}
