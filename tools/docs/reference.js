// The reference tables in the docs, from the library's own.
import { readFileSync } from "node:fs";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { format, resolveConfig } from "prettier";
import * as library from "../../dist/index.js";
import { PRESETS, presetsFor } from "./presets.js";

export const PAGES = ["docs/wood.md", "docs/joinery.md", "docs/cloth.md", "docs/paper.md"];

const SECTION = /(<!-- (\w+)_(PARAMETERS|PRESETS) -->)[^]*?(<!-- end -->)/g;
/** More options than this are divided between tables, so that none needs scrolling. */
const MOST_COLUMNS = 8;

const code = (text) => `\`${text}\``;
const tableOf = (head, rows) => [head, head.map(() => "-"), ...rows].map((row) => `| ${row.join(" | ")} |`).join("\n");

/** To so many significant digits, however small it is. */
const digitsOf = (number, most) => number.toLocaleString("en", { maximumSignificantDigits: most, useGrouping: false });

function valueOf(value) {
  if (value === null) return "none";
  if (typeof value === "number") return digitsOf(value, 3);
  if (typeof value[0] === "number") return code(Color3.FromArray(value).toGammaSpace(true).toHexString().toLowerCase());
  return Array.isArray(value) && value.length === 0 ? "none" : code(value);
}

function rangeOf({ kind, min, max, unit, choices, allowed }) {
  if (kind === "choice") return choices.map(code).join(", ");
  if (kind === "data") return choices ? "a [name, a grid or a draft](weaving.md)" : allowed.split(", of ")[0];
  if (kind === "flag") return "`true`, `false`";
  if (kind === "color") return "a color";
  return max >= Number.MAX_SAFE_INTEGER ? "any number" : `${digitsOf(min, 7)} to ${digitsOf(max, 7)} ${unit ?? ""}`;
}

function parametersOf(table) {
  const presets = presetsFor(table);
  const rows = Object.entries(library[`${table}_PARAMETERS`]).map(([name, parameter]) => {
    // `edges` stands for a sheet's four, which its stock sets one by one.
    const setter = presets.find(({ options }) =>
      options.includes(table === "SHEET" && name === "edges" ? "topEdge" : name),
    );
    const usual =
      name === "finishedColor"
        ? "its own"
        : setter
          ? `by ${setter.key}`
          : valueOf(presets[0]?.first[name] ?? parameter.default);
    return [code(name), rangeOf(parameter), usual, parameter.help];
  });
  return tableOf(["Option", "Values", "Default", "Meaning"], rows);
}

function presetsOf(table) {
  const { key, rows, options } = PRESETS[table];
  const count = Math.ceil(options.length / MOST_COLUMNS);
  return Array.from({ length: count }, (_, part) => {
    const names = options.filter((_name, at) => Math.floor((at * count) / options.length) === part);
    const cells = rows.map(([choice, values]) => [code(choice), ...names.map((name) => valueOf(values[name]))]);
    return tableOf([key, ...names].map(code), cells);
  }).join("\n\n");
}

/** A page with its tables up to date. */
export async function withReference(page) {
  const text = readFileSync(page, "utf8").replace(
    SECTION,
    (_, start, table, kind, end) => `${start}\n\n${(kind === "PRESETS" ? presetsOf : parametersOf)(table)}\n\n${end}`,
  );
  return format(text, { ...(await resolveConfig(page)), filepath: page });
}
