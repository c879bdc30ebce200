import { element } from "../../controls/dom.js";
import { SETS, type WorkingDraft } from "./workingDraft.js";

const MOST_YARNS = 48;

interface Yarn {
  readonly input: HTMLInputElement;
  /** The ends and the picks that it dyes. They stay its own even while its color passes through another's. */
  readonly threads: readonly (readonly number[])[];
}

/** A color well for each of a draft's yarns, and one more for the yarn in hand. */
export class YarnBasket {
  readonly inHand = element("input", { type: "color", name: "inHand", value: "#a02c28" });
  private readonly wells = element("div", { className: "chips" });
  readonly element = element("fieldset", {}, element("legend", {}, "Yarns"), this.wells);
  private yarns: Yarn[] = [];

  constructor(private readonly dye: (change: (draft: WorkingDraft) => void) => void) {}

  show(draft: WorkingDraft): void {
    const isCurrent = ({ input, threads }: Yarn): boolean =>
      SETS.every((set, at) => threads[at].every((thread) => draft[set].colors[thread] === input.value));
    const counted = this.yarns.reduce((sum, { threads }) => sum + threads[0].length + threads[1].length, 0);
    const isInUse = this.wells.contains(document.activeElement);
    if ((isInUse || counted === draft.ends + draft.picks) && this.yarns.every(isCurrent)) return;
    const colors = [...new Set(SETS.flatMap((set) => draft[set].colors))].slice(0, MOST_YARNS);
    this.yarns = colors.map((color, at) => this.yarnOf(draft, color, at));
    this.wells.replaceChildren(...this.yarns.map(({ input }) => input));
  }

  private yarnOf(draft: WorkingDraft, color: string, index: number): Yarn {
    const threads = SETS.map((set) => draft[set].colors.flatMap((own, thread) => (own === color ? [thread] : [])));
    const title = `Yarn ${index + 1}: ${threads[0].length} ends, ${threads[1].length} picks`;
    const input = element("input", { type: "color", name: "yarn", value: color, title, ariaLabel: title });
    input.oninput = () =>
      this.dye((dyed) => {
        SETS.forEach((set, at) => threads[at].forEach((thread) => (dyed[set].colors[thread] = input.value)));
      });
    return { input, threads };
  }
}
