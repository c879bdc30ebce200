import { getSurface, type AnySurfacePlugin, type Parameter } from "babylonjs-natural-materials";
import type { Address } from "../address.js";
import type { Subject } from "../scenes/exhibit.js";
import { element } from "./dom.js";
import { choiceField, parseValue } from "./fields.js";
import { TABLES, tuningControls } from "./tuning.js";

function pluginOf(subject: Subject): AnySurfacePlugin {
  return getSurface(subject.materials[0]) as AnySurfacePlugin;
}

function change(subject: Subject, changes: Record<string, unknown>): void {
  for (const material of subject.materials) getSurface(material)?.set(changes);
}

/** A structured value is in the URL as JSON, unless it is a name. */
function fromAddress(text: string, parameter: Parameter | undefined): unknown {
  return parameter?.kind === "data" && /^[[{]/.test(text) ? JSON.parse(text) : parseValue(text, parameter);
}

/** Gives a subject what the URL says of it. */
export function restoreSubject(subject: Subject, address: Address): void {
  const table = TABLES[pluginOf(subject).recipe.surface];
  change(
    subject,
    Object.fromEntries(address.group(subject.name).map(([name, text]) => [name, fromAddress(text, table[name])])),
  );
}

function surfaceControls(subject: Subject, address: Address): HTMLElement[] {
  return tuningControls({
    plugin: () => pluginOf(subject),
    onChanged: pluginOf(subject).onChangedObservable,
    change(changes) {
      change(subject, changes);
      for (const [name, value] of Object.entries(changes))
        address.set(`${subject.name}.${name}`, value === undefined ? null : String(value));
    },
  });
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
