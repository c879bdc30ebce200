import type { Scene } from "@babylonjs/core/scene.js";
import { element } from "../controls/dom.js";
import { button } from "../controls/fields.js";
import { checkSize } from "../files/kinds.js";
import { save } from "../files/save.js";
import type { Changes } from "../state/state.js";
import type { Marker } from "./marker.js";
import { choicesIn, fieldsOf, toRecipeFile } from "./recipeFile.js";
import type { Wardrobe } from "./wardrobe.js";

/** Room for a few of the largest pictures. */
const MOST_MEGABYTES = 128;

export async function changesFromRecipes(file: File, wardrobe: Wardrobe): Promise<Changes> {
  checkSize(file, MOST_MEGABYTES);
  const stored: unknown = await new Response(file).json().catch((cause: Error) => {
    throw new Error(`it is not JSON in UTF-8: ${cause.message}`, { cause });
  });
  const { pictures, variant } = fieldsOf(stored);
  const choices = await wardrobe.pictures.unpack(choicesIn(stored, wardrobe.product), pictures);
  const hasUnits = choices.some(({ recipe }) => recipe?.unitsPerMeter !== undefined);
  return {
    ...wardrobe.changesTo(choices),
    ...(wardrobe.product.model.variants && { variant: variant?.toString() }),
    ...(hasUnits && { units: undefined }),
  };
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

export function savingControls(wardrobe: Wardrobe, scene: Scene, marker: Marker, name: string): HTMLElement {
  async function recipes(): Promise<Blob> {
    const file = toRecipeFile(...(await wardrobe.pictures.pack(wardrobe.choices)), wardrobe.product.variant);
    return new Blob([JSON.stringify(file, null, 2)], { type: "application/json" });
  }
  return element(
    "div",
    { className: "actions" },
    button("Save the recipes", async () => save(await recipes(), `${name}.json`)),
    button("Save a picture", async () => save(await takePicture(scene, marker), `${name}.png`)),
  );
}
