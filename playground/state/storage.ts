// What the browser keeps between visits, in IndexedDB: each scene's work, and the files that it refers to.
import { RandomGUID } from "@babylonjs/core/Misc/guid.js";
import { createStore, delMany, entries, get, keys, set } from "idb-keyval";
import type { Stamp } from "./address.js";
import { nameIn, referencesIn, referenceTo } from "./references.js";
import type { StoredWork } from "./work.js";

export type WorkRecord = StoredWork & Stamp;

const [WORKS, FILES] = ["works", "files"].map((name) => createStore(`babylonjs-natural-materials ${name}`, name));

/** Those of this visit, which last that long even where the browser keeps nothing. */
const files = new Map<string, File>();
let hasFailed = false;

/** False once the browser has refused to store something. */
export const isKeeping = (): boolean => !hasFailed;

async function write(writing: () => Promise<void>): Promise<void> {
  try {
    await writing();
  } catch {
    hasFailed = true;
  }
}

/** Every scene's work, by its id. Files that none of it refers to are deleted, but for those in `address`. */
export async function loadWorks(address: string): Promise<Map<string, WorkRecord>> {
  try {
    const works = await entries<string, WorkRecord>(WORKS);
    const used = new Set(referencesIn(JSON.stringify([works, address])));
    const unused = (await keys<string>(FILES)).filter((reference) => !used.has(reference));
    await delMany(unused, FILES);
    return new Map(works);
  } catch {
    hasFailed = true;
    return new Map();
  }
}

export function saveWork(scene: string, record: WorkRecord): Promise<void> {
  return write(() => set(scene, record, WORKS));
}

/** Gives the reference to a file. It keeps a copy, since the visitor's own may change or move. */
export async function keepFile(
  file: File,
  reference = referenceTo(RandomGUID().slice(0, 8), file.name),
): Promise<string> {
  const copy = new File([await file.arrayBuffer()], file.name, { type: file.type });
  files.set(reference, copy);
  await write(() => set(reference, copy, FILES));
  return reference;
}

export async function findFile(reference: string): Promise<File | undefined> {
  try {
    return files.get(reference) ?? (await get<File>(reference, FILES));
  } catch {
    return undefined;
  }
}

export async function fileAt(reference: string): Promise<File> {
  const file = await findFile(reference);
  if (file) return file;
  throw new Error(`This browser does not have ${nameIn(reference) || JSON.stringify(reference.slice(0, 80))}.`);
}
