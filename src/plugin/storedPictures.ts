// A plugin's pictures in a serialized material.
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import { Texture } from "@babylonjs/core/Materials/Textures/texture.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { describe, isRecord, refuse } from "../basics/errors.js";
import type { Pictures } from "../recipe/pictures.js";

function isDisposed(picture: BaseTexture): boolean {
  return !picture.getScene() && !picture.getInternalTexture();
}

function serializePicture(name: string, picture: BaseTexture): unknown {
  const stored = picture.isRenderTarget ? null : (picture.serialize(true) as { base64String?: string } | null);
  const hasAddress = picture instanceof Texture && !!picture.url && !/^blob:|^data:[^,]*$/.test(picture.url);
  if (stored && (stored.base64String || hasAddress)) return stored;
  throw new Error(
    `The ${name} ${describe(picture.name)} cannot be serialized; it must be a DynamicTexture, or a Texture from a lasting URL.`,
  );
}

// Babylon clones a material by serializing it. The real textures ride along here, so that a clone shares them, and
// they are written out only when something reads the serialized form.
const originals = new WeakMap<object, Pictures>();

export function serializePictures(pictures: Pictures): object | undefined {
  const present = Object.entries(pictures).filter((entry): entry is [string, BaseTexture] => entry[1] !== undefined);
  if (present.length === 0) return undefined;
  const stored = {};
  for (const [name, picture] of present) {
    // Nothing is left to write of a disposed one.
    const get = (): unknown => (isDisposed(picture) ? undefined : serializePicture(name, picture));
    Object.defineProperty(stored, name, { enumerable: true, get });
  }
  originals.set(stored, pictures);
  return stored;
}

export function parsePictures(
  { name: subject, pictures: names }: { name: string; pictures: readonly string[] },
  stored: object = {},
  scene: Scene,
  rootUrl: string,
): Pictures {
  if (!isRecord(stored) || Object.keys(stored).some((name) => !names.includes(name))) {
    refuse(`${subject}: pictures`, stored, "as serialize() wrote it");
  }
  const entries = Object.keys(stored).map((name) => {
    const original = originals.get(stored)?.[name];
    if (original && (original.getScene() ?? scene) === scene) return [name, original];
    const written: unknown = Reflect.get(stored, name);
    return [name, written === undefined ? undefined : Texture.Parse(written, scene, rootUrl)];
  });
  return Object.fromEntries(entries) as Pictures;
}
