import { refuse } from "../basics/errors.js";
import { DRAFT_LIMITS, liftsOf, type Draft, type DraftYarns } from "./draft.js";
import { LONGEST_TITLE } from "./packedDraft.js";
import { readSections, type Entry, type Section } from "./wifSections.js";
import { paletteOf, yarnsOf } from "./wifYarns.js";

// prettier-ignore
const SECTIONS = [
  "WIF", "TEXT", "WEAVING", "THREADING", "TIEUP", "TREADLING", "LIFTPLAN", "COLOR PALETTE", "COLOR TABLE",
  "WARP", "WARP COLORS", "WARP SPACING", "WARP THICKNESS", "WEFT", "WEFT COLORS", "WEFT SPACING", "WEFT THICKNESS",
] as const;

type Name = (typeof SECTIONS)[number];
type Sections = (name: Name) => Section;

function checkText(text: unknown): void {
  if (typeof text !== "string") refuse("WIF: the text", text, "a string", TypeError);
  if (text.length > DRAFT_LIMITS.bytes) {
    throw new RangeError(`WIF: the file has ${text.length} characters; the limit is 16 MB.`);
  }
}

function notADraft(text: string): SyntaxError {
  if (text.trim() === "") return new SyntaxError("WIF: the file is empty.");
  if (/\[\0W\0I\0F/i.test(text)) return new SyntaxError("WIF: the file is saved as UTF-16; save it as UTF-8.");
  return new SyntaxError("WIF: this is not a weaving draft, as it has neither a [WIF] nor a [THREADING] section.");
}

function lacking(what: string): SyntaxError {
  return new SyntaxError(`WIF: the draft has no drawdown, as ${what}.`);
}

/** The shafts or treadles that an entry lists. Zero, and for a few programs −1, stands for none. */
function numbersOf(entry: Entry | undefined, kind: "shafts" | "treadles"): number[] {
  if (!entry) return [];
  const rule = `it must be up to ${DRAFT_LIMITS.shafts} ${kind}, as whole numbers with commas between`;
  const numbers = entry.numbers(DRAFT_LIMITS.shafts + 1, rule);
  if (numbers.some((number) => !Number.isInteger(number) || number < -1)) entry.reject(rule);
  const used = [...new Set(numbers.filter((number) => number > 0))].sort((a, b) => a - b);
  if (used.some((number) => number > DRAFT_LIMITS[kind])) entry.reject(`the limit is ${DRAFT_LIMITS[kind]} ${kind}`);
  return used.length > DRAFT_LIMITS.shafts ? entry.reject(rule) : used;
}

function lastKeyOf(section: Section): number {
  let last = 0;
  for (const key of section.keys()) if (typeof key === "number" && key > last) last = key;
  return last;
}

/** How many ends, picks or treadles a section is about, and the entry that any section has for each. */
class Numbering {
  readonly count: number;
  private readonly first: number;

  constructor(section: Section, declared: number | undefined, most: number, noun: string) {
    const last = lastKeyOf(section);
    // A few files count from 0.
    this.first = section.has(0) && last !== declared && /[1-9]/.test(section.get(0)?.value ?? "") ? 0 : 1;
    this.count = declared || last + 1 - this.first;
    if (this.count > most) section.get(last)?.reject(`the limit is ${most} ${noun}`);
  }

  entriesOf(section: Section): (Entry | undefined)[] {
    return Array.from({ length: this.count }, (_, at) => section.get(at + this.first));
  }
}

function threadsOf(section: Sections, set: "WARP" | "WEFT", order: Name): Numbering {
  const declared = section(set).get("threads")?.count(DRAFT_LIMITS.threads);
  return new Numbering(section(order), declared, DRAFT_LIMITS.threads, set === "WARP" ? "ends" : "picks");
}

/** The liftplan if it lifts anything, and otherwise the tie-up and the treadling. */
function sheddingOf(section: Sections): { picks: Numbering; lists: Pick<Draft, "liftplan" | "tieup" | "treadling"> } {
  const planned = threadsOf(section, "WEFT", "LIFTPLAN");
  const liftplan = planned.entriesOf(section("LIFTPLAN")).map((entry) => numbersOf(entry, "shafts"));
  if (liftplan.some((shafts) => shafts.length > 0)) return { picks: planned, lists: { liftplan } };

  const picks = threadsOf(section, "WEFT", "TREADLING");
  const treadling = picks.entriesOf(section("TREADLING")).map((entry) => numbersOf(entry, "treadles"));
  if (treadling.every((treadles) => treadles.length === 0)) {
    throw lacking("both [TREADLING] and [LIFTPLAN] are missing or empty");
  }
  const ties = section("TIEUP");
  const length = lastKeyOf(ties);
  if (length > DRAFT_LIMITS.treadles) ties.get(length)?.reject(`the limit is ${DRAFT_LIMITS.treadles} treadles`);
  const tieup = Array.from({ length }, (_, at) => numbersOf(ties.get(at + 1), "shafts"));
  if (tieup.every((shafts) => shafts.length === 0))
    throw lacking("it has a [TREADLING], but [TIEUP] is missing or empty");
  return { picks, lists: { tieup, treadling } };
}

/**
 * Reads a WIF 1.1 file. It throws an error that names the line or the section if the text is not a draft, lacks what
 * a drawdown needs, or is past `DRAFT_LIMITS`.
 *
 * @example
 * cloth.set({ weave: parseWif(await file.text()) });
 */
export function parseWif(text: string): Draft {
  checkText(text);
  const found = readSections(text, SECTIONS);
  if (!found.has("WIF") && !found.has("THREADING")) throw notADraft(text);
  const section: Sections = (name) => found.get(name) ?? new Map();

  const ends = threadsOf(section, "WARP", "THREADING");
  const threading = ends.entriesOf(section("THREADING")).map((entry) => numbersOf(entry, "shafts"));
  if (threading.every((shafts) => shafts.length === 0)) throw lacking("[THREADING] is missing or threads no end");
  const { picks, lists } = sheddingOf(section);

  const palette = paletteOf(section("COLOR PALETTE"), section("COLOR TABLE"));
  const yarns = (set: "WARP" | "WEFT", threads: Numbering): DraftYarns => {
    const [colors, spacings, thicknesses] = (["COLORS", "SPACING", "THICKNESS"] as const).map((list) =>
      threads.entriesOf(section(`${set} ${list}`)),
    );
    const units = section(set).get("units") ?? section("WARP").get("units") ?? section("WEFT").get("units");
    return yarnsOf({ defaults: section(set), units, colors, spacings, thicknesses }, palette);
  };

  const loom = section("WEAVING");
  const title = section("TEXT").get("title")?.text.slice(0, LONGEST_TITLE);
  const shafts = loom.get("shafts")?.count(DRAFT_LIMITS.shafts);
  const treadles = loom.get("treadles")?.count(DRAFT_LIMITS.treadles);
  const draft: Draft = {
    ...(title && { title }),
    ends: ends.count,
    picks: picks.count,
    ...(shafts && { shafts }),
    ...(treadles && { treadles }),
    risingShed: loom.get("risingshed")?.flag() ?? true,
    threading,
    ...lists,
    warp: yarns("WARP", ends),
    weft: yarns("WEFT", picks),
  };
  if (draft.treadling?.every((_, pick) => liftsOf(draft, pick).every((lift) => lift.length === 0))) {
    throw lacking("[TREADLING] uses no treadle that [TIEUP] ties");
  }
  return draft;
}
