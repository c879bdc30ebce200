import { Tools } from "@babylonjs/core/Misc/tools.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { element } from "../controls/dom.js";
import { button } from "../controls/fields.js";
import { say } from "../status.js";
import type { Marker } from "./marker.js";
import type { Product } from "./product.js";
import { applyRecipeFile, LONGEST_RECIPE_FILE, toRecipeFile } from "./recipeFile.js";

export async function loadRecipes(product: Product, file: File): Promise<void> {
  try {
    if (file.size > LONGEST_RECIPE_FILE)
      throw new RangeError(`it has ${file.size} bytes; recipes may have ${LONGEST_RECIPE_FILE}.`);
    applyRecipeFile(product, JSON.parse(await file.text()));
  } catch (cause) {
    const reason = `${cause instanceof SyntaxError ? "it is not JSON in UTF-8: " : ""}${(cause as Error).message}`;
    throw new Error(`Could not open ${file.name}: ${reason}`, { cause });
  }
}

function save(blob: Blob, name: string): void {
  Tools.Download(blob, name);
  say(`Saved ${name}.`);
}

async function takePicture(scene: Scene, { lines }: Marker): Promise<Blob> {
  await scene.whenReadyAsync();
  const engine = scene.getEngine();
  lines?.setEnabled(false);
  engine.beginFrame();
  scene.render();
  engine.endFrame();
  lines?.setEnabled(true);
  // The canvas holds its picture only until this task ends.
  return new Promise((resolve, reject) =>
    engine.getRenderingCanvas()?.toBlob((blob) => (blob ? resolve(blob) : reject(new Error("The picture is empty.")))),
  );
}

export function savingControls(product: Product, scene: Scene, marker: Marker, name: string): HTMLElement {
  const recipes = (): Blob => new Blob([JSON.stringify(toRecipeFile(product), null, 2)], { type: "application/json" });
  return element(
    "div",
    { className: "actions" },
    button("Save the recipes", () => save(recipes(), `${name}.json`)),
    button("Save a picture", async () => save(await takePicture(scene, marker), `${name}.png`)),
  );
}
