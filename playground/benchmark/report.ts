import { element } from "../controls/dom.js";
import type { Figure } from "./figures.js";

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
  return [...new Set(figures.map(({ table }) => table))].map((title) =>
    tableOf(
      title,
      figures.filter(({ table }) => table === title),
    ),
  );
}
