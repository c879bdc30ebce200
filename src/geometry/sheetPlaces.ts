// Several pieces may be cut from one sheet. Each keeps its place on that for life, however it then moves.
import { Matrix } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";

export interface SheetPlace {
  /** From a unit cube about the origin to the whole sheet, in the piece's own space. */
  readonly box: Matrix;
  readonly seed: number;
}

/** A place is worked out when it is first asked for, since the program may yet put the pieces where they belong. */
export const sheetPlaces = new WeakMap<AbstractMesh, () => SheetPlace>();

/** How many numbers a stored place has: the box's sixteen, and the seed. */
export const PLACE_NUMBERS = 17;

export const numbersOf = ({ box, seed }: SheetPlace): number[] => [...box.asArray(), seed];

export function restoreSheetPlace(piece: AbstractMesh, numbers: readonly number[]): void {
  const place = { box: Matrix.FromArray(numbers), seed: numbers[PLACE_NUMBERS - 1] };
  sheetPlaces.set(piece, () => place);
}
