// The user's textures: a print, artwork, a watermark. They are options, but no part of a recipe.
import { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import { refuse } from "../basics/errors.js";

export type Pictures = Readonly<Record<string, BaseTexture | undefined>>;

/** `current` with the pictures among the changes. `null` and `undefined` take one away. */
export function withPictures(subject: string, names: readonly string[], current: Pictures, changes: object): Pictures {
  const result = { ...current };
  for (const name of names.filter((each) => Object.hasOwn(changes, each))) {
    const picture: unknown = Reflect.get(changes, name) ?? undefined;
    if (
      picture !== undefined &&
      (!(picture instanceof BaseTexture) || picture.isCube || picture.is3D || picture.is2DArray)
    ) {
      refuse(`${subject}: ${name}`, picture, "a flat Babylon texture, or null", TypeError);
    }
    result[name] = picture;
  }
  return result;
}
