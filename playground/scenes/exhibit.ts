import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import type { ChoiceParameter, NumberParameter } from "babylonjs-natural-materials";
import type { Address } from "../address.js";
import type { Finished } from "../snippets/meshes.js";
import type { Studio } from "../stage/studio.js";

/** A place for the camera: meters, and degrees from straight in front and from level. */
export interface View {
  readonly target: readonly number[];
  readonly distance: number;
  readonly heading: number;
  readonly elevation: number;
}

/** Materials whose surface the visitor can change together. */
export interface Subject {
  /** Its key in the URL. */
  readonly name: string;
  readonly label: string;
  readonly materials: readonly PBRMaterial[];
}

/** A control of the scene's own. */
export type Setting =
  | { readonly parameter: NumberParameter; apply(value: number): void }
  | { readonly parameter: ChoiceParameter; apply(value: string): void };

/** Parts of the look that can be hidden one at a time, to see what each adds. */
export type Layers = Readonly<Record<string, (isShown: boolean) => void>>;

/** What a scene's own controls may use of the page. */
export interface Page {
  readonly address: Address;
  /** Asks for a frame, after a change that no input event announces. */
  wake(): void;
}

/** A scene, once it is built. */
export interface Exhibit {
  /** The first is where the camera starts. */
  readonly views: Readonly<Record<string, View>>;
  /** Whether one click, and not only two, takes the camera close. */
  readonly closesInOnClick?: boolean;
  readonly subjects: readonly Subject[];
  /** Its boards, curtains and sheets, which a snippet makes again by their options. */
  readonly objects?: readonly Finished[];
  readonly settings?: Readonly<Record<string, Setting>>;
  /** Words that the visitor can type. */
  readonly text?: { readonly initial: string; write(text: string): void };
  readonly layers?: Layers;
  /** What went wrong in building it, short of failing. */
  readonly problems?: readonly string[];
  /** Takes up the state of its own that the URL holds. It throws if that is bad. */
  restore?(address: Address): void;
  /** Controls of its own making. */
  controls?(page: Page): HTMLElement[];
  /** Offers it files while it is on screen. It answers whether it took them, so that no scene need be built. */
  take?(files: readonly File[]): boolean | Promise<boolean>;
  /** Poses whatever moves, at a time in seconds. */
  update?(time: number): void;
}

export interface SceneModule {
  readonly id: string;
  readonly title: string;
  readonly introduction: string;
  /** The files that it opens, if any. */
  readonly opens?: { readonly label: string; readonly accept: string; takes(file: File): boolean };
  /** `files` are the last that the visitor gave it. */
  build(studio: Studio, files: readonly File[]): Exhibit | Promise<Exhibit>;
}
