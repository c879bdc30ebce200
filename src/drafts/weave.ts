// The `weave` option: a name, a grid or a draft.
import { isRecord, refuse } from "../basics/errors.js";
import { remembered } from "../basics/remembered.js";
import type { DataParameter } from "../recipe/parameters.js";
import { liftsOf, type Draft } from "./draft.js";
import { crossingAt, type Drawdown } from "./drawdown.js";
import { drafted } from "./fromDrawdown.js";
import { gridDrawdown, isGridText, readGrid, type Grid } from "./grid.js";
import { WEAVES, type WeaveName } from "./namedWeaves.js";
import { packDraft, unpackDraft, type PackedDraft } from "./packedDraft.js";
import { structureOf, UNKNOWN_YARNS, type Structure } from "./structure.js";

/** A weave as a recipe keeps it. */
export type StoredWeave = WeaveName | readonly string[] | PackedDraft;
export type Weave = StoredWeave | Draft | Grid;

const NAMES = Object.keys(WEAVES) as WeaveName[];
const ALLOWED = `one of ${NAMES.join(", ")}; a grid of rows; or a draft from parseWif`;

/** What `read` has returned. It is frozen, so it need not be checked again, and what follows from it can be kept. */
const checked = new WeakSet<object>();

function read(weave: Weave): StoredWeave | undefined {
  if (typeof weave === "string" && !isGridText(weave)) return NAMES.find((name) => name === weave);
  if (checked.has(weave as object)) return weave as StoredWeave;
  const isGrid = typeof weave === "string" || Array.isArray(weave);
  const stored = isGrid ? readGrid(weave) : isRecord(weave) ? packDraft(weave) : undefined;
  if (stored) checked.add(stored);
  return stored;
}

export const WEAVE_PARAMETER: DataParameter<Weave, StoredWeave> & { readonly choices: readonly WeaveName[] } = {
  kind: "data",
  choices: NAMES,
  allowed: ALLOWED,
  default: "plain",
  help: "How the threads interlace.",
  read,
};

function isDraft(weave: StoredWeave): weave is PackedDraft {
  return isRecord(weave);
}

const bare = (drawdown: Drawdown): Structure => ({ drawdown, warp: UNKNOWN_YARNS, weft: UNKNOWN_YARNS });
const namedStructure = remembered(bare);
const gridStructure = remembered((rows: readonly string[]) => bare(gridDrawdown(rows)));
const draftStructure = remembered((draft: PackedDraft) => {
  const { ends, picks, risingShed, threading, liftplan, tieup, treadling } = draft;
  return structureOf(unpackDraft(draft), [ends, picks, risingShed, threading, liftplan, tieup, treadling].join("/"));
});

/** The cloth that a weave stands for. It is worked out once. */
export function structureFor(weave: StoredWeave): Structure {
  if (typeof weave === "string") return namedStructure(WEAVES[weave]);
  return isDraft(weave) ? draftStructure(weave) : gridStructure(weave);
}

function readOrRefuse(subject: string, weave: Weave): StoredWeave {
  return read(weave) ?? refuse(`${subject}: weave`, weave, ALLOWED);
}

/** A new draft that can be edited, from any weave: a name, a grid, or a draft as a recipe keeps it. */
export function toDraft(weave: Weave): Draft {
  const stored = readOrRefuse("cloth", weave);
  return isDraft(stored) ? unpackDraft(stored) : drafted(structureFor(stored).drawdown);
}

const unpacked = remembered((draft: PackedDraft) => toDraft(draft));

/** Whether the warp is on top where an end crosses a pick. Both count from 0. A name or a grid repeats without end. */
export function isWarpUp(weave: Weave, end: number, pick: number): boolean {
  // A draft is not checked and packed anew for each crossing.
  const threading = (weave as Draft | PackedDraft | null)?.threading;
  if (threading)
    return isWarpUpIn(typeof threading === "string" ? unpacked(weave as PackedDraft) : (weave as Draft), end, pick);
  const stored = readOrRefuse("isWarpUp", weave);
  checkIndex("end", end);
  checkIndex("pick", pick);
  return crossingAt(structureFor(stored).drawdown, end, pick) === 1;
}

function isWarpUpIn(lists: Draft, end: number, pick: number): boolean {
  checkIndex("end", end, lists.ends);
  checkIndex("pick", pick, lists.picks);
  const shafts = lists.threading[end];
  const isMoved = liftsOf(lists, pick).some((lift) => shafts.some((shaft) => lift.includes(shaft)));
  return isMoved === (lists.risingShed ?? true);
}

function checkIndex(name: string, index: number, count = Infinity): void {
  if (Number.isInteger(index) && index >= 0 && index < count) return;
  const range = count < Infinity ? `from 0 to ${count - 1}` : "from 0 up";
  refuse(`isWarpUp: ${name}`, index, `a whole number ${range}`);
}
