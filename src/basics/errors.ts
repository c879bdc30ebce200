const LONGEST = 60;

function describeFlat(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.length > LONGEST ? `${value.slice(0, LONGEST)}…` : value);
  if (typeof value === "function") return "a function";
  if (typeof value === "object" && value !== null) return Array.isArray(value) ? "an array" : "an object";
  return String(value);
}

/** Whether a value is an object of named entries, and not a list, a map or a promise. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  return /^\[object (Object|Module)\]$/.test(Object.prototype.toString.call(value));
}

/** A short name for any value, for an error message. It never walks deep, so a huge value costs nothing. */
export function describe(value: unknown): string {
  if (typeof value !== "object" || value === null) return describeFlat(value);
  if (Array.isArray(value)) {
    return value.length > 4 ? `an array of ${value.length}` : `[${value.map(describeFlat).join(", ")}]`;
  }
  const { r, g, b, getClassName } = value as Record<string, unknown>;
  if (r !== undefined) return `(${[r, g, b].map(describeFlat).join(", ")})`;
  return typeof getClassName === "function" ? String(getClassName.call(value)) : "an object";
}

/** Throws an error that names a field, its value, and why that will not do. */
export function refuseBecause(field: string, value: unknown, reason: string, Kind = RangeError): never {
  throw new Kind(`${field} is ${describe(value)}; ${reason}.`);
}

/** The same with what the value must be. */
export function refuse(field: string, value: unknown, allowed: string, Kind = RangeError): never {
  refuseBecause(field, value, `it must be ${allowed}`, Kind);
}
