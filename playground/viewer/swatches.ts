import type { ChoiceParameter, SurfaceName } from "babylonjs-natural-materials";
import { element, inWords } from "../controls/dom.js";
import { TABLES } from "../controls/tuning.js";
import { attempt } from "../status.js";

/** The parameter that chooses a surface's preset. */
export function presetOf(surface: SurfaceName): [string, ChoiceParameter] {
  return Object.entries(TABLES[surface])[0] as [string, ChoiceParameter];
}

/** A surface's presets to choose from, as the pictures that `npm run docs` renders. */
export function swatches(surface: SurfaceName, current: string, choose: (preset: string) => void): HTMLElement {
  const [name, { choices }] = presetOf(surface);
  const labels = choices.map((value) => {
    const radio = element("input", { type: "radio", name, value, checked: value === current });
    radio.onchange = () => attempt(() => choose(value));
    const picture = element("i");
    picture.style.backgroundImage = `url("${new URL(`../../docs/images/${surface}-${value}.jpg`, import.meta.url)}")`;
    return element("label", {}, radio, element("span", {}, picture, inWords(value)));
  });
  return element(
    "fieldset",
    {},
    element("legend", {}, inWords(name)),
    element("div", { className: "chips swatches" }, ...labels),
  );
}
