import type { SceneModule } from "../scenes/exhibit.js";
import { listed } from "../state/link.js";
import { companionsOf } from "./companions.js";
import { kindOf, KINDS, MODEL, type FileKind } from "./kinds.js";

/** A file to open. */
export interface Dropped {
  readonly file: File;
  readonly kind: FileKind;
  /** A model's buffers and pictures. */
  readonly companions: readonly File[];
}

export function whatItTakes({ title, opens }: SceneModule): string {
  const nouns = (opens ?? KINDS).map(({ noun }) => noun);
  return `${opens ? title : "The playground"} takes ${listed(nouns, "disjunction")}.`;
}

/** Which scene some files go to, those that it opens, in order, and the rest. */
export async function sortFiles(
  files: readonly File[],
  current: SceneModule,
  scenes: readonly SceneModule[],
): Promise<{ module: SceneModule; dropped: Dropped[]; others: File[] }> {
  const all = await Promise.all(
    KINDS.flatMap((kind) =>
      files
        .filter((file) => kindOf(file) === kind)
        .map(async (file) => ({ file, kind, companions: kind === MODEL ? await companionsOf(file, files) : [] })),
    ),
  );
  const companions = new Set(all.flatMap((each) => each.companions));
  const known = all.filter(({ file }) => !companions.has(file));
  const staysHere = known[0]?.kind !== MODEL && known.some(({ kind }) => current.opens?.includes(kind));
  const module = (!staysHere && scenes.find(({ id }) => id === known[0]?.kind.home)) || current;
  const dropped = known.filter(({ kind }) => module.opens?.includes(kind));
  const others = files.filter((file) => !companions.has(file) && !dropped.some((each) => each.file === file));
  return { module, dropped, others };
}
