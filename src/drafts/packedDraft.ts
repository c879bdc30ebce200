// A draft as a recipe keeps it: the same fields, with each list packed into a string.
import { describe, isRecord, refuse } from "../basics/errors.js";
import { readHex } from "../recipe/color.js";
import { DRAFT_LIMITS, type Draft, type DraftYarns } from "./draft.js";
import { packList, unpackList } from "./packedList.js";

export const LONGEST_TITLE = 200;

type Packed<Fields> = {
  readonly [Key in keyof Fields]: NonNullable<Fields[Key]> extends unknown[]
    ? string
    : NonNullable<Fields[Key]> extends object
      ? Packed<DraftYarns>
      : Fields[Key];
};

export type PackedDraft = Packed<Draft>;

/** One kind of list entry, and its word. */
interface Codec {
  readonly allowed: string;
  /** Undefined if the entry is not allowed. */
  write(entry: unknown): string | undefined;
  read(word: string): unknown;
}

const NOTHING = "-";
const HEX_DIGITS = DRAFT_LIMITS.shafts / 4;

const isWhole = (value: unknown, least: number, most: number): value is number =>
  Number.isInteger(value) && (value as number) >= least && (value as number) <= most;
const isLength = (value: unknown): boolean => typeof value === "number" && value > 0 && value < Infinity;

/** Shafts or treadles, as "1,2,5" or, if that is shorter, as hexadecimal digits from the lowest: "x31". */
function numbersUpTo(most: number, noun: string): Codec {
  return {
    allowed: `a list of up to ${DRAFT_LIMITS.shafts} ${noun}, each a whole number from 1 to ${most}`,
    write(entry) {
      if (!Array.isArray(entry) || entry.length > DRAFT_LIMITS.shafts) return undefined;
      const numbers = [...new Set<number>(entry)];
      if (!numbers.every((number) => isWhole(number, 1, most))) return undefined;
      const listed = numbers.sort((a, b) => a - b).join() || NOTHING;
      const length = Math.ceil((numbers.at(-1) ?? 0) / 4);
      if (length > HEX_DIGITS || length + 1 >= listed.length) return listed;
      const digits = new Array<number>(length).fill(0);
      for (const number of numbers) digits[(number - 1) >> 2] |= 1 << ((number - 1) & 3);
      return `x${digits.map((digit) => digit.toString(16)).join("")}`;
    },
    read(word) {
      if (word === NOTHING) return [];
      if (!/^x[\da-f]+$/.test(word) || word.length > HEX_DIGITS + 1)
        return word.split(",", DRAFT_LIMITS.shafts + 1).map(Number);
      const numbers = [];
      for (let bit = 0; bit < 4 * (word.length - 1); bit++) {
        if ((parseInt(word[1 + (bit >> 2)], 16) >> (bit & 3)) & 1) numbers.push(bit + 1);
      }
      return numbers;
    },
  };
}

const SHAFTS = numbersUpTo(DRAFT_LIMITS.shafts, "shafts");
const TREADLES = numbersUpTo(DRAFT_LIMITS.treadles, "treadles");

const COLORS: Codec = {
  allowed: 'a "#rrggbb" or "#rgb" string, or null',
  write: (entry) => (entry === null ? NOTHING : typeof entry === "string" ? readHex(entry) : undefined),
  read: (word) => (word === NOTHING ? null : word),
};

const LENGTHS: Codec = {
  allowed: "a number of meters above 0, or null",
  write: (entry) => (entry === null ? NOTHING : isLength(entry) ? String(entry) : undefined),
  read: (word) => (word === NOTHING ? null : Number(word)),
};

/** The entries of a packed list, or undefined if it is faulty. */
function entriesOf(packed: string, codec: Codec, length: number): unknown[] | undefined {
  return packed.length > DRAFT_LIMITS.bytes ? undefined : unpackList(packed, length, length)?.map(codec.read);
}

/** Checks a list, packed or not, and packs it. */
function packed(path: string, list: unknown, codec: Codec, length: number): string {
  const entries = typeof list === "string" ? entriesOf(list, codec, length) : list;
  if (!Array.isArray(entries) || entries.length !== length) refuse(path, list, `a list of ${length}`);
  return packList(
    Array.from(entries, (entry, at) => codec.write(entry) ?? refuse(`${path}[${at}]`, entry, codec.allowed)),
  );
}

type Check = (value: unknown, path: string) => unknown;

const checked =
  (isAllowed: (value: unknown) => boolean, allowed: string): Check =>
  (value, path) =>
    isAllowed(value) ? value : refuse(path, value, allowed);
const countUpTo = (most: number): Check =>
  checked((value) => isWhole(value, 1, most), `a whole number from 1 to ${most}`);
const listOf =
  (codec: Codec, length: number): Check =>
  (value, path) =>
    packed(path, value, codec, length);

/** A frozen copy of the fields that are present, each as its check returns it. */
function fieldsOf(checks: Record<string, Check>, required: readonly string[] = []): Check {
  return (value, path) => {
    if (!isRecord(value)) refuse(path, value, "an object");
    const names = Object.keys(checks);
    const stray = Object.keys(value).find((key) => !names.includes(key));
    if (stray !== undefined) {
      throw new RangeError(`${path} has no field ${describe(stray)}; its fields are ${names.join(", ")}.`);
    }
    const present = names.filter((name) => value[name] !== undefined || required.includes(name));
    return Object.freeze(
      Object.fromEntries(present.map((name) => [name, checks[name](value[name], `${path}.${name}`)])),
    );
  };
}

function yarnsOf(threads: number): Check {
  const length = checked(isLength, "a number of meters above 0");
  const lengths = listOf(LENGTHS, threads);
  return fieldsOf({
    colors: listOf(COLORS, threads),
    spacing: length,
    spacings: lengths,
    thickness: length,
    thicknesses: lengths,
  });
}

/** A tie-up's length is stored nowhere else, so it is never cut to one repeat. */
function tieupOf(tieup: unknown, path: string): string {
  const { treadles } = DRAFT_LIMITS;
  const entries = typeof tieup === "string" ? unpackTieup(tieup) : tieup;
  if (!Array.isArray(entries) || !isWhole(entries.length, 1, treadles))
    refuse(path, tieup, `a list of 1 to ${treadles}`);
  return Array.from(
    entries,
    (entry, at) => SHAFTS.write(entry) ?? refuse(`${path}[${at}]`, entry, SHAFTS.allowed),
  ).join(" ");
}

function unpackTieup(tieup: string): unknown[] | undefined {
  return unpackList(tieup, DRAFT_LIMITS.treadles)?.map(SHAFTS.read);
}

/** Checks a draft, packed or not, and returns it packed and frozen. */
export function packDraft(draft: Record<string, unknown>): PackedDraft {
  // The counts come first below, so they have been checked by the time that a list is.
  const [ends, picks] = [draft.ends, draft.picks] as number[];
  const shedding = draft.liftplan === undefined ? ["tieup", "treadling"] : [];
  if (shedding.length > 0 && draft.treadling === undefined && draft.threading !== undefined) {
    throw new RangeError("cloth: weave has no liftplan and no treadling; it must have one of them.");
  }
  const check = fieldsOf(
    {
      title: checked(
        (title) => typeof title === "string" && title.length <= LONGEST_TITLE,
        `a string of up to ${LONGEST_TITLE} characters`,
      ),
      ends: countUpTo(DRAFT_LIMITS.threads),
      picks: countUpTo(DRAFT_LIMITS.threads),
      shafts: countUpTo(DRAFT_LIMITS.shafts),
      treadles: countUpTo(DRAFT_LIMITS.treadles),
      risingShed: checked((rises) => typeof rises === "boolean", "true or false"),
      threading: listOf(SHAFTS, ends),
      liftplan: listOf(SHAFTS, picks),
      tieup: tieupOf,
      treadling: listOf(TREADLES, picks),
      warp: yarnsOf(ends),
      weft: yarnsOf(picks),
    },
    ["ends", "picks", "threading", ...shedding],
  );
  return check(draft, "cloth: weave") as PackedDraft;
}

/** A new draft from one that `packDraft` returned. */
export function unpackDraft(draft: PackedDraft): Draft {
  const unpacked = (fields: object, length: number, codecs: Record<string, Codec>): object =>
    Object.fromEntries(
      Object.entries(fields).map(([name, value]) => [
        name,
        codecs[name] ? entriesOf(value, codecs[name], length) : value,
      ]),
    );
  const { ends, picks, threading, tieup, warp, weft } = draft;
  const yarns = { colors: COLORS, spacings: LENGTHS, thicknesses: LENGTHS };
  return {
    ...unpacked(draft, picks, { liftplan: SHAFTS, treadling: TREADLES }),
    threading: entriesOf(threading, SHAFTS, ends),
    ...(tieup && { tieup: unpackTieup(tieup) }),
    ...(warp && { warp: unpacked(warp, ends, yarns) }),
    ...(weft && { weft: unpacked(weft, picks, yarns) }),
  } as Draft;
}
