import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { meshesUsing, withInstances } from "../babylon/users.js";
import { sheetPlaces } from "../geometry/sheetPlaces.js";
import { shareSheet } from "../geometry/sheets.js";
import type { Selection } from "./targets.js";

/** Has all that was selected cut from one sheet. Returns what gives each piece the place that it had before. */
export function cutFromOneSheet(selections: readonly Selection[]): () => void {
  const users = selections.flatMap(({ materials }) => materials.flatMap(meshesUsing));
  const pieces = new Set<AbstractMesh>([
    ...selections.flatMap((selection) => selection.pieces),
    ...users.flatMap(withInstances),
  ]);
  const before = [...pieces].map((piece) => [piece, sheetPlaces.get(piece)] as const);
  shareSheet([...pieces]);
  return () => {
    for (const [piece, place] of before) {
      if (place) sheetPlaces.set(piece, place);
      else sheetPlaces.delete(piece);
    }
  };
}
