// A serialized scene holds each piece's seed, and its place on a sheet, in tags, since Babylon reads those back for
// instances too, and they leave the program's metadata alone. A clone copies its source's tags, so each also tells
// whose it is.
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { Tags } from "@babylonjs/core/Misc/tags.js";
import { hashText } from "../basics/seed.js";
import { numbersOf, PLACE_NUMBERS, sheetPlaces } from "./sheetPlaces.js";

const SEED_TAG = /^naturalPiece:(\d{1,5}):(\d+)$/;
const SHEET_TAG = /^naturalSheet:([-+.,e\d]+):(\d+)$/;

interface StoredMesh {
  tags?: string | null;
  instances?: StoredMesh[];
}

const ownerOf = ({ id }: AbstractMesh): string => String(hashText(String(id)));

function storedIn(mesh: AbstractMesh, kind: RegExp): string | undefined {
  const tags = Object.keys((Tags.GetTags(mesh, false) as object | null) ?? {});
  return tags.map((tag) => kind.exec(tag)).find((match) => match?.[2] === ownerOf(mesh))?.[1];
}

/** The seed that a mesh was serialized with. */
export function storedSeedOf(mesh: AbstractMesh): number | undefined {
  const seed = storedIn(mesh, SEED_TAG);
  return seed ? Number(seed) : undefined;
}

export function storedSheetPlaceOf(mesh: AbstractMesh): number[] | undefined {
  const numbers = storedIn(mesh, SHEET_TAG)?.split(",").map(Number);
  return numbers?.length === PLACE_NUMBERS && numbers.every(Number.isFinite) ? numbers : undefined;
}

function tagsOf(piece: AbstractMesh, seed: number): string[] {
  const place = sheetPlaces.get(piece)?.();
  const numbers = place ? numbersOf(place) : storedSheetPlaceOf(piece);
  const tags = [`naturalPiece:${seed}`, ...(numbers ? [`naturalSheet:${numbers}`] : [])];
  return tags.map((tag) => `${tag}:${ownerOf(piece)}`);
}

/** Has a mesh write its own seed and its instances' whenever it is serialized. */
export function storeSeeds(mesh: Mesh, seedOf: (piece: AbstractMesh) => number): void {
  const { serialize } = mesh;
  mesh.serialize = (stored: StoredMesh = {}): StoredMesh => {
    // That of a ground returns nothing.
    serialize.call(mesh, stored);
    // Babylon gives a loaded instance the tags of its source, unless it has some.
    const others = (stored.tags ?? "").split(" ").filter((tag) => tag && !SEED_TAG.test(tag) && !SHEET_TAG.test(tag));
    const pieces = [mesh, ...mesh.instances.filter(({ doNotSerialize }) => !doNotSerialize)];
    [stored, ...(stored.instances ?? [])].forEach((each, at) => {
      each.tags = [...others, ...tagsOf(pieces[at], seedOf(pieces[at]))].join(" ");
    });
    return stored;
  };
}
