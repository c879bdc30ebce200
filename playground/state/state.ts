/** All that a visitor has done to a scene, keyed as in its URL. The picture, the controls and every file follow it. */
export type State = Readonly<Record<string, string>>;

/** `undefined` takes a key out. */
export type Changes = Readonly<Record<string, string | undefined>>;

export function withChanges(state: State, changes: Changes): State {
  return Object.fromEntries(
    Object.entries({ ...state, ...changes }).filter((entry): entry is [string, string] => entry[1] !== undefined),
  );
}

export function areSame(first: State, second: State, keys = Object.keys({ ...first, ...second })): boolean {
  return keys.every((key) => first[key] === second[key]);
}

/** The entries whose keys are `prefix.name`, by name. */
export function groupIn(state: State, prefix: string): [string, string][] {
  return Object.entries(state)
    .filter(([key]) => key.startsWith(`${prefix}.`))
    .map(([key, value]) => [key.slice(prefix.length + 1), value]);
}

/** Something that follows the state: a part of the scene, a control, or both. */
export interface Facet {
  readonly element?: HTMLElement;
  /** Whether a key is its own. One that no facet owns is dropped. */
  owns?(key: string): boolean;
  /** Called after every change, so it must be cheap when its keys are as they were. It throws on a bad value. */
  show(state: State): void | Promise<void>;
}

export interface ChangeOptions {
  /** For the status line. */
  readonly says?: string;
  /** Changes with one name that follow each other closely, as a dragged slider's do, are undone together. */
  readonly gesture?: string;
}

/** What a scene may ask of the page. */
export interface Page {
  /** The only way that anything changes. It resolves once the change shows, or has been refused in the status line. */
  change(changes: Changes | ((state: State) => Changes), options?: ChangeOptions): Promise<void>;
  /** Says something once all that is under way has had its say. */
  tell(problem: string): void;
  /** Asks for a frame, after something that no input event announces. */
  wake(): void;
}
