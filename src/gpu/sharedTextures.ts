import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { remembered, valueIn } from "../basics/remembered.js";

/** A texture that is made on demand. Sources with one key make the same texture. */
export interface TextureSource {
  readonly key: string;
  /** Whether the recipe does not read it, so that a program that is short of samplers may leave it out. */
  readonly isIdle?: boolean;
  create(scene: Scene): BaseTexture;
}

/** One user's hold on a shared texture. */
export interface TextureLease {
  readonly texture: BaseTexture;
  release(): void;
}

const sharedIn = remembered<Scene, Map<string, { texture: BaseTexture; users: number }>>(() => new Map());

/** The scene's texture for a source. It is made for the first user, and disposed when the last lets go. */
export function leaseTexture(scene: Scene, source: TextureSource): TextureLease {
  const shared = sharedIn(scene);
  const entry = valueIn(shared, source.key, () => ({ texture: source.create(scene), users: 0 }));
  entry.users++;
  return {
    texture: entry.texture,
    release: (): void => {
      if (--entry.users > 0) return;
      shared.delete(source.key);
      entry.texture.dispose();
    },
  };
}
