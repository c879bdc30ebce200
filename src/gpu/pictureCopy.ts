import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import { RawTexture } from "@babylonjs/core/Materials/Textures/rawTexture.js";
import { Texture } from "@babylonjs/core/Materials/Textures/texture.js";
import { Vector4 } from "@babylonjs/core/Maths/math.vector.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { describe } from "../basics/errors.js";
import { Field } from "./field.js";
import { redraw } from "../babylon/redraw.js";
import { shader } from "./shaders/picture.field.generated.js";
import type { TextureSource } from "./sharedTextures.js";
import { watchUpdates } from "../babylon/updates.js";

/** A larger picture is scaled down to this many texels: A4 at 175 to the inch, in 16 MB. */
const MOST_TEXELS = 3e6;
const GAMMA = 2.2;

/** A user's picture, copied into a form that filters correctly, and copied again whenever the picture changes. */
class Dye extends Field {
  private copied: unknown;
  private readonly stopWatching: () => void;

  constructor(
    key: string,
    private readonly picture: BaseTexture,
    private readonly repeats: boolean,
    scene: Scene,
  ) {
    super(key, shader, { width: 1, storage: "srgb", anisotropy: 4 }, scene);
    this.setTexture(shader.samplers.picture, picture);
    if (picture.isRenderTarget) this.refreshRate = 1;
    this.stopWatching = watchUpdates(picture, () => {
      this.resetRefreshCounter();
      redraw(scene);
    });
    this.follow();
  }

  override isReadyOrNotBlocking(): boolean {
    this.follow();
    return this.isBaked && !this.isLoading();
  }

  override _shouldRender(): boolean {
    this.follow();
    // Once the user has disposed the picture, the last copy stays.
    return (this.picture.getScene() !== null || !this.isBaked) && super._shouldRender();
  }

  override _rebuild(): void {
    // Babylon would restore it without its sRGB storage, so it is made anew.
    this.copied = undefined;
    super._rebuild();
  }

  override dispose(): void {
    this.stopWatching();
    super.dispose();
  }

  private isLoading(): boolean {
    const { picture } = this;
    return (
      picture instanceof Texture && !!picture.url && !!picture.getScene() && !picture.isReady() && !picture.loadingError
    );
  }

  /** Notices that the picture has loaded, failed, or been replaced. */
  private follow(): void {
    const { picture } = this;
    if (!this.repeats) {
      this.wrapU = picture.wrapU;
      this.wrapV = picture.wrapV;
    }
    const isThere = picture.isReady() && !picture.loadingError;
    const state = isThere ? picture.getInternalTexture() : picture.loadingError;
    if (state === this.copied || !this.isEnabled || (this.isBaked && !picture.getScene())) return;
    this.copied = state;
    if (picture.loadingError) Logger.Error(`The picture ${describe(picture.name)} failed to load, so it is left out.`);
    if (isThere) {
      const { width, height } = picture.getSize();
      const scale = Math.min(Math.sqrt(MOST_TEXELS / (width * height)), 1);
      this.resize({ width: Math.ceil(scale * width), height: Math.ceil(scale * height) }, true);
    }
    const isEncoded = picture.gammaSpace && !picture.getInternalTexture()?._useSRGBBuffer;
    this.setVector4(shader.slots[0], new Vector4(Number(isThere), isEncoded ? GAMMA : 1, 0, 0));
    this.isBaked = false;
    this.resetRefreshCounter();
    this.bakeSoon();
  }
}

const NO_DYE: TextureSource = {
  key: "natural blank",
  create: (scene) =>
    Object.assign(RawTexture.CreateRGBATexture(new Uint8Array(4), 1, 1, scene, false), { isBlocking: false }),
};

/** A picture as shaders/dye.field.glsl encodes it. With no picture it is blank, so one program serves both. */
export function dyeOf(picture: BaseTexture | undefined, { repeats = false } = {}): TextureSource {
  if (!picture) return NO_DYE;
  const key = `natural dye ${picture.uniqueId}${repeats ? " repeating" : ""}`;
  return { key, create: (scene) => new Dye(key, picture, repeats, scene) };
}
