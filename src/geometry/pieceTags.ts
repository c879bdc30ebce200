// A serialized scene holds each piece's seed in a tag, since Babylon reads those back for instances too, and they
// leave the program's metadata alone. A clone copies its source's tags, so the tag also tells whose it is.
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { Tags } from "@babylonjs/core/Misc/tags.js";
import { hashText } from "../basics/seed.js";

const TAG = /^naturalPiece:(\d{1,5}):(\d+)$/;

interface StoredMesh {
  tags?: string | null;
  instances?: StoredMesh[];
}

const ownerOf = ({ id }: AbstractMesh): string => String(hashText(String(id)));

/** The seed that a mesh was serialized with. */
export function storedSeedOf(mesh: AbstractMesh): number | undefined {
  const tags = Object.keys((Tags.GetTags(mesh, false) as object | null) ?? {});
  const own = tags.map((tag) => TAG.exec(tag)).find((match) => match?.[2] === ownerOf(mesh));
  return own ? Number(own[1]) : undefined;
}

/** Has a mesh write its own seed and its instances' whenever it is serialized. */
export function storeSeeds(mesh: Mesh, seedOf: (piece: AbstractMesh) => number): void {
  const { serialize } = mesh;
  mesh.serialize = (into?: unknown): StoredMesh => {
    const stored = serialize.call(mesh, into) as StoredMesh;
    // Babylon gives a loaded instance the tags of its source, unless it has some.
    const others = (stored.tags ?? "").split(" ").filter((tag) => tag && !TAG.test(tag));
    const pieces = [mesh, ...mesh.instances.filter(({ doNotSerialize }) => !doNotSerialize)];
    [stored, ...(stored.instances ?? [])].forEach((each, at) => {
      each.tags = [...others, `naturalPiece:${seedOf(pieces[at])}:${ownerOf(pieces[at])}`].join(" ");
    });
    return stored;
  };
}
