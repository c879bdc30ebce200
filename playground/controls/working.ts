import { element } from "./dom.js";
import { button } from "./fields.js";

/** The progress bar of a long task, and a button that stops it. It shows while one runs. */
export class Working {
  readonly element: HTMLElement;
  private readonly bar: HTMLProgressElement;
  private readonly cancel: HTMLButtonElement;
  private running: AbortController | undefined;

  /** `starters` are the buttons that start the task. */
  constructor(
    label: string,
    cancelText: string,
    private readonly starters: readonly HTMLElement[],
  ) {
    this.bar = element("progress", { max: 1, ariaLabel: label });
    this.cancel = button(cancelText, () => this.stop());
    this.element = element("div", { className: "working", hidden: true }, this.bar, this.cancel);
  }

  get isRunning(): boolean {
    return this.running !== undefined;
  }

  begin(): { signal: AbortSignal; onProgress: (done: number) => void } {
    this.running = new AbortController();
    this.show();
    return { signal: this.running.signal, onProgress: (done) => void (this.bar.value = done) };
  }

  stop(): void {
    this.running?.abort();
  }

  /** If the keyboard is on the button that is about to be hidden, it goes back to `pressed`. */
  end(pressed: HTMLElement): void {
    this.running = undefined;
    if (document.activeElement === this.cancel) pressed.focus();
    this.show();
  }

  private show(): void {
    this.bar.value = 0;
    this.element.hidden = !this.isRunning;
    for (const each of this.starters) each.ariaDisabled = String(this.isRunning);
  }
}
