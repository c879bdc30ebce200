// A state as a URL. A link names what it cannot carry, so that this browser can find it and another can say so.
import { hashText } from "../../src/basics/seed.js";
import { nameIn, referencesIn } from "./references.js";
import { withChanges, type State } from "./state.js";
import type { StoredWork } from "./work.js";

/** Servers refuse a URL much longer than this. */
const LONGEST_VALUE = 4000;
const LEFT_OUT = "leftOut";
/** The page's own keys. */
const NOT_STATE = ["scene", "engine", LEFT_OUT];

const isTooLong = (value: string): boolean => new URLSearchParams({ value }).toString().length > LONGEST_VALUE;
const fingerprintOf = (value: string): string => `${value.length}-${hashText(value)}`;
const nounFor = (key: string): string => `the ${key.endsWith(".weave") ? "draft" : key.slice(0, 80)}`;

export const listed = (items: readonly string[], type: "conjunction" | "disjunction" = "conjunction"): string =>
  new Intl.ListFormat("en-GB", { type }).format(items);

export function queryFor(scene: string, engine: string | null, state: State): string {
  const query = new URLSearchParams({ scene, ...(engine && { engine }) });
  for (const [key, value] of Object.entries(state)) {
    if (isTooLong(value)) query.append(LEFT_OUT, `${key}:${fingerprintOf(value)}`);
    else query.set(key, value);
  }
  return `?${query}`;
}

/** What a link to this state lacks, in words. */
export function leftOutOf(state: State): string[] {
  const lacking = Object.entries(state).flatMap(([key, value]) =>
    isTooLong(value) ? nounFor(key) : referencesIn(value).map(nameIn),
  );
  return [...new Set(lacking)];
}

/** A state from a link, without what this browser lacks. */
export interface Linked {
  readonly state: State;
  /** The references to files that it lacks. */
  readonly missing: readonly string[];
  /** Those, and values that were left out, in words. */
  readonly lacking: readonly string[];
}

export async function stateIn(
  query: URLSearchParams,
  { past, present, future }: StoredWork,
  hasFile: (reference: string) => Promise<boolean>,
): Promise<Linked> {
  let state: State = Object.fromEntries([...query].filter(([key]) => !NOT_STATE.includes(key)));
  const [lacking, missing]: string[][] = [[], []];
  for (const [key, fingerprint] of query.getAll(LEFT_OUT).map((each) => each.split(":"))) {
    const values = [present, ...past, ...future].map((each) => each[key]);
    const found = values.find((value) => typeof value === "string" && fingerprintOf(value) === fingerprint);
    if (found === undefined) lacking.push(nounFor(key));
    state = withChanges(state, { [key]: found });
  }
  for (const key of Object.keys(state)) {
    for (const reference of referencesIn(state[key])) {
      if (await hasFile(reference)) continue;
      missing.push(reference);
      // Recipes do without a picture.
      const rest = state[key]?.replaceAll(`"${reference}"`, "null");
      state = withChanges(state, { [key]: rest?.includes(reference) ? undefined : rest });
    }
  }
  return { state, missing, lacking: [...new Set([...lacking, ...missing.map(nameIn)])] };
}
