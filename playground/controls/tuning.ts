import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { AnySurfacePlugin, Parameter, SurfaceName } from "babylonjs-natural-materials";
import { TABLES, type Options } from "../scenes/subject.js";
import type { ChangeOptions } from "../state/state.js";
import { element, inWords } from "./dom.js";
import { button, changeOf, parameterField, type Field, type SimpleParameter, type Value } from "./fields.js";
import { idleOptionsOf, withoutOverrides, type Ground } from "./relevance.js";
import { swatches } from "./swatches.js";

/** The first rows of a table are in view, and the rest are folded away. */
const LEADING_ROWS = 3;

/** Whatever is being tuned. */
export interface Tunable {
  readonly surface: SurfaceName;
  readonly ground: Ground;
  /** More options to have in view. */
  readonly leading?: readonly string[];
  /** What its swatches are drawn beside. */
  readonly scene: Scene;
  change(options: Options, how: ChangeOptions): unknown;
  reset(how: ChangeOptions): unknown;
}

/** The row that a control shows. Of a structured value it offers only the names, if there are any. */
function controlRow(parameter: Parameter): SimpleParameter | undefined {
  if (parameter.kind !== "data") return parameter;
  return "choices" in parameter ? ({ ...parameter, kind: "choice" } as SimpleParameter) : undefined;
}

/** A control for each parameter of a surface, the preset's first. */
export class Tuning {
  readonly element: HTMLElement;
  private readonly fields = new Map<string, Field>();
  private readonly code = element("pre", { tabIndex: 0, role: "group", ariaLabel: "The code for this" });

  constructor(private readonly tunable: Tunable) {
    const { surface, leading = [], change, reset } = tunable;
    const rows = Object.entries(TABLES[surface]);
    const [inView, folded]: HTMLElement[][] = [[], []];
    rows.forEach(([name, row], at) => {
      const parameter = controlRow(row);
      if (!parameter) return;
      const set = (value: Value): unknown =>
        change(withoutOverrides(surface, name, value), changeOf(name, value, parameter));
      const field = at === 0 ? swatches(surface, tunable.scene, set) : parameterField(name, parameter, set);
      this.fields.set(name, field);
      (at < LEADING_ROWS || leading.includes(name) ? inView : folded).push(field.element);
    });
    const says = `Back to the ${inWords(rows[0][0]).toLowerCase()}'s own values.`;
    const back = button("Back to the preset", () => reset({ says }));
    this.element = element(
      "div",
      {},
      ...inView,
      this.code,
      element("details", {}, element("summary", {}, "Fine-tune"), ...folded, back),
    );
  }

  /** A preset changes every value that was not set, so all are read again. */
  show(plugin: AnySurfacePlugin): void {
    const idle = idleOptionsOf(plugin, this.tunable.surface, this.tunable.ground);
    for (const [name, field] of this.fields) {
      const value: unknown = Reflect.get(plugin, name);
      field.show(value instanceof Color3 ? value.toGammaSpace(true).toHexString().toLowerCase() : (value as Value));
      field.element.hidden = idle.has(name);
    }
    this.code.textContent = `applySurface(mesh, ${JSON.stringify({ ...plugin.recipe, version: undefined }, null, 1).replace(/\n */g, " ")});`;
  }
}
