import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { WOOD_PARAMETERS } from "babylonjs-natural-materials";
import { element } from "../controls/dom.js";
import { button, choiceField, parameterField, rounded } from "../controls/fields.js";
import type { Facet, Page } from "../state/state.js";
import type { Wardrobe } from "./wardrobe.js";

/** The longest side, in meters, of anything from a button to a long sofa. */
const LIKELY = { least: 0.01, most: 5 };
const UNITS = { meters: 1, inches: 39.37, centimeters: 100, millimeters: 1000 };

const isLikely = (meters: number): boolean => meters >= LIKELY.least && meters <= LIKELY.most;

/** The model's size, and its units. Where that size is absurd, it offers those that would make sense of it. */
export function sizeControls(size: Vector3, wardrobe: Wardrobe, page: Page): Facet {
  const sizeIn = (units: number): string =>
    `${size
      .asArray()
      .map((side) => rounded(side / units))
      .join(" × ")} m`;
  const set = (units: unknown): Promise<void> =>
    page.change(
      { units: Number.isNaN(units) ? undefined : String(units) },
      Number.isNaN(units) ? {} : { says: `It measures ${sizeIn(Number(units))}.` },
    );
  const field = parameterField("unitsPerMeter", WOOD_PARAMETERS.unitsPerMeter, set);
  const longest = Math.max(...size.asArray());
  const offers = Object.entries(UNITS)
    .filter(([, units]) => isLikely(longest / units))
    .map(([name, units]) => button(`It is in ${name}`, () => set(units)));
  const [line, actions] = [element("p", { id: "size" }), element("div", { className: "actions" }, ...offers)];
  return {
    element: element("div", {}, field.element, line, actions),
    show() {
      const { units } = wardrobe;
      actions.hidden = isLikely(longest / units);
      line.textContent = `It measures ${sizeIn(units)}.${actions.hidden ? "" : " If it does not, its surfaces will look wrong."}`;
      field.show(units);
    },
  };
}

export function variantControl(names: readonly string[], page: Page): Facet {
  const options = new Map([["", "Default"], ...names.map((name) => [name, name] as const)]);
  const field = choiceField("variant", "Variant", options, (name) =>
    page.change({ variant: String(name) || undefined }, { says: `Variant: ${options.get(String(name))}.` }),
  );
  return { element: field.element, show: ({ variant = "" }) => field.show(variant) };
}
