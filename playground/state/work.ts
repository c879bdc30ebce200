import { areSame, withChanges, type State } from "./state.js";

/** These say where the visitor is looking, so a change of them is no step to undo. */
const LOOKING = ["view", "subject", "chosen", "compare"];
const GESTURE_PAUSE_MS = 500;
/** The steps that are kept, and their characters in all. */
const MOST = { steps: 200, characters: 4e6 };

export interface StoredWork {
  readonly past: readonly State[];
  readonly present: State;
  readonly future: readonly State[];
}

const withoutLooking = (state: State): State =>
  withChanges(state, Object.fromEntries(LOOKING.map((key) => [key, undefined])));

function latest(states: readonly State[]): State[] {
  let [kept, characters] = [0, 0];
  while (kept < Math.min(states.length, MOST.steps) && characters < MOST.characters)
    characters += Object.values(states[states.length - ++kept]).reduce((sum, { length }) => sum + length, 0);
  return states.slice(states.length - kept);
}

/** A scene's state, with the steps before and after it. Every method gives another, and leaves this one as it is. */
export class Work implements StoredWork {
  constructor(
    readonly present: State = {},
    readonly past: readonly State[] = [],
    readonly future: readonly State[] = [],
    private readonly gesture?: { readonly name: string; readonly time: number },
  ) {}

  get isFresh(): boolean {
    return areSame(withoutLooking(this.present), {});
  }

  /** `gesture.time` is in milliseconds. */
  after(state: State, gesture?: { readonly name: string; readonly time: number }): Work {
    const { present, past, future, gesture: last } = this;
    if (areSame(withoutLooking(state), withoutLooking(present))) return new Work(state, past, future, last);
    const goesOn = gesture && last?.name === gesture.name && gesture.time - last.time < GESTURE_PAUSE_MS;
    return new Work(
      withChanges(state, { compare: undefined }),
      goesOn ? past : latest([...past, present]),
      [],
      gesture,
    );
  }

  /** The same steps about another present, which is no part of a gesture. */
  at(state: State): Work {
    return new Work(state, this.past, this.future);
  }

  /** The same, with one more step before all the others. */
  startingFrom(state: State): Work {
    const { present, past, future, gesture } = this;
    return past.some((each) => areSame(each, state)) ? this : new Work(present, [state, ...past], future, gesture);
  }

  undone(): Work {
    const { present, past, future } = this;
    return past.length > 0 ? new Work(this.seenFromHere(past), past.slice(0, -1), [...future, present]) : this;
  }

  redone(): Work {
    const { present, past, future } = this;
    return future.length > 0 ? new Work(this.seenFromHere(future), [...past, present], future.slice(0, -1)) : this;
  }

  private seenFromHere(states: readonly State[]): State {
    return withChanges(states[states.length - 1], { view: this.present.view, compare: undefined });
  }
}
