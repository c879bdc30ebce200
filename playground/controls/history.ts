import { leftOutOf, listed } from "../state/link.js";
import { isKeeping } from "../state/storage.js";
import type { Work } from "../state/work.js";
import { element } from "./dom.js";
import { button } from "./fields.js";

export interface Steps {
  undo(): void;
  redo(): void;
  startAfresh(): void;
}

/** Undo and redo, with their usual keys; and what the link cannot carry. One serves every scene. */
export class HistoryControls {
  readonly element: HTMLElement;
  private readonly buttons: HTMLButtonElement[];
  private readonly note = element("p", { id: "left-out" });

  constructor(steps: Steps) {
    this.buttons = [button("Undo", steps.undo), button("Redo", steps.redo), button("Start afresh", steps.startAfresh)];
    this.element = element("div", {}, element("div", { className: "actions" }, ...this.buttons), this.note);
    document.addEventListener("keydown", (event) => {
      const key = event.key?.toLowerCase();
      if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== "z" && !(key === "y" && event.ctrlKey))) return;
      // What is typed there is not in the state until it is entered.
      if ((event.target as Element).matches?.('[type="url"], [type="number"]')) return;
      event.preventDefault();
      if (key === "y" || event.shiftKey) steps.redo();
      else steps.undo();
    });
  }

  show({ past, present, future, isFresh }: Work): void {
    [past.length === 0, future.length === 0, isFresh].forEach((is, at) => (this.buttons[at].ariaDisabled = String(is)));
    const lacking = leftOutOf(present);
    const sentences = [
      lacking.length > 0 && `A link cannot carry ${listed(lacking)}.`,
      !isKeeping() && "This browser would not store your work, so save it before you leave.",
    ];
    this.note.textContent = sentences.filter(Boolean).join(" ");
    this.note.hidden = this.note.textContent === "";
  }
}
