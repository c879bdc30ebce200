import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { Scene } from "@babylonjs/core/scene.js";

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

const sharedByScene = new WeakMap<Scene, Map<string, { texture: BaseTexture; users: number }>>();

/** The scene's texture for a source. It is made for the first user, and disposed when the last lets go. */
export function leaseTexture(scene: Scene, source: TextureSource): TextureLease {
  const shared = sharedByScene.get(scene) ?? new Map<string, { texture: BaseTexture; users: number }>();
  sharedByScene.set(scene, shared);
  const entry = shared.get(source.key) ?? { texture: source.create(scene), users: 0 };
  shared.set(source.key, entry);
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
