import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { CLOTH_PARAMETERS, PAPER_PARAMETERS, WOOD_PARAMETERS } from "babylonjs-natural-materials";
import type { AnySurfacePlugin, Parameter, ParameterTable, SurfaceName } from "babylonjs-natural-materials";
import { say } from "../status.js";
import { element, inWords } from "./dom.js";
import { button, formatValue, parameterField, type SimpleParameter, type Value } from "./fields.js";

export const TABLES: Record<SurfaceName, ParameterTable> = {
  wood: WOOD_PARAMETERS,
  cloth: CLOTH_PARAMETERS,
  paper: PAPER_PARAMETERS,
};

/** The first rows of a table are in view, and the rest are folded away. */
const LEADING_ROWS = 3;

/** Whatever is being tuned. A change may give it another plugin, of the same surface. */
export interface Tunable {
  plugin(): AnySurfacePlugin;
  change(changes: Record<string, Value | undefined>): void;
  /** Tells of changes from elsewhere, such as a dropped draft. */
  readonly onChanged?: AnySurfacePlugin["onChangedObservable"];
}

/** The row that a control shows. Of a structured value it offers only the names, if there are any. */
function controlRow(parameter: Parameter): SimpleParameter | undefined {
  if (parameter.kind !== "data") return parameter;
  return "choices" in parameter ? ({ ...parameter, kind: "choice" } as SimpleParameter) : undefined;
}

/** A control for each parameter of a surface, the preset's first. */
export function tuningControls({ plugin, change, onChanged }: Tunable): HTMLElement[] {
  const table = TABLES[plugin().recipe.surface];
  const rows = Object.entries(table)
    .map(([name, parameter]) => [name, controlRow(parameter)])
    .filter((row): row is [string, SimpleParameter] => row[1] !== undefined);
  const code = element("pre");
  const fields = rows.map(([name, parameter]) =>
    parameterField(name, parameter, (value) => {
      change({ [name]: value });
      refresh();
      say(`${inWords(name)}: ${formatValue(value, parameter)}.`);
    }),
  );

  // A preset changes every value that was not set, so all are read again after any change.
  function refresh(): void {
    rows.forEach(([name], at) => {
      const value: unknown = Reflect.get(plugin(), name);
      fields[at].show(
        value instanceof Color3 ? value.toGammaSpace(true).toHexString().toLowerCase() : (value as Value),
      );
    });
    code.textContent = `applySurface(mesh, ${JSON.stringify({ ...plugin().recipe, version: undefined }, null, 2)});`;
  }

  function reset(): void {
    const [presetKey, ...others] = Object.keys(table);
    change(Object.fromEntries(others.filter((name) => name !== "unitsPerMeter").map((name) => [name, undefined])));
    refresh();
    say(`Back to the ${presetKey}'s own values.`);
  }

  refresh();
  const watching = onChanged?.add(() => (code.isConnected ? refresh() : watching?.remove(true)));
  const elements = fields.map((field) => field.element);
  return [
    ...elements.slice(0, LEADING_ROWS),
    element(
      "details",
      {},
      element("summary", {}, "Fine-tune"),
      ...elements.slice(LEADING_ROWS),
      button("Back to the preset", reset),
    ),
    element("details", {}, element("summary", {}, "The code for this"), code),
  ];
}
