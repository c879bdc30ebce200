// The INI layer of a WIF file: sections, keys and values, with errors that name the line.
import { describe, refuseBecause } from "../basics/errors.js";
import { DRAFT_LIMITS } from "./draft.js";

/** The value of one `key=value` line. */
export class Entry {
  constructor(
    private readonly section: string,
    private readonly key: string,
    /** All that follows the `=`. */
    readonly text: string,
    private readonly line: number,
  ) {}

  /** Without a comment. */
  get value(): string {
    return this.text.split(";", 1)[0].trim();
  }

  reject(rule: string): never {
    return refuseBecause(`WIF line ${this.line}: in [${this.section}], ${this.key}`, this.value, rule);
  }

  /** A list of numbers, of at most `longest`. */
  numbers(longest: number, rule: string): number[] {
    const words = this.value.split(/[\s,]+/, longest + 3).filter(Boolean);
    const numbers = words.map(Number);
    return words.length <= longest && numbers.every(Number.isFinite) ? numbers : this.reject(rule);
  }

  count(most: number): number {
    const count = Number(this.value);
    if (!Number.isInteger(count) || count < 0) this.reject("it must be a whole number");
    return count <= most ? count : this.reject(`the limit is ${most}`);
  }

  /** A length. Some programs write it with their locale's decimal comma. */
  length(): number {
    const length = Number(this.value.replace(",", "."));
    return length >= 0 && Number.isFinite(length) ? length : this.reject("it must be a number, 0 or more");
  }

  flag(): boolean {
    if (/^(t(rue)?|y(es)?|on|-?1)$/i.test(this.value)) return true;
    return /^(f(alse)?|no?|off|0)$/i.test(this.value) ? false : this.reject("it must be true or false");
  }
}

/** Entries by their number, or by their name in the form of `plainName`. Those with no value are left out. */
export type Section = ReadonlyMap<string | number, Entry>;

/** Programs and people differ in case, spacing and spelling: "Tie-up", "LIFT PLAN", "Colour". */
function plainName(name: string): string {
  return name
    .toLowerCase()
    .replace(/[\s_-]+/g, "")
    .replace("colour", "color");
}

const { threads, shafts, treadles } = DRAFT_LIMITS;
/** The counts that are checked as soon as they are met. */
const COUNTS = new Map<string, number>(Object.entries({ threads, shafts, treadles }));

/**
 * The wanted sections of a file, by the names that `wanted` gives them. Text outside them, comments, and lines with no
 * `=` are passed over. A section that comes twice is one, and of two entries with one key the last counts.
 */
export function readSections<Name extends string>(text: string, wanted: readonly Name[]): Map<Name, Section> {
  const names = new Map(wanted.map((name) => [plainName(name), name]));
  const sections = new Map<Name, Map<string | number, Entry>>();
  let name: Name | undefined;
  let line = 0;
  // Old programs end a file with Control-Z, or pad it with zeros.
  // eslint-disable-next-line no-control-regex
  for (const [, whole] of text.matchAll(/([^\r\n\0\x1a]*)(?:\r{0,2}\n|\r|[\0\x1a]+|$)/g)) {
    line++;
    const content = whole.trim();
    if (content.startsWith("[")) {
      name = names.get(plainName(content.slice(1).split("]", 1)[0]));
      if (name && !sections.has(name)) sections.set(name, new Map());
      continue;
    }
    const equals = content.indexOf("=");
    if (!name || equals < 1 || /^[;#]/.test(content)) continue;
    const key = content.slice(0, equals).trim();
    const entry = new Entry(name, describe(key).slice(1, -1), content.slice(equals + 1).trim(), line);
    if (entry.value === "") continue;
    const isNumbered = /^[-+]?\d/.test(key);
    if (isNumbered && !/^\+?\d+$/.test(key)) entry.reject("its key must be one whole number, 0 or more");
    const plain = isNumbered ? Number(key) : plainName(key);
    const most = COUNTS.get(String(plain));
    if (most && /^(WEAVING|WARP|WEFT)$/.test(name)) entry.count(most);
    sections.get(name)?.set(plain, entry);
  }
  return sections;
}
