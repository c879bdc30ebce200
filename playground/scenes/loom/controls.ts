import { CLOTH_PARAMETERS, formatWif, type ClothPlugin } from "babylonjs-natural-materials";
import { element, inWords } from "../../controls/dom.js";
import { button, choiceField, labelled, withWords } from "../../controls/fields.js";
import { OWN_COLORS } from "../../files/draft.js";
import { save } from "../../files/save.js";
import { areSame, withChanges, type ChangeOptions, type Changes, type Facet, type Page } from "../../state/state.js";
import type { State } from "../../state/state.js";
import type { Options, Subject } from "../subject.js";
import { DraftPaper } from "./draftPaper.js";
import { EXAMPLES } from "./examples.js";
import "./loom.css";
import { settControls, withSett } from "./sett.js";
import { SETS, workingDraftOf, type WorkingDraft } from "./workingDraft.js";
import { YarnBasket } from "./yarnBasket.js";

const LEGEND =
  "The threading is below the drawdown, the treadling on its right, and the tie-up between them. Click a cell to change it; Shift keeps a thread's other marks. The outer strips take the yarn in hand.";

/** Whatever a working draft is made from. */
function sourcesOf({ weave, warpOrder, weftOrder, warpColor, weftColor }: ClothPlugin): unknown[] {
  return [weave, warpOrder, weftOrder, String(warpColor), String(weftColor)];
}

const NO_OPTIONS = Object.fromEntries(Object.keys(CLOTH_PARAMETERS).map((name) => [name, undefined]));

/** The draft of a cloth. It is read back from the cloth, so the two cannot differ, whatever changes that. */
export function loomControls(subject: Subject, page: Page): Facet {
  const cloth = subject.plugin as ClothPlugin;
  let draft = workingDraftOf(cloth);
  let sources: unknown[] = [];
  const tune = (options: Options, how: ChangeOptions): Promise<void> =>
    page.change((state) => subject.changesFor(options, state), how);

  function edit(change: (draft: WorkingDraft) => ChangeOptions): Promise<void> {
    sources = [];
    const how = change(draft);
    return tune({ ...OWN_COLORS, ...(cloth.knit !== "none" && { knit: "none" }), weave: structuredClone(draft) }, how);
  }

  const inHand = element("input", { type: "color", name: "inHand", value: "#a02c28" });
  const baskets = SETS.map((set) => new YarnBasket(set, edit));
  const paper = new DraftPaper(draft, (cell, adds) =>
    edit(() => {
      cell()?.change(inHand.value, adds);
      return { says: `${cell()?.describe()}.` };
    }),
  );
  const sett = settControls(cloth, tune);
  const caption = element("h3");

  // The first is what the scene is built with.
  const changesTo = (name: string, state: State): Changes =>
    name === Object.keys(EXAMPLES)[0]
      ? Object.fromEntries(Object.keys(NO_OPTIONS).map((option) => [`${subject.name}.${option}`, undefined]))
      : subject.changesFor({ ...NO_OPTIONS, ...EXAMPLES[name] }, state);
  const examples = choiceField("example", "Example", withWords(Object.keys(EXAMPLES)), (name) =>
    page.change((state) => changesTo(String(name), state), {
      says: `Example: ${inWords(String(name)).toLowerCase()}.`,
    }),
  );

  function saveDraft(): void {
    const name = (draft.title ?? "")
      .replace(/\.wif$/i, "")
      .replace(/[^\p{L}\p{N} _-]+/gu, "")
      .trim()
      .slice(0, 60);
    save(new Blob([formatWif(withSett(draft, cloth))], { type: "application/octet-stream" }), `${name || "draft"}.wif`);
  }

  const parts = [
    examples.element,
    caption,
    sett.element,
    paper.element,
    ...baskets.map((basket) => basket.element),
    element("div", { className: "pair" }, labelled("Yarn in hand", inHand), button("Save the draft", saveDraft)),
    element("p", {}, LEGEND),
  ];
  return {
    element: element("section", { className: "loom" }, ...parts),
    show(state) {
      const before = sources;
      sources = sourcesOf(cloth);
      if (sources.some((source, at) => source !== before[at])) {
        draft = workingDraftOf(cloth);
        const shed = draft.risingShed === false ? ", sinking shed" : "";
        caption.textContent = `${draft.title ?? "Draft"}: ${draft.ends} ends, ${draft.picks} picks${shed}`;
        paper.show(draft);
        for (const basket of baskets) basket.show(draft);
      }
      sett.show(draft);
      examples.show(
        Object.keys(EXAMPLES).find((name) => areSame(state, withChanges(state, changesTo(name, state)))) ?? "",
      );
    },
  };
}
