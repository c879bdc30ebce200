import type { NumberParameter, Parameter } from "babylonjs-natural-materials";
import type { ChangeOptions } from "../state/state.js";
import { attempt } from "../status.js";
import { element, inWords } from "./dom.js";

/** A control's value: a number, a choice, a flag, or a "#rrggbb" color. */
export type Value = number | string | boolean;

export interface Field {
  readonly element: HTMLElement;
  show(value: Value): void;
}

/** A row that one control can show. */
export type SimpleParameter = Exclude<Parameter, { kind: "data" }>;

type Change = (value: Value) => unknown;

const MOST_CHIPS = 6;
const SLIDER_STEPS = 200;
/** A range wider than this is typed, not slid. */
const WIDEST_SLIDER = 1e4;

const YES_OR_NO = new Map(Object.entries({ true: "Yes", false: "No" }));

let fieldCount = 0;

/** To the three digits that a control shows. */
export const rounded = (value: number): number => Number(value.toPrecision(3));

/** A form element with its label. */
export function labelled(label: string, control: HTMLElement, ...between: Node[]): HTMLElement {
  control.id = `field-${fieldCount++}`;
  return element("div", { className: "field" }, element("label", { htmlFor: control.id }, label), ...between, control);
}

/** A button that shows its action's error in the status line. */
export function button(text: string, action: () => unknown): HTMLButtonElement {
  return element("button", { type: "button", name: text, onclick: () => attempt(action) }, text);
}

/** A chip for each option, which is a value and what its chip holds. */
export function radioField(
  name: string,
  label: string,
  options: readonly (readonly [string, ...(Node | string)[]])[],
  change: (value: string) => unknown,
): Field & { readonly chips: HTMLElement } {
  const radios = options.map(([value]) =>
    element("input", { type: "radio", name, value, onchange: () => attempt(() => change(value)) }),
  );
  const labels = options.map(([, ...content], at) => element("label", {}, radios[at], element("span", {}, ...content)));
  const chips = element("div", { className: "chips" }, ...labels);
  return {
    element: element("fieldset", {}, element("legend", {}, label), chips),
    chips,
    show: (value) => radios.forEach((radio) => (radio.checked = radio.value === String(value))),
  };
}

/** Radio buttons for a few options, and a menu for many. `options` maps each value to its label. */
export function choiceField(name: string, label: string, options: ReadonlyMap<string, string>, change: Change): Field {
  if (options.size > MOST_CHIPS) {
    const select = element("select", { name }, ...[...options].map(([value, text]) => new Option(text, value)));
    select.onchange = () => attempt(() => change(select.value));
    return { element: labelled(label, select), show: (value) => (select.value = String(value)) };
  }
  return radioField(name, label, [...options], change);
}

export function withWords(values: readonly string[]): Map<string, string> {
  return new Map(values.map((value) => [value, inWords(value)]));
}

function inputField(name: string, properties: Partial<HTMLInputElement>, change: Change): Field {
  const input = element("input", { name, ...properties });
  const read = (): Value => (input.type === "number" ? input.valueAsNumber : input.value);
  input.addEventListener(input.type === "number" ? "change" : "input", () => attempt(() => change(read())));
  return { element: labelled(inWords(name), input), show: (value) => (input.value = String(value)) };
}

function formatValue(value: Value, parameter: Parameter): string {
  if (typeof value !== "number" || parameter.kind !== "number") return inWords(String(value)).toLowerCase();
  if (parameter.unit === "m") return `${rounded(1000 * value)} mm`;
  if (parameter.unit === "rad") return `${Math.round((180 * value) / Math.PI)}°`;
  return parameter.unit ? `${rounded(value)} ${parameter.unit}` : String(value);
}

function sliderField(name: string, parameter: NumberParameter, change: Change): Field {
  const { min, max } = parameter;
  // Sizes that span decades get a logarithmic slider.
  const [warp, unwarp] = min > 0 && max / min > 20 ? [Math.log, Math.exp] : [Number, Number];
  const span = warp(max) - warp(min);
  const input = element("input", { type: "range", name, min: "0", max: String(SLIDER_STEPS) });
  const readout = element("span", { ariaHidden: "true" });
  input.oninput = () => {
    const value = rounded(unwarp(warp(min) + (span * input.valueAsNumber) / SLIDER_STEPS));
    return attempt(() => change(Math.min(Math.max(value, min), max)));
  };
  return {
    element: labelled(inWords(name), input, readout),
    show(value) {
      input.valueAsNumber = (SLIDER_STEPS * (warp(Number(value)) - warp(min))) / span;
      input.ariaValueText = readout.textContent = formatValue(value, parameter);
    },
  };
}

function fieldOfKind(name: string, parameter: SimpleParameter, change: Change): Field {
  if (parameter.kind === "choice") return choiceField(name, inWords(name), withWords(parameter.choices), change);
  if (parameter.kind === "color") return inputField(name, { type: "color" }, change);
  if (parameter.kind === "flag")
    return choiceField(name, inWords(name), YES_OR_NO, (value) => change(value === "true"));
  const { min, max } = parameter;
  if (max - min <= WIDEST_SLIDER) return sliderField(name, parameter, change);
  return inputField(name, { type: "number", min: String(min), max: String(max), step: "any" }, change);
}

/** The control for one row of a parameter table. */
export function parameterField(name: string, parameter: SimpleParameter, change: Change): Field {
  const field = fieldOfKind(name, parameter, change);
  field.element.title = parameter.help;
  return field;
}

/** How a control's change is announced and undone. */
export function changeOf(name: string, value: Value, parameter: SimpleParameter): ChangeOptions {
  const isDragged = parameter.kind === "number" || parameter.kind === "color";
  return { says: `${inWords(name)}: ${formatValue(value, parameter)}.`, ...(isDragged && { gesture: name }) };
}

/** A chip that is on or off. */
export function toggle(name: string, value: string, label: string, change: (isOn: boolean) => unknown): Field {
  const box = element("input", { type: "checkbox", name, value });
  box.onchange = () => attempt(() => change(box.checked));
  return { element: element("label", {}, box, element("span", {}, label)), show: (isOn) => (box.checked = !!isOn) };
}
