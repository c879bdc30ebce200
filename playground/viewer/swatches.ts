import type { ChoiceParameter, SurfaceName } from "babylonjs-natural-materials";
import { element, inWords } from "../controls/dom.js";
import type { Field } from "../controls/fields.js";
import { TABLES } from "../scenes/subject.js";
import { attempt } from "../status.js";

/** The parameter that chooses a surface's preset. */
export function presetOf(surface: SurfaceName): [string, ChoiceParameter] {
  return Object.entries(TABLES[surface])[0] as [string, ChoiceParameter];
}

/** A surface's presets to choose from, as the pictures that `npm run docs` renders. */
export function swatches(surface: SurfaceName, choose: (preset: string) => unknown): Field {
  const [name, { choices }] = presetOf(surface);
  const radios = choices.map((value) =>
    element("input", { type: "radio", name, value, onchange: () => attempt(() => choose(value)) }),
  );
  const labels = choices.map((value, at) => {
    const picture = element("i");
    picture.style.backgroundImage = `url("${new URL(`../../docs/images/${surface}-${value}.jpg`, import.meta.url)}")`;
    return element("label", {}, radios[at], element("span", {}, picture, inWords(value)));
  });
  return {
    element: element(
      "fieldset",
      {},
      element("legend", {}, inWords(name)),
      element("div", { className: "chips swatches" }, ...labels),
    ),
    show: (preset) => radios.forEach((radio) => (radio.checked = radio.value === preset)),
  };
}
