import { element, inWords } from "../../controls/dom.js";
import type { ChangeOptions } from "../../state/state.js";
import type { SetName, WorkingDraft } from "./workingDraft.js";

interface Yarn {
  readonly input: HTMLInputElement;
  /** Those that it dyes. They stay its own even while its color passes through another's. */
  readonly threads: readonly number[];
}

/** A color well for each yarn of the warp, or of the weft. */
export class YarnBasket {
  readonly element: HTMLElement;
  private readonly wells = element("div", { className: "chips" });
  private yarns: Yarn[] = [];

  constructor(
    private readonly set: SetName,
    private readonly dye: (change: (draft: WorkingDraft) => ChangeOptions) => unknown,
  ) {
    this.element = element("fieldset", {}, element("legend", {}, `${inWords(set)} yarns`), this.wells);
  }

  show(draft: WorkingDraft): void {
    const colors: readonly string[] = draft[this.set].colors;
    const isWhole = ({ threads }: Yarn): boolean => threads.every((thread) => colors[thread] === colors[threads[0]]);
    const counted = this.yarns.reduce((sum, { threads }) => sum + threads.length, 0);
    const mayStay = this.wells.contains(document.activeElement) || this.yarns.length === new Set(colors).size;
    if (counted !== colors.length || !mayStay || !this.yarns.every(isWhole)) {
      const threadsOf = new Map<string, number[]>(colors.map((color) => [color, []]));
      colors.forEach((color, thread) => threadsOf.get(color)?.push(thread));
      this.yarns = [...threadsOf.values()].map((threads, at) => this.yarnOf(threads, at));
      this.wells.replaceChildren(...this.yarns.map(({ input }) => input));
    }
    for (const { input, threads } of this.yarns) input.value = colors[threads[0]];
  }

  private yarnOf(threads: readonly number[], index: number): Yarn {
    const { set } = this;
    const name = `${inWords(set)} yarn ${index + 1}`;
    const title = `${name}: ${threads.length} ${set === "warp" ? "ends" : "picks"}`;
    const input = element("input", { type: "color", name: `${set}Yarn`, title, ariaLabel: title });
    input.oninput = () =>
      this.dye((draft) => {
        for (const thread of threads) draft[set].colors[thread] = input.value;
        return { says: `${name}: ${input.value}.`, gesture: name };
      });
    return { input, threads };
  }
}
