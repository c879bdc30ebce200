// What is round every scene: the menu, and the panel that its controls go in.
import { whatItTakes } from "../files/sorting.js";
import type { SceneModule } from "../scenes/exhibit.js";
import { SCENES } from "../scenes/index.js";
import type { Showing } from "../showing.js";
import { byId, element } from "./dom.js";
import { labelled } from "./fields.js";

/** A button that drops some links down. */
function menuOf(title: string, links: readonly HTMLElement[]): HTMLElement[] {
  const menu: HTMLElement = element("div", { popover: "auto", onclick: () => menu.hidePopover() }, ...links);
  const button = element("button", { type: "button", popoverTargetElement: menu }, title);
  button.onclick = () => {
    const { left, bottom } = button.getBoundingClientRect();
    Object.assign(menu.style, { left: `min(${left}px, 100vw - 11rem)`, top: `${bottom}px` });
  };
  return [button, menu];
}

export function addMenu(visit: (module: SceneModule) => void): void {
  const linkTo = (module: SceneModule): HTMLElement => {
    const link = element("a", { href: `?scene=${module.id}` }, module.title);
    link.onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      visit(module);
    };
    return link;
  };
  const entries = SCENES.flatMap((module) => {
    const grouped = SCENES.filter(({ group }) => group === module.group);
    if (!module.group) return linkTo(module);
    return module === grouped[0] ? menuOf(module.group, grouped.map(linkTo)) : [];
  });
  byId("scenes").append(...entries, element("a", { href: "benchmark.html" }, "Benchmark"));
}

function fileControls(module: SceneModule, open: (files: File[]) => void): HTMLElement[] {
  if (!module.opens) return [];
  const input = element("input", {
    type: "file",
    multiple: true,
    accept: module.opens.map(({ accept }) => accept).join(),
  });
  input.onchange = () => {
    open([...(input.files ?? [])]);
    // Or choosing the same file again, after mending it, would do nothing.
    input.value = "";
  };
  return [labelled("Open, or drop", input), element("p", { className: "aside" }, whatItTakes(module))];
}

/** `above` and `below` are the page's own controls. The keyboard keeps its place on those. */
export function showPanel(
  { module, controls }: Showing,
  above: HTMLElement,
  below: HTMLElement,
  open: (files: File[]) => void,
): void {
  const focused = document.activeElement as HTMLElement | null;
  document.title = `${module.title} · Natural Materials for Babylon.js`;
  for (const link of byId("scenes").querySelectorAll("a"))
    link.ariaCurrent = link.search === `?scene=${module.id}` ? "page" : null;
  byId("panel").replaceChildren(
    element("h2", {}, module.title),
    element("p", {}, module.introduction),
    above,
    ...fileControls(module, open),
    ...controls,
    below,
  );
  if (above.contains(focused) || below.contains(focused)) focused?.focus();
}
