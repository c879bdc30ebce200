// The parameter reference in the docs, from the library's own tables.
import { readFileSync } from "node:fs";
import { format, resolveConfig } from "prettier";
import * as library from "../../dist/index.js";

export const PAGES = ["docs/wood.md", "docs/cloth.md", "docs/paper.md"];

const SECTION = /(<!-- (\w+_PARAMETERS) -->)[^]*?(<!-- end -->)/g;

function valuesOf({ kind, min, max, unit, choices, allowed }) {
  if (kind === "choice") return choices.map((choice) => `\`${choice}\``).join(", ");
  if (kind === "data") return choices ? "a [name, a grid or a draft](weaving.md)" : allowed.split(", of ")[0];
  if (kind === "number")
    return max >= Number.MAX_SAFE_INTEGER ? "any number" : `${+min.toFixed(5)} to ${+max.toFixed(2)} ${unit ?? ""}`;
  return kind === "flag" ? "`true`, `false`" : "a color";
}

function tableOf(parameters) {
  const rows = Object.entries(parameters).map(([name, parameter]) => {
    return `| \`${name}\` | ${valuesOf(parameter)} | ${parameter.help} |`;
  });
  return ["| Option | Values | Meaning |", "|-|-|-|", ...rows].join("\n");
}

/** A page with its tables up to date. */
export async function withReference(page) {
  const text = readFileSync(page, "utf8").replace(
    SECTION,
    (_, start, table, end) => `${start}\n\n${tableOf(library[table])}\n\n${end}`,
  );
  return format(text, { ...(await resolveConfig(page)), filepath: page });
}
