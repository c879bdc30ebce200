import { refuse } from "../../src/basics/errors.js";
import type { Setting, View } from "../scenes/exhibit.js";
import { parseValue } from "../scenes/subject.js";
import type { Orbit } from "../stage/orbit.js";
import type { Facet, Page } from "../state/state.js";
import { inWords } from "./dom.js";
import { changeOf, choiceField, parameterField, withWords, type Value } from "./fields.js";

/** Gives its place among the choices. */
export function checkChoice(key: string, value: string, choices: readonly string[]): number {
  return choices.includes(value) ? choices.indexOf(value) : refuse(key, value, `one of ${choices.join(", ")}`);
}

export function valueOfSetting(key: string, text: string | undefined, parameter: Setting["parameter"]): Value {
  if (text === undefined) return parameter.default;
  if (parameter.kind === "choice") return parameter.choices[checkChoice(key, text, parameter.choices)];
  const [value, { min, max }] = [parseValue(text, parameter), parameter];
  const isAllowed = typeof value === "number" && value >= min && value <= max;
  return isAllowed ? value : refuse(key, value, `a number from ${min} to ${max}`);
}

export function settingControl(name: string, { parameter, apply }: Setting, page: Page): Facet {
  const field = parameterField(name, parameter, (value) =>
    page.change({ [name]: String(value) }, changeOf(name, value, parameter)),
  );
  let shown: Value | undefined;
  return {
    element: field.element,
    owns: (key) => key === name,
    show(state) {
      const value = valueOfSetting(name, state[name], parameter);
      if (value !== shown) apply(value as never);
      field.show((shown = value));
    },
  };
}

/** No view is marked once the visitor has moved the camera, so that any can be chosen again. */
export function viewControl(views: Readonly<Record<string, View>>, orbit: Orbit, page: Page): Facet {
  const names = Object.keys(views);
  let shown: string | undefined;
  let isAway = false;
  const field = choiceField("view", "View", withWords(names), (name) => {
    shown = undefined;
    return page.change({ view: String(name) }, { says: `View: ${inWords(String(name)).toLowerCase()}.` });
  });
  orbit.onLeft = () => {
    isAway = true;
    field.show("");
  };
  return {
    element: field.element,
    owns: (key) => key === "view",
    show({ view = names[0] }) {
      checkChoice("view", view, names);
      if (view !== shown) {
        [shown, isAway] = [view, false];
        orbit.goTo(views[view]);
      }
      field.show(isAway ? "" : view);
    },
  };
}
