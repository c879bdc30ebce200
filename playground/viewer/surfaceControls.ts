import type { Scene } from "@babylonjs/core/scene.js";
import type { SurfaceName } from "babylonjs-natural-materials";
import { element } from "../controls/dom.js";
import { choiceField, toggle, withWords } from "../controls/fields.js";
import { presetOf } from "../controls/swatches.js";
import { Tuning } from "../controls/tuning.js";
import { TABLES } from "../scenes/subject.js";
import type { Facet, Page } from "../state/state.js";
import { labelOf } from "./choosing.js";
import { ORIGINAL } from "./recipeFile.js";
import type { Wardrobe } from "./wardrobe.js";

/** These are the model's and its picture's, and no part of a preset's look. */
const BEYOND_PRESETS = /^(unitsPerMeter|artwork.+|print.+|offset[XY])$/;

function tuningFor(surface: SurfaceName, wardrobe: Wardrobe, scene: Scene, page: Page): Tuning {
  const [presetKey] = presetOf(surface);
  const others = Object.keys(TABLES[surface]).filter((name) => name !== presetKey && !BEYOND_PRESETS.test(name));
  return new Tuning({
    surface,
    ground: "model",
    leading: ["printSize", "printRepeats", "artworkWidth", "artworkAngle"],
    scene,
    change: (options, how) => page.change(() => wardrobe.tuning(surface, options), how),
    reset: (how) =>
      page.change(() => wardrobe.tuning(surface, Object.fromEntries(others.map((name) => [name, undefined]))), how),
  });
}

/** The surface of whatever is chosen. `between` goes under the choice of one. */
export function surfaceControls(wardrobe: Wardrobe, scene: Scene, page: Page, between: HTMLElement): Facet {
  const compare = toggle("compare", "on", "Show the original", (isOn) =>
    page.change({ compare: isOn ? "on" : undefined }),
  );
  const chooser = choiceField("surface", "Surface", withWords([ORIGINAL, ...Object.keys(TABLES)]), (surface) =>
    page.change(() => (surface === ORIGINAL ? wardrobe.dressing(null) : wardrobe.tuning(surface as SurfaceName, {})), {
      says: `${labelOf(wardrobe.target)}: ${surface}.`,
    }),
  );
  const holder = element("div");
  let shown: { surface: SurfaceName; tuning: Tuning } | undefined;
  return {
    element: element(
      "div",
      {},
      chooser.element,
      element("div", { className: "chips" }, compare.element),
      between,
      holder,
    ),
    show(state) {
      const plugin = wardrobe.product.pluginAt(wardrobe.target);
      const surface = wardrobe.recipe?.surface;
      compare.show(state.compare !== undefined);
      chooser.show(surface ?? ORIGINAL);
      if (surface !== shown?.surface) {
        shown = surface && { surface, tuning: tuningFor(surface, wardrobe, scene, page) };
        holder.replaceChildren(shown?.tuning.element ?? "");
      }
      if (plugin) shown?.tuning.show(plugin);
    },
  };
}
