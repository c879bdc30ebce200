import type { Showing } from "../showing.js";
import { listed } from "../state/link.js";
import { withChanges } from "../state/state.js";
import { messageOf } from "../status.js";
import type { FileKind } from "./kinds.js";
import { whatItTakes, type Dropped } from "./sorting.js";

export interface Opened {
  /** The one that was given, or another that had to be built. */
  readonly showing: Showing;
  readonly names: readonly string[];
  readonly problems: readonly string[];
}

/** Opens the first good file of each kind. `others` are those that the scene has no use for. */
export async function openFiles(
  first: Showing,
  dropped: readonly Dropped[],
  others: readonly File[],
  at?: readonly number[],
): Promise<Opened> {
  let showing = first;
  const opened = new Map<FileKind, string>();
  const problems: string[] = [];
  for (const each of dropped) {
    const { kind, file } = each;
    try {
      if (opened.has(kind)) throw new Error(`only one of its kind opens at a time, and that was ${opened.get(kind)}.`);
      const { exhibit, state } = showing;
      const changes = (await exhibit.take?.(each, state, showing === first ? at : undefined)) ?? {};
      showing = await showing.at(withChanges(state, changes));
      opened.set(kind, file.name);
    } catch (error) {
      problems.push(`Could not open ${file.name}: ${messageOf(error)}`);
    }
  }
  const names = others.map(({ name }) => name);
  const shown = names.length > 6 ? [...names.slice(0, 5), `${names.length - 5} more`] : names;
  if (others.length > 0) problems.push(`Could not open ${listed(shown)}. ${whatItTakes(first.module)}`);
  return { showing, names: [...opened.values()], problems };
}
