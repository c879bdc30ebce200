import type { ChoiceParameter, NumberParameter } from "babylonjs-natural-materials";
import type { FileKind } from "../files/kinds.js";
import type { Dropped } from "../files/sorting.js";
import type { Finished, LoadedModel } from "../snippets/meshes.js";
import type { Studio } from "../stage/studio.js";
import type { Changes, Facet, Page, State } from "../state/state.js";
import type { Subject } from "./subject.js";

/** A place for the camera: meters, and degrees from straight in front and from level. */
export interface View {
  readonly target: readonly number[];
  readonly distance: number;
  readonly heading: number;
  readonly elevation: number;
}

/** A control of the scene's own. Its name is its key in the state. */
export type Setting =
  | { readonly parameter: NumberParameter; apply(value: number): void }
  | { readonly parameter: ChoiceParameter; apply(value: string): void };

/** A scene, once it is built. */
export interface Exhibit {
  /** The first is where the camera starts. */
  readonly views: Readonly<Record<string, View>>;
  /** Whether one click, and not only two, takes the camera close. */
  readonly closesInOnClick?: boolean;
  /** The least and the greatest heading, where walls stand in the way of others. */
  readonly headings?: readonly [number, number];
  readonly subjects: readonly Subject[];
  /** Its boards, curtains and sheets, which a snippet makes again by their options. */
  readonly objects?: readonly Finished[];
  /** Whether its own controls come before the subjects' swatches. */
  readonly leadsPanel?: boolean;
  readonly settings?: Readonly<Record<string, Setting>>;
  /** All else that follows the state. They are shown after the subjects and the settings. */
  readonly facets?: readonly Facet[];
  /** What went wrong in building it, short of failing. */
  readonly problems?: readonly string[];
  /** False where something else is shown in place of the subjects. */
  showsSubjects?(state: State): boolean;
  /** The model that a snippet should load, in place of carrying it. */
  loadedModel?(): LoadedModel | undefined;
  /** What a file of a kind that it opens does to the state. `at` is where on the canvas it fell. It throws the cause. */
  take?(dropped: Dropped, state: State, at?: readonly number[]): Promise<Changes>;
  /** Gives up some of its look for speed, on a device that draws it very slowly. */
  economize?(): void;
  /** Poses whatever moves, at a time in seconds. */
  update?(time: number): void;
}

export interface SceneModule {
  readonly id: string;
  readonly title: string;
  /** The heading that it is under in the menu, if any. */
  readonly group?: "Wood" | "Cloth" | "Paper";
  readonly introduction: string;
  readonly opens?: readonly FileKind[];
  /** The keys that `build` reads. When one changes, the scene is built anew. */
  readonly builtFrom?: readonly string[];
  build(studio: Studio, page: Page, state: State): Exhibit | Promise<Exhibit>;
}
