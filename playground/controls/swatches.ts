import type { Scene } from "@babylonjs/core/scene.js";
import type { ChoiceParameter, SurfaceName, SurfaceRecipe } from "babylonjs-natural-materials";
import { renderSwatch } from "babylonjs-natural-materials/swatch";
import { element, inWords } from "./dom.js";
import { radioField, type Field } from "./fields.js";
import { TABLES } from "../scenes/subject.js";
import { attempt } from "../status.js";

const PIXELS = 96;

/** The address of each preset's picture, which is drawn once for a page. */
const pictures = new Map<string, string>();

/** The parameter that chooses a surface's preset. */
export function presetOf(surface: SurfaceName): [string, ChoiceParameter] {
  return Object.entries(TABLES[surface])[0] as [string, ChoiceParameter];
}

/** One at a time, for as long as they are on the page, and after the scene's own programs. */
async function draw(surface: SurfaceName, holders: readonly HTMLElement[], scene: Scene): Promise<void> {
  const [name, { choices }] = presetOf(surface);
  for (const [at, preset] of choices.entries()) {
    const key = `${surface} ${preset}`;
    if (!pictures.has(key)) {
      await scene.whenReadyAsync();
      if (!holders[at].isConnected) return;
      const png = await renderSwatch({ surface, [name]: preset } as SurfaceRecipe, { size: PIXELS }, scene);
      pictures.set(key, URL.createObjectURL(png));
    }
    holders[at].style.backgroundImage = `url("${pictures.get(key)}")`;
  }
}

/** A surface's presets to choose from, as pictures. Those are drawn when they first come into view. */
export function swatches(surface: SurfaceName, scene: Scene, choose: (preset: string) => unknown): Field {
  const [name, { choices }] = presetOf(surface);
  const holders = choices.map(() => element("i"));
  const options = choices.map((value, at) => [value, holders[at], inWords(value)] as const);
  const field = radioField(name, inWords(name), options, choose);
  field.chips.classList.add("swatches");
  const watcher = new IntersectionObserver((changes) => {
    if (!changes.some(({ isIntersecting }) => isIntersecting)) return;
    watcher.disconnect();
    void attempt(() =>
      draw(surface, holders, scene).catch((error: unknown) => scene.isDisposed || Promise.reject(error)),
    );
  });
  watcher.observe(field.chips);
  return field;
}
