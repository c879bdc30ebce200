// Matching the chosen material to a photo: crop it, say what it is and how wide, and wear what is found.
import type { Scene } from "@babylonjs/core/scene.js";
import type { SurfaceName, SurfaceRecipe } from "babylonjs-natural-materials";
import { matchSwatch } from "babylonjs-natural-materials/swatch";
import { decodePicture } from "../../../src/swatch/photo/read.js";
import { element } from "../../controls/dom.js";
import { button, choiceField, labelled, withWords } from "../../controls/fields.js";
import { Working } from "../../controls/working.js";
import { TABLES } from "../../scenes/subject.js";
import type { Facet, Page } from "../../state/state.js";
import { attempt, messageOf, say } from "../../status.js";
import { recipeAt, type Recipe, type Target } from "../choices.js";
import { labelOf } from "../choosing.js";
import type { Wardrobe } from "../wardrobe.js";
import { Comparison, verdictOn } from "./comparison.js";
import { Cropper } from "./cropper.js";
import "./matching.css";

const CENTIMETERS = { min: "0.5", max: "500" };

export class Matching implements Facet {
  readonly element: HTMLDetailsElement;
  private readonly steps = element("div");
  private readonly outcome = element("div");
  private readonly width = element("input", { type: "number", name: "photoWidth", step: "any", ...CENTIMETERS });
  private readonly start = button("Match", () => this.run());
  private readonly working = new Working("Matching", "Stop matching", [this.start]);
  private readonly surfaces = choiceField(
    "photoOf",
    "It is",
    withWords(Object.keys(TABLES)),
    (name) => (this.surface = name as SurfaceName),
  );
  private surface: SurfaceName = "cloth";
  private photo: { bitmap: ImageBitmap; cropper: Cropper } | undefined;
  private result: { comparison: Comparison; target: Target; surface: SurfaceName } | undefined;

  constructor(
    private readonly wardrobe: Wardrobe,
    private readonly scene: Scene,
    private readonly page: Page,
  ) {
    const input = element("input", { type: "file", name: "photo", accept: "image/*" });
    input.onchange = async () => {
      const [file] = input.files ?? [];
      input.value = "";
      if (file)
        await this.open(file).catch((error: unknown) => say(`Could not open ${file.name}: ${messageOf(error)}`, true));
    };
    const hint = element(
      "p",
      { className: "aside" },
      "While this is open, a picture that you drop is a photo to match.",
    );
    const summary = element("summary", {}, "Match a photo");
    this.element = element(
      "details",
      { className: "matching" },
      summary,
      labelled("Photo", input),
      hint,
      this.steps,
      this.outcome,
    );
    scene.onDisposeObservable.add(() => this.photo?.bitmap.close());
  }

  show(): void {
    const { result, wardrobe } = this;
    const recipe = result && recipeAt(wardrobe.choices, result.target, wardrobe.product);
    this.outcome.hidden = !recipe || recipe.surface !== result?.surface;
    const plain = { ...recipe, print: undefined, artwork: undefined };
    if (result && !this.outcome.hidden)
      void attempt(() => result.comparison.show(JSON.parse(JSON.stringify(plain)) as SurfaceRecipe));
  }

  async open(file: File): Promise<void> {
    const bitmap = await decodePicture(file, "it");
    this.working.stop();
    this.photo?.bitmap.close();
    this.photo = { bitmap, cropper: new Cropper(bitmap) };
    this.surfaces.show((this.surface = this.wardrobe.recipe?.surface ?? this.surface));
    this.width.value = "";
    const width = labelled("Width of the crop, cm", this.width);
    this.steps.replaceChildren(
      this.photo.cropper.element,
      this.surfaces.element,
      width,
      this.start,
      this.working.element,
    );
    this.outcome.replaceChildren();
    this.result = undefined;
    this.element.open = true;
    this.steps.scrollIntoView({ block: "nearest" });
  }

  private async run(): Promise<void> {
    const { photo, surface, wardrobe, scene, page } = this;
    if (!photo || this.working.isRunning) return;
    if (this.width.value === "" || !this.width.validity.valid) {
      this.width.focus();
      throw new RangeError(
        `Say how wide the cropped part is in real life, from ${CENTIMETERS.min} to ${CENTIMETERS.max} cm.`,
      );
    }
    const [{ target }, width] = [wardrobe, this.width.valueAsNumber / 100];
    const { signal, onProgress } = this.working.begin();
    say(`Matching ${labelOf(target)} to the photo…`);
    let crop: ImageBitmap | undefined;
    try {
      crop = await photo.cropper.crop();
      const match = await matchSwatch(crop, { surface, width, signal, onProgress }, scene);
      this.result = { comparison: new Comparison(crop, width, match, scene), target, surface };
      this.outcome.replaceChildren(this.result.comparison.element);
      const unitsPerMeter = wardrobe.units === 1 ? undefined : wardrobe.units;
      await page.change(() => ({
        ...wardrobe.dressing({ ...match.recipe, unitsPerMeter } as Recipe, target),
        ...wardrobe.choosing(target),
      }));
      const { words, isPoor } = verdictOn(match);
      say(words, isPoor);
      this.outcome.scrollIntoView({ block: "nearest" });
    } catch (error) {
      if (signal.aborted) say("The match was stopped.");
      else if (scene.isDisposed) page.tell("The match was stopped, since its model was closed.");
      else throw new Error(messageOf(error).replace("matchSwatch: picture", "The crop"), { cause: error });
    } finally {
      crop?.close();
      this.working.end(this.start);
    }
  }
}
