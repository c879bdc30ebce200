// What each preset sets, from the library's own tables.
import { CLOTH } from "../../dist/cloth/cloth.js";
import { DRAPES } from "../../dist/cloth/curtain/drapes.js";
import { PAPER } from "../../dist/paper/paper.js";
import { AS_SOLD } from "../../dist/paper/sheet/sheet.js";
import { WOOD } from "../../dist/wood/wood.js";

/** `key` is the option that chooses. Only the options that differ between its choices are listed. */
function presetsOf(key, choices, valuesFor) {
  const rows = choices.map((choice) => [choice, valuesFor(choice)]);
  const [[, first]] = rows;
  // The finished color follows from all the others.
  const differs = (name) =>
    name !== "finishedColor" && rows.some(([, values]) => String(values[name]) !== String(first[name]));
  return { key, rows, options: Object.keys(first).filter(differs), first };
}

function ofSurface({ parameters, preset, presetKey }, key = presetKey) {
  return presetsOf(key, parameters[key].choices, (choice) => {
    const values = preset({ [key]: choice });
    return Object.fromEntries(Object.entries(parameters).map(([name, row]) => [name, values[name] ?? row.default]));
  });
}

function sheetOf(stock) {
  const { bulk, edges } = AS_SOLD[stock];
  const [bottomEdge, rightEdge, topEdge, leftEdge] = edges;
  return { thickness: bulk * PAPER.preset({ stock }).grammage, topEdge, rightEdge, bottomEdge, leftEdge };
}

export const PRESETS = {
  WOOD: ofSurface(WOOD),
  FINISH: ofSurface(WOOD, "finish"),
  PATTERN: ofSurface(WOOD, "boardPattern"),
  CLOTH: ofSurface(CLOTH),
  PAPER: ofSurface(PAPER),
  CURTAIN: presetsOf("fabric", Object.keys(DRAPES), (fabric) => ({ foldWidth: DRAPES[fabric].foldWidth })),
  SHEET: presetsOf("stock", Object.keys(AS_SOLD), sheetOf),
};

/** The presets that have a say in a table of parameters. */
export const presetsFor = (table) =>
  [PRESETS[table] ?? [], table === "WOOD" ? [PRESETS.FINISH, PRESETS.PATTERN] : []].flat();
