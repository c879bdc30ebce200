import type { DataParameter } from "../recipe/parameters.js";

export type PointInput = readonly number[] | { readonly x: number; readonly y: number; readonly z: number } | null;
export type StoredPoint = readonly number[] | null;

/** A point, which is kept as three numbers; or null for none. */
export function point(help: string): DataParameter<PointInput, StoredPoint> {
  return {
    kind: "data",
    allowed: "a Vector3 or [x, y, z] of finite numbers, or null",
    default: null,
    help,
    read(value) {
      if (value === null) return null;
      const { x, y, z } = Object(value) as Record<string, unknown>;
      const numbers: unknown[] = Array.isArray(value) && value.length === 3 ? [...value] : [x, y, z];
      return numbers.every(Number.isFinite) ? Object.freeze(numbers as number[]) : undefined;
    },
  };
}
