/** Safari throws when the history is rewritten more often than about this. */
const LEAST_PAUSE_MS = 350;

/** The address bar. */
export class Address {
  private waiting: string | null = null;
  private timer = 0;

  /** Rewrites this entry of the history: at once, unless that was just done. */
  replace(query: string): void {
    this.waiting = query;
    if (!this.timer) this.flush();
  }

  push(query: string): void {
    this.flush();
    history.pushState(null, "", query);
  }

  /** What waited was for the entry that the visitor has left. */
  forget(): void {
    this.waiting = null;
  }

  flush(): void {
    const { waiting } = this;
    clearTimeout(this.timer);
    [this.timer, this.waiting] = [0, null];
    if (waiting === null || waiting === location.search) return;
    history.replaceState(null, "", waiting);
    this.timer = setTimeout(() => this.flush(), LEAST_PAUSE_MS);
  }
}
