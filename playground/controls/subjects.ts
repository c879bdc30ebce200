import type { Scene } from "@babylonjs/core/scene.js";
import { HIDE, hiddenIn, showingLayer, type Subject } from "../scenes/subject.js";
import type { Facet, Page } from "../state/state.js";
import { element, inWords } from "./dom.js";
import { choiceField, toggle } from "./fields.js";
import { checkChoice } from "./settings.js";
import { Tuning } from "./tuning.js";

function tuningOf(subject: Subject, scene: Scene, page: Page): Tuning {
  return new Tuning({
    surface: subject.plugin.recipe.surface,
    ground: subject.isOnObject ? "object" : "mesh",
    scene,
    leading: subject.leading,
    change: (options, how) => page.change((state) => subject.changesFor(options, state), how),
    reset: (how) => page.change((state) => subject.changesToPreset(state), how),
  });
}

/** A choice among the subjects, and the controls of the chosen one. */
export function subjectControls(subjects: readonly Subject[], scene: Scene, page: Page): Facet {
  const labels = new Map(subjects.map(({ name, label }) => [name, label]));
  const chooser = choiceField("subject", "Material", labels, (name) => page.change({ subject: String(name) }));
  const holder = element("div");
  let shown: { subject: Subject; tuning: Tuning } | undefined;
  return {
    element: element("section", {}, ...(subjects.length > 1 ? [chooser.element] : []), holder),
    owns: (key) => key === "subject",
    show({ subject: name = subjects[0].name }) {
      const subject = subjects[checkChoice("subject", name, [...labels.keys()])];
      if (shown?.subject !== subject) {
        shown = { subject, tuning: tuningOf(subject, scene, page) };
        holder.replaceChildren(shown.tuning.element);
      }
      chooser.show(name);
      shown.tuning.show(subject.plugin);
    },
  };
}

/** A checkbox for each layer. */
export function layerControls(layers: readonly string[], page: Page): Facet {
  const toggles = layers.map((layer) =>
    toggle("layer", layer, inWords(layer), (isShown) =>
      page.change((state) => showingLayer(layer, isShown, state), {
        says: `${inWords(layer)}: ${isShown ? "shown" : "hidden"}.`,
      }),
    ),
  );
  const chips = element("div", { className: "chips" }, ...toggles.map((each) => each.element));
  return {
    element: element("section", {}, element("fieldset", {}, element("legend", {}, "Layers"), chips)),
    owns: (key) => key === HIDE,
    show(state) {
      const hidden = hiddenIn(state).map((layer) => checkChoice(HIDE, layer, layers));
      toggles.forEach((each, at) => each.show(!hidden.includes(at)));
    },
  };
}
