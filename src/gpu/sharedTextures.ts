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

/** One user's hold on something that is shared. */
export interface Lease<Held> {
  readonly held: Held;
  release(): void;
}

const sharedIn = remembered<object, Map<string, { held: { dispose(): void }; users: number }>>(() => new Map());

/** What a scene or an engine has under a key. It is made for the first user, and disposed when the last lets go. */
export function lease<Held extends { dispose(): void }>(owner: object, key: string, create: () => Held): Lease<Held> {
  const entry = valueIn(sharedIn(owner), key, () => ({ held: create(), users: 0 }));
  entry.users++;
  const release = (): void => {
    if (--entry.users > 0) return;
    sharedIn(owner).delete(key);
    entry.held.dispose();
  };
  return { held: entry.held as Held, release };
}
