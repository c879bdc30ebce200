// Drafts for tests, and a writer that saves them as WIF.
import fc from "fast-check";

export const times = (length, make) => Array.from({ length }, (_, at) => make(at));

/** Numbers from 0 to 1 that are the same on every run. */
function randomFrom(seed) {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

/** A draft with no repeat, in eight colors each way. */
export function randomDraft(ends, picks, shafts, seed = 1) {
  const random = randomFrom(seed);
  const colors = ["#20305c", "#e0d8c0", "#a02c28", "#2f5138", "#d1a53a", "#101010", "#808080", "#7040a0"];
  const yarns = (count) => ({ colors: times(count, () => colors[Math.floor(8 * random())]) });
  return {
    ends,
    picks,
    threading: times(ends, () => [1 + Math.floor(shafts * random())]),
    liftplan: times(picks, (pick) =>
      times(shafts, (at) => at + 1).filter((at) => at === 1 + (pick % shafts) || random() < 0.4),
    ),
    warp: yarns(ends),
    weft: yarns(picks),
  };
}

const subset = (most) => fc.subarray(times(most, (at) => at + 1));
const listOf = (entry, length) => fc.array(entry, { minLength: length, maxLength: length });
const upTo = (max) => fc.integer({ min: 1, max });

/** Small drafts of every kind, whose first end and first pick are in use. */
export const anyDraft = fc.tuple(upTo(14), upTo(14), upTo(9), upTo(6)).chain(([ends, picks, shafts, treadles]) => {
  const used = (entry, length) => listOf(entry, length).map(([, ...rest]) => [[1], ...rest]);
  const length = upTo(50).map((tenths) => tenths / 1e4);
  const yarns = (count) =>
    fc.record({
      colors: listOf(fc.option(fc.stringMatching(/^#[0-9a-f]{6}$/)), count),
      spacing: length,
      spacings: listOf(length, count),
      thickness: length,
      thicknesses: listOf(length, count),
    });
  const shedding = fc.oneof(
    fc.record({ liftplan: used(subset(shafts), picks) }),
    fc.record({
      tieup: used(subset(shafts), treadles).map((ties) => [...ties, [1]]),
      treadling: used(subset(treadles), picks),
    }),
  );
  const rest = fc.record({
    risingShed: fc.boolean(),
    threading: used(subset(shafts), ends),
    warp: yarns(ends),
    weft: yarns(picks),
  });
  return fc
    .tuple(shedding, rest)
    .map(([lists, others]) => JSON.parse(JSON.stringify({ ends, picks, ...lists, ...others })));
});

export function toWif({ ends, picks, risingShed = true, warp = {}, weft = {}, ...lists }) {
  const palette = [...new Set([warp, weft].flatMap(({ colors = [] }) => colors.filter(Boolean)))];
  const section = (name, entries = []) => [`[${name}]`, ...entries.map((entry, at) => `${at + 1}=${entry ?? ""}`)];
  const centimeters = (meters) => (meters ? 100 * meters : "");
  const yarns = (name, count, { colors, spacing, spacings, thickness, thicknesses }) => [
    `[${name}]\nThreads=${count}\nUnits=Centimeters\nSpacing=${centimeters(spacing)}\nThickness=${centimeters(thickness)}`,
    ...section(
      `${name} COLORS`,
      colors?.map((color) => color && palette.indexOf(color) + 1),
    ),
    ...section(`${name} SPACING`, spacings?.map(centimeters)),
    ...section(`${name} THICKNESS`, thicknesses?.map(centimeters)),
  ];
  return [
    `[WIF]\nVersion=1.1\n[WEAVING]\nRising Shed=${risingShed}\n[COLOR PALETTE]\nRange=0,255`,
    ...section(
      "COLOR TABLE",
      palette.map((hex) => hex.match(/\w\w/g).map((byte) => parseInt(byte, 16))),
    ),
    ...yarns("WARP", ends, warp),
    ...yarns("WEFT", picks, weft),
    ...["threading", "tieup", "treadling", "liftplan"].flatMap((list) => section(list.toUpperCase(), lists[list])),
  ].join("\n");
}
