import type { Address } from "../address.js";
import type { Setting } from "../scenes/exhibit.js";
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

export function fileControl(label: string, accept: string, open: (files: File[]) => void): HTMLElement {
  const input = element("input", { type: "file", multiple: true, accept });
  input.onchange = () => open([...(input.files ?? [])]);
  return labelled(label, input);
}
