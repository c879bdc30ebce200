// The prints and the logos on a model. A recipe in the state has a reference where the library takes a texture.
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { Texture } from "@babylonjs/core/Materials/Textures/texture.js";
import { DecodeBase64ToBinary, EncodeArrayBufferToBase64 } from "@babylonjs/core/Misc/stringTools.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { SurfaceRecipe } from "babylonjs-natural-materials";
import { describe, refuse } from "../../src/basics/errors.js";
import { readPicture } from "../files/picture.js";
import { Drawing } from "../scenes/drawing.js";
import { nameIn } from "../state/references.js";
import { fileAt, keepFile } from "../state/storage.js";
import { withRecipes, type Choice, type Recipe } from "./choices.js";

const OPTIONS = ["print", "artwork", "watermark"];
/** Starts the reference to a picture that came in the model. */
const OWN = "@model/";

const namesIn = (choices: readonly Choice[]): string[] => [
  ...new Set(
    choices.flatMap(({ recipe }) =>
      OPTIONS.map((option) => recipe?.[option]).filter((name) => typeof name === "string"),
    ),
  ),
];

function renamed<Value>(recipe: Recipe, values: ReadonlyMap<unknown, Value>): Recipe {
  const present = OPTIONS.filter((option) => values.has(recipe[option]));
  return { ...recipe, ...Object.fromEntries(present.map((option) => [option, values.get(recipe[option])])) };
}

function fileFrom(url: unknown, name: string): File {
  const [, type, base64] =
    /^data:(image\/[\w+.-]+);base64,([\w+/=]*)$/.exec(String(url)) ??
    refuse(`the picture ${describe(name)}`, url, "a data URL");
  return new File([DecodeBase64ToBinary(base64)], name, { type });
}

export class Pictures {
  private readonly textures = new Map<unknown, BaseTexture>();

  constructor(private readonly scene: Scene) {}

  /** Gives the reference to a picture that the model came with. */
  adopt(texture: BaseTexture): string {
    const known = [...this.textures].find(([, each]) => each === texture)?.[0];
    const reference = String(known ?? `${OWN}${this.textures.size}/picture.png`);
    this.textures.set(reference, texture);
    return reference;
  }

  async load(choices: readonly Choice[]): Promise<void> {
    for (const reference of namesIn(choices)) {
      const known = this.textures.get(reference);
      if (known && Drawing.of(known)) continue;
      const file = known ? fileFrom(known.serialize(true).base64String, "picture") : await fileAt(reference);
      const canvas = await readPicture(file);
      const isUpsideDown = !!known && (known as Texture).invertY === (known as Texture).vScale < 0;
      const drawing = new Drawing(
        file.name,
        canvas.width,
        canvas.height,
        this.scene,
        file.type === "image/jpeg" ? file.type : undefined,
      );
      const texture = drawing.paint((pen, _, height) => {
        if (isUpsideDown) pen.setTransform(1, 0, 0, -1, 0, height);
        pen.drawImage(canvas, 0, 0);
      });
      if (known) drawing.standFor(known);
      else this.textures.set(reference, texture);
    }
  }

  /** Once its pictures have been loaded. */
  resolve(recipe: Recipe): SurfaceRecipe {
    return renamed(recipe, this.textures) as SurfaceRecipe;
  }

  /** For a file: the choices with plain names for their pictures, and each of those as a data URL. */
  async pack(choices: readonly Choice[]): Promise<[Choice[], Record<string, string>]> {
    const [names, urls] = [new Map<string, string>(), new Map<string, string>()];
    for (const reference of namesIn(choices)) {
      const name = urls.has(nameIn(reference)) ? `${urls.size + 1} ${nameIn(reference)}` : nameIn(reference);
      names.set(reference, name);
      urls.set(name, await this.urlOf(reference));
    }
    return [withRecipes(choices, (recipe) => renamed(recipe, names)), Object.fromEntries(urls)];
  }

  /** The other way about. */
  async unpack(choices: readonly Choice[], urls: ReadonlyMap<string, unknown>): Promise<Choice[]> {
    const references = new Map<string, string>();
    for (const name of namesIn(choices)) references.set(name, await keepFile(fileFrom(urls.get(name), name)));
    return withRecipes(choices, (recipe) => renamed(recipe, references));
  }

  private async urlOf(reference: string): Promise<string> {
    if (reference.startsWith(OWN)) return Drawing.of(this.textures.get(reference) as BaseTexture)?.toDataUrl() ?? "";
    const file = await fileAt(reference);
    return `data:${file.type || "image/png"};base64,${EncodeArrayBufferToBase64(await file.arrayBuffer())}`;
  }
}
