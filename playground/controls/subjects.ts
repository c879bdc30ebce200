import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import {
  applySurface,
  CLOTH_PARAMETERS,
  getSurface,
  PAPER_PARAMETERS,
  WOOD_PARAMETERS,
} from "babylonjs-natural-materials";
import type { AnySurfacePlugin, ParameterTable, SurfaceName, SurfaceRecipe } from "babylonjs-natural-materials";
import type { Address } from "../address.js";
import type { Subject } from "../scenes/exhibit.js";
import { say } from "../status.js";
import { element, inWords } from "./dom.js";
import {
  choiceField,
  formatValue,
  parameterField,
  parseValue,
  withWords,
  type SimpleParameter,
  type Value,
} from "./fields.js";

const TABLES: Record<SurfaceName, ParameterTable> = {
  wood: WOOD_PARAMETERS,
  cloth: CLOTH_PARAMETERS,
  paper: PAPER_PARAMETERS,
};
const ORIGINAL = "original";
/** The first rows of a table are in view, and the rest are folded away. */
const LEADING_ROWS = 3;

function pluginOf(subject: Subject): AnySurfacePlugin | null {
  return getSurface(subject.materials[0]);
}

function setSurface(subject: Subject, recipe: object): void {
  if ("surface" in recipe && recipe.surface === ORIGINAL)
    for (const material of subject.materials) getSurface(material)?.dispose();
  else applySurface(subject.materials, recipe as SurfaceRecipe);
}

function change(subject: Subject, changes: Record<string, Value | undefined>): void {
  for (const material of subject.materials) getSurface(material)?.set(changes);
}

/** Gives a subject what the URL says of it. */
export function restoreSubject(subject: Subject, address: Address): void {
  const { surface, ...texts } = Object.fromEntries(address.group(subject.name));
  if (surface && subject.isSwitchable) setSurface(subject, { surface });
  const plugin = pluginOf(subject);
  if (!plugin) return;
  const table = TABLES[plugin.recipe.surface];
  change(
    subject,
    Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, parseValue(text, table[name])])),
  );
}

function parameterControls(subject: Subject, plugin: AnySurfacePlugin, address: Address): HTMLElement[] {
  const rows = Object.entries(TABLES[plugin.recipe.surface]).filter(
    (row): row is [string, SimpleParameter] => row[1].kind !== "data",
  );
  const code = element("pre");
  const fields = rows.map(([name, parameter]) =>
    parameterField(name, parameter, (value) => {
      change(subject, { [name]: value });
      address.set(`${subject.name}.${name}`, String(value));
      refresh();
      say(`${inWords(name)}: ${formatValue(value, parameter)}.`);
    }),
  );

  // A preset changes every value that was not set, so all are read again after any change.
  function refresh(): void {
    rows.forEach(([name], at) => {
      const value: unknown = Reflect.get(plugin, name);
      fields[at].show(
        value instanceof Color3 ? value.toGammaSpace(true).toHexString().toLowerCase() : (value as Value),
      );
    });
    code.textContent = `applySurface(mesh, ${JSON.stringify({ ...plugin.recipe, version: undefined }, null, 2)});`;
  }

  function reset(): void {
    const [[presetKey], ...others] = rows;
    change(subject, Object.fromEntries(others.map(([name]) => [name, undefined])));
    for (const [name] of others) address.set(`${subject.name}.${name}`, null);
    refresh();
    say(`Back to the ${presetKey}'s own values.`);
  }

  refresh();
  const elements = fields.map((field) => field.element);
  const resetButton = element("button", { type: "button", onclick: reset }, "Back to the preset");
  return [
    ...elements.slice(0, LEADING_ROWS),
    element("details", {}, element("summary", {}, "Fine-tune"), ...elements.slice(LEADING_ROWS), resetButton),
    element("details", {}, element("summary", {}, "The code for this"), code),
  ];
}

function surfaceControls(subject: Subject, address: Address): HTMLElement[] {
  const parameters = element("div");
  const showParameters = (): void => {
    const plugin = pluginOf(subject);
    parameters.replaceChildren(...(plugin ? parameterControls(subject, plugin, address) : []));
  };
  showParameters();
  if (!subject.isSwitchable) return [parameters];

  const chooser = choiceField("surface", "Surface", withWords([ORIGINAL, ...Object.keys(TABLES)]), (surface) => {
    setSurface(subject, { surface });
    for (const [name] of address.group(subject.name)) address.set(`${subject.name}.${name}`, null);
    address.set(`${subject.name}.surface`, String(surface));
    showParameters();
    say(`${subject.label}: ${surface}.`);
  });
  chooser.show(pluginOf(subject)?.recipe.surface ?? ORIGINAL);
  return [chooser.element, parameters];
}

/** A choice among the subjects, and the controls of the chosen one. */
export function subjectControls(subjects: readonly Subject[], address: Address): HTMLElement[] {
  const controls = element("div");
  const chooser = choiceField(
    "subject",
    "Material",
    new Map(subjects.map(({ name, label }) => [name, label])),
    (name) => {
      address.set("subject", String(name));
      choose();
    },
  );
  function choose(): void {
    const subject = subjects.find(({ name }) => name === address.get("subject")) ?? subjects[0];
    chooser.show(subject.name);
    controls.replaceChildren(...surfaceControls(subject, address));
  }
  choose();
  return subjects.length > 1 ? [chooser.element, controls] : [controls];
}
