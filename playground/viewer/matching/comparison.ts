// A photo beside the recipe that was matched to it, at one scale.
import type { Scene } from "@babylonjs/core/scene.js";
import type { SurfaceName, SurfaceRecipe } from "babylonjs-natural-materials";
import { renderSwatch, type Match } from "babylonjs-natural-materials/swatch";
import { element } from "../../controls/dom.js";

const PIXELS = 320;
/** The likeness, in stops, up to which a match is good. */
const GOOD: Record<SurfaceName, number> = { wood: 0.45, cloth: 0.35, paper: 0.35 };
/** Past so many times that, the photo is of something else. */
const POOR = 1.15;
/** The most of a photo's width that is shown, for its detail to be seen. */
const SHOWN_SHARE = { wood: 1, cloth: 0.5, paper: 0.6 };

export function verdictOn({ recipe: { surface }, likeness, isFlat }: Match): { words: string; isPoor: boolean } {
  if (isFlat) return { words: "The photo is one flat color, so only that was taken from it.", isPoor: false };
  const figure = `Its contrast is ${likeness.toFixed(2)} stops from the photo's.`;
  if (likeness <= GOOD[surface]) return { words: `A good match. ${figure}`, isPoor: false };
  if (likeness <= POOR * GOOD[surface])
    return { words: `A rough match. ${figure} A closer, sharper photo may do better.`, isPoor: false };
  return { words: `A poor match. ${figure} This may not be ${surface}, or the width may be wrong.`, isPoor: true };
}

const figureOf = (picture: HTMLElement, caption: string): HTMLElement =>
  element("figure", {}, picture, element("figcaption", {}, caption));

export class Comparison {
  readonly element: HTMLElement;
  private readonly image = element("img", { alt: "The matched material", width: PIXELS, height: PIXELS });
  /** The meters across either picture. */
  private readonly span: number;
  private drawing: { recipe: string; stop: AbortController } | undefined;

  /** `width` is the meters across the photo. */
  constructor(
    photo: ImageBitmap,
    width: number,
    match: Match,
    private readonly scene: Scene,
  ) {
    const { angle, recipe } = match;
    const fitting = Math.min(photo.width, photo.height) / (Math.abs(Math.cos(angle)) + Math.abs(Math.sin(angle)));
    // At any scale but a power of two, the browser would give the threads a moiré.
    const halvings = Math.max(Math.round(Math.log2((SHOWN_SHARE[recipe.surface] * photo.width) / PIXELS)), 0);
    const side = Math.min(fitting, PIXELS * 2 ** halvings);
    this.span = Math.max((width * side) / photo.width, 0.005);
    const canvas = element("canvas", {
      width: PIXELS,
      height: PIXELS,
      role: "img",
      ariaLabel: "The photo, straightened",
    });
    const pen = Object.assign(canvas.getContext("2d") as CanvasRenderingContext2D, { imageSmoothingQuality: "high" });
    pen.setTransform(
      new DOMMatrix()
        .translate(PIXELS / 2, PIXELS / 2)
        .scale(PIXELS / side)
        .rotate((-180 * angle) / Math.PI),
    );
    pen.drawImage(photo, -photo.width / 2, -photo.height / 2);
    const pair = element("div", { className: "comparison" }, figureOf(canvas, "Photo"), figureOf(this.image, "Match"));
    this.element = element("div", {}, pair, element("p", { className: "verdict" }, verdictOn(match).words));
  }

  /** Shows the recipe as it has been tuned. */
  async show(recipe: SurfaceRecipe): Promise<void> {
    const text = JSON.stringify(recipe);
    if (text === this.drawing?.recipe) return;
    this.drawing?.stop.abort();
    const { signal } = (this.drawing = { recipe: text, stop: new AbortController() }).stop;
    try {
      const png = await renderSwatch(recipe, { size: PIXELS, width: this.span, isFlat: true, signal }, this.scene);
      URL.revokeObjectURL(this.image.src);
      this.image.src = URL.createObjectURL(png);
    } catch (error) {
      if (!signal.aborted && !this.scene.isDisposed) throw error;
    }
  }
}
