import type { Address } from "../address.js";
import type { Exhibit, Layers, Setting } from "../scenes/exhibit.js";
import { say } from "../status.js";
import { element, inWords } from "./dom.js";
import { formatValue, labelled, parameterField, parseValue, type Value } from "./fields.js";

function startingValue(name: string, { parameter }: Setting, address: Address): Value {
  const value = parseValue(address.get(name) ?? "", parameter);
  const isAllowed =
    parameter.kind === "number"
      ? typeof value === "number" && value >= parameter.min && value <= parameter.max
      : parameter.choices.includes(String(value));
  return isAllowed ? value : parameter.default;
}

/** Applies a scene's own settings from the URL, and makes their controls. */
export function settingControls(settings: Readonly<Record<string, Setting>>, address: Address): HTMLElement[] {
  return Object.entries(settings).map(([name, setting]) => {
    const apply = (value: Value): void => {
      setting.apply(value as never);
      field.show(value);
    };
    const field = parameterField(name, setting.parameter, (value) => {
      apply(value);
      address.set(name, String(value));
      say(`${inWords(name)}: ${formatValue(value, setting.parameter)}.`);
    });
    apply(startingValue(name, setting, address));
    return field.element;
  });
}

/** Hides the layers that the URL names, and makes a checkbox for each. */
export function layerControls(layers: Layers, address: Address): HTMLElement {
  const hidden = new Set(address.get("hide")?.split(","));
  const chips = Object.entries(layers).map(([layer, show]) => {
    if (hidden.has(layer)) show(false);
    const box = element("input", { type: "checkbox", name: "layer", value: layer, checked: !hidden.has(layer) });
    box.onchange = () => {
      show(box.checked);
      if (box.checked) hidden.delete(layer);
      else hidden.add(layer);
      address.set("hide", [...hidden].join() || null);
      say(`${inWords(layer)}: ${box.checked ? "shown" : "hidden"}.`);
    };
    return element("label", {}, box, element("span", {}, inWords(layer)));
  });
  return element("fieldset", {}, element("legend", {}, "Layers"), element("div", { className: "chips" }, ...chips));
}

const LONGEST_TEXT = 80;

export function textControl({ initial, write }: NonNullable<Exhibit["text"]>, address: Address): HTMLElement {
  const value = (address.get("text") ?? initial).slice(0, LONGEST_TEXT);
  const input = element("input", { type: "text", name: "text", maxLength: LONGEST_TEXT, value });
  input.oninput = () => {
    write(input.value);
    address.set("text", input.value);
  };
  write(value);
  return labelled("Your words", input);
}

export function fileControl(label: string, accept: string, open: (files: File[]) => void): HTMLElement {
  const input = element("input", { type: "file", multiple: true, accept });
  input.onchange = () => {
    open([...(input.files ?? [])]);
    // Or choosing the same file again, after mending it, would do nothing.
    input.value = "";
  };
  return labelled(label, input);
}
