// The stage that every figure is taken on, whichever library draws it.
import type { SurfaceRecipe } from "babylonjs-natural-materials";

export const FRAME = { width: 480, height: 320 };
export const LENS_DEGREES = 35;
export const BOARD = { width: 0.4, height: 0.04, depth: 0.15 };
export const KEY_LIGHT = { direction: [0.55, -0.75, 0.35], intensity: 2.6 } as const;
export const FILL_INTENSITY = 0.25;

/** Distance in meters and elevation in degrees, onto the top of the board. */
export const VIEWS = { far: [2, 45], arm: [0.5, 42], graze: [0.4, 10], full: [0.14, 80], macro: [0.04, 70] } as const;

/** The board is a speck from afar, so `floor` is the far view with the board widened until it fills the frame. */
export type View = keyof typeof VIEWS | "floor";
const FLOOR_METERS = 4;

export type Api = "webgl2" | "webgpu";

/** Draws one frame, without waiting for it. */
export type Draw = () => void;

/** One library on one API, with a canvas of its own. */
export interface Rig {
  readonly canvas: HTMLCanvasElement;
  readonly isOnMesa?: boolean;
  /** `scale` multiplies the frame's width and height. */
  aim(view: View, scale: number): void;
  /** A board in the surface. three.js has only its white oak, whatever the recipe. */
  procedural(recipe: SurfaceRecipe): Promise<Draw>;
  /** A board in a stock material with three tiled maps and, unless it is plain, the lobes that the surface draws it with. */
  tiled(recipe: SurfaceRecipe, isPlain?: boolean): Promise<Draw>;
  /** Resolves once every program that the last frame asked for has compiled. */
  ready?(): Promise<void>;
  /** Resolves once the GPU has finished all that was drawn. */
  finish(): Promise<unknown>;
  dispose(): void;
}

export const MAP_SIZE = 1024;

/** Every tiled map holds this noise. It is made beforehand, so they are charged for no download and no decoding. */
export const MAP_TEXELS = new Uint8Array(4 * MAP_SIZE ** 2).map((_, at) => 112 + (Math.imul(at, 0x9e3779b1) >>> 27));

export function eyeOf(view: View): [number, number, number] {
  const [distance, elevation] = VIEWS[view === "floor" ? "far" : view];
  const angle = (elevation * Math.PI) / 180;
  return [0, BOARD.height / 2 + distance * Math.sin(angle), -distance * Math.cos(angle)];
}

/** How many times wider and deeper the board is in a view. Its maps are tiled as many times. */
export function spreadOf(view: View): [number, number] {
  return view === "floor" ? [FLOOR_METERS / BOARD.width, FLOOR_METERS / BOARD.depth] : [1, 1];
}
