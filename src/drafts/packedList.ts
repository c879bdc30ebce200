// A list as short text. It holds one repeat of the list's words, with spaces between; `word*3` is a run of three, and
// `@2` is the word that was the third to come.
import { runsOf, shortestPeriod } from "./repeats.js";

export function packList(words: readonly string[]): string {
  const known = new Map<string, string>();
  const runs = runsOf(words.slice(0, shortestPeriod(words))).map(([word, count]) => {
    const short = known.get(word) ?? word;
    const mark = `@${known.size}`;
    if (!known.has(word)) known.set(word, mark.length < word.length ? mark : word);
    return count > 1 ? `${short}*${count}` : short;
  });
  return runs.join(" ");
}

/** The words, repeated up to `length` if that is given; or undefined if the text is faulty or has more than `most`. */
export function unpackList(text: string, most: number, length?: number): string[] | undefined {
  const known: string[] = [];
  const isKnown = new Set<string>();
  const words: string[] = [];
  for (const run of text.split(" ", most + 1)) {
    const [, mark, written, times = 1] = /^(?:@(\d+)|([^*@]+))(?:\*([1-9]\d*))?$/.exec(run) ?? [];
    const word: string | undefined = written ?? known[Number(mark)];
    if (word === undefined || words.length + Number(times) > most) return undefined;
    if (!isKnown.has(word)) known.push(word);
    isKnown.add(word);
    for (let count = Number(times); count > 0; count--) words.push(word);
  }
  return length === undefined ? words : Array.from({ length }, (_, at) => words[at % words.length]);
}
