import { element } from "../controls/dom.js";
import type { Figure } from "./figures.js";

/** What the figures in each table mean, by the start of its title. */
const MEANINGS: Readonly<Record<string, string>> = {
  "Frame time":
    "How long a frame takes, where 1 is the same as a material with three tiled maps, and 2 is twice as long. In full the board fills the picture; arm is from 0.5 m, far from 2 m, and floor is a 4 m floor.",
  "Cold start": "How long the first picture takes, mostly to compile, where 1 is the same as with tiled maps.",
  "A preset switch": "How many frames' time it takes to change the species, the fabric or the stock.",
  Counts: "What many materials and meshes add in programs, memory and draw calls. Lower is better.",
};

function cellOf(figure?: Figure): HTMLElement {
  if (!figure) return element("td");
  const { value, target = Infinity } = figure;
  const text = Number.isInteger(value) ? String(value) : value.toFixed(2);
  return element("td", {}, Number(text) > target ? element("mark", {}, `${text} (over)`) : text);
}

function tableOf(title: string, figures: readonly Figure[]): HTMLElement {
  const distinct = (key: "subject" | "column"): string[] => [...new Set(figures.map((figure) => figure[key]))];
  const columns = distinct("column");
  const headings = ["Subject", ...columns, "Target"].map((text) => element("th", { scope: "col" }, text));
  const rows = distinct("subject").map((subject) => {
    const own = figures.filter((figure) => figure.subject === subject);
    const cells = columns.map((column) => cellOf(own.find((figure) => figure.column === column)));
    const target = element("td", {}, String(own[0].target ?? ""));
    return element("tr", {}, element("th", { scope: "row" }, subject), ...cells, target);
  });
  return element("table", {}, element("caption", {}, title), element("tr", {}, ...headings), ...rows);
}

/** One table for each kind of figure. */
export function tablesOf(figures: readonly Figure[]): HTMLElement[] {
  return [...new Set(figures.map(({ table }) => table))].flatMap((title) => [
    tableOf(
      title,
      figures.filter(({ table }) => table === title),
    ),
    element("p", {}, Object.entries(MEANINGS).find(([start]) => title.startsWith(start))?.[1] ?? ""),
  ]);
}
