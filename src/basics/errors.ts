const LONGEST = 60;

function describeFlat(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.length > LONGEST ? `${value.slice(0, LONGEST)}…` : value);
  if (typeof value === "function") return "a function";
  if (typeof value === "object" && value !== null) return Array.isArray(value) ? "an array" : "an object";
  return String(value);
}

/** Whether a value may be an object of named entries. A list is none, and spreading a long one would take minutes. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !ArrayBuffer.isView(value);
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
