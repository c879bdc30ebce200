import { RandomGUID } from "@babylonjs/core/Misc/guid.js";

/** Safari throws when the history is rewritten too often. So past a few writes in a while, each waits for a pause. */
const BURST = { writes: 10, ms: 10_000 };
const PAUSE_MS = 350;

/** Who wrote an entry of the history, or a scene's work, and when. */
export interface Stamp {
  readonly tab: string;
  readonly time: number;
}

const ARRIVAL = history.state as Stamp | null;
const TAB = ARRIVAL?.tab ?? RandomGUID();

export const stamp = (): Stamp => ({ tab: TAB, time: Date.now() });

/** Whether this tab wrote something after the address that the page was loaded from. */
export const isAddressBehind = ({ tab, time }: Stamp): boolean => tab === ARRIVAL?.tab && time > ARRIVAL.time;

/** The address bar. */
export class Address {
  private waiting: string | null = null;
  private timer = 0;
  private times: number[] = [];

  /** Rewrites this entry of the history. */
  replace(query: string): void {
    this.waiting = query;
    this.times = this.times.filter((time) => performance.now() - time < BURST.ms);
    if (this.times.length < BURST.writes) this.flush();
    else this.timer ||= setTimeout(() => this.flush(), PAUSE_MS);
  }

  push(query: string): void {
    this.flush();
    history.pushState(stamp(), "", query);
  }

  /** What waited was for the entry that the visitor has left. */
  forget(): void {
    this.waiting = null;
  }

  flush(): void {
    const { waiting } = this;
    clearTimeout(this.timer);
    [this.timer, this.waiting] = [0, null];
    if (waiting === null || (waiting === location.search && history.state)) return;
    history.replaceState(stamp(), "", waiting);
    this.times.push(performance.now());
  }
}
