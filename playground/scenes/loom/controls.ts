import type { ClothPlugin } from "babylonjs-natural-materials";
import { element, inWords } from "../../controls/dom.js";
import { choiceField, labelled, withWords } from "../../controls/fields.js";
import { attempt, say } from "../../status.js";
import { OWN_COLORS } from "./draftFiles.js";
import { DraftPaper } from "./draftPaper.js";
import { EXAMPLES } from "./examples.js";
import "./loom.css";
import { settControls } from "./sett.js";
import { workingDraftOf, type WorkingDraft } from "./workingDraft.js";
import { YarnBasket } from "./yarnBasket.js";

const LEGEND =
  "The threading is below the drawdown, the treadling on its right, and the tie-up between them. Click a cell to change it; Shift keeps a thread's other marks. The outer strips take the yarn in hand.";

/** Whatever a working draft is made from. */
function sourcesOf({ weave, warpOrder, weftOrder, warpColor, weftColor }: ClothPlugin): unknown[] {
  return [weave, warpOrder, weftOrder, String(warpColor), String(weftColor)];
}

/** The draft of a cloth. The cloth is the only record of it, so the two cannot differ, whatever changes the cloth. */
export function loomControls(cloth: ClothPlugin): HTMLElement[] {
  let draft = workingDraftOf(cloth);
  let sources = sourcesOf(cloth);

  function edit(change: (draft: WorkingDraft) => void): void {
    change(draft);
    cloth.set({ ...OWN_COLORS, weave: draft });
  }

  const basket = new YarnBasket((change) => void attempt(() => edit(change)));
  const paper = new DraftPaper(draft, (cell, adds) => edit(() => cell.change(basket.inHand.value, adds)));
  const sett = settControls(cloth);
  const caption = element("h3");
  const examples = choiceField("example", "Example", withWords(Object.keys(EXAMPLES)), (name) => {
    cloth.recipe = EXAMPLES[name];
    examples.show(name);
    say(`Example: ${inWords(String(name)).toLowerCase()}.`);
  });

  function show(): void {
    const shed = draft.risingShed === false ? ", sinking shed" : "";
    caption.textContent = `${draft.title ?? "Draft"}: ${draft.ends} ends, ${draft.picks} picks${shed}`;
    examples.show(Object.keys(EXAMPLES).find((name) => inWords(name) === draft.title) ?? "");
    paper.show(draft);
    basket.show(draft);
  }

  cloth.onChangedObservable.add(() => {
    const before = sources;
    sources = sourcesOf(cloth);
    if (sources.some((source, at) => source !== before[at])) {
      draft = workingDraftOf(cloth);
      show();
    }
    sett.show(draft);
  });
  show();
  sett.show(draft);

  const yarns = element("div", { className: "yarns" }, basket.element, labelled("In hand", basket.inHand));
  const parts = [examples.element, caption, paper.element, yarns, sett.element, element("p", {}, LEGEND)];
  return [element("section", { className: "loom" }, ...parts)];
}
