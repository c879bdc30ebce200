import type { Effect } from "@babylonjs/core/Materials/effect.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import { RawTexture } from "@babylonjs/core/Materials/Textures/rawTexture.js";
import { Texture } from "@babylonjs/core/Materials/Textures/texture.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { isStoredAsSrgb } from "../babylon/internals.js";
import { redraw } from "../babylon/redraw.js";
import { watchUpdates } from "../babylon/updates.js";
import { describe } from "../basics/errors.js";
import { Field } from "./field.js";
import { shader } from "./shaders/picture.field.generated.js";
import type { TextureSource } from "./sharedTextures.js";

/** A larger picture is scaled down to this many texels: A4 at 175 to the inch, in 16 MB. */
const MOST_TEXELS = 3e6;
const GAMMA = 2.2;

const isThere = (picture: BaseTexture): boolean => picture.isReady() && !picture.loadingError;

interface CopyOptions {
  readonly repeats?: boolean;
  /** Whether white is a color like any other, and not the lack of a dye. */
  readonly keepsWhite?: boolean;
}

/** A user's picture, copied into a form that filters correctly, and copied again whenever the picture changes. */
class PictureCopy extends Field {
  private copied: unknown;

  constructor(
    key: string,
    private readonly picture: BaseTexture,
    private readonly options: CopyOptions,
    scene: Scene,
  ) {
    super(key, shader, { width: 1, storage: "srgb", anisotropy: 4 }, scene, {});
    const stopWatching = watchUpdates(picture, () => {
      this.baker.isDue = true;
      redraw(scene);
    });
    this.onDisposeObservable.add(stopWatching);
    this.follow();
  }

  override isReadyOrNotBlocking(): boolean {
    this.follow();
    return this.baker.isBaked && !this.isLoading();
  }

  /** At the picture's size. After a lost context, Babylon would bring the texels back without their sRGB storage. */
  protected override bakeAnew(): void {
    const { width, height } = isThere(this.picture) ? this.picture.getSize() : this.getSize();
    const scale = Math.min(Math.sqrt(MOST_TEXELS / (width * height)), 1);
    this.baker.allocate({ width: Math.ceil(scale * width), height: Math.ceil(scale * height), storage: "srgb" });
    super.bakeAnew();
  }

  protected override startFrame(): void {
    this.follow();
    // Once the user has disposed the picture, the last copy stays.
    if (this.picture.getScene() || !this.baker.isBaked) this.bakeIfDue(this.picture.isRenderTarget);
  }

  protected override bind(effect: Effect): void {
    const { picture } = this;
    const isEncoded = picture.gammaSpace && !isStoredAsSrgb(picture);
    effect.setFloat4(
      shader.slots[0],
      Number(isThere(picture)),
      isEncoded ? GAMMA : 1,
      Number(!!this.options.keepsWhite),
      0,
    );
    effect.setTexture(shader.samplers.picture, picture);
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
    if (!this.options.repeats) {
      this.wrapU = picture.wrapU;
      this.wrapV = picture.wrapV;
    }
    const state = isThere(picture) ? picture.getInternalTexture() : picture.loadingError;
    if (state === this.copied || !this.getScene() || (this.baker.isBaked && !picture.getScene())) return;
    this.copied = state;
    if (picture.loadingError) Logger.Error(`The picture ${describe(picture.name)} failed to load, so it is left out.`);
    this.bakeAnew();
  }
}

const BLANK: TextureSource = {
  key: "natural blank",
  create: (scene) =>
    Object.assign(RawTexture.CreateRGBATexture(new Uint8Array(4), 1, 1, scene, false), { isBlocking: false }),
};

/** A picture as shaders/picture.field.glsl encodes it. With no picture it is blank, so one program serves both. */
export function copyOfPicture(picture: BaseTexture | undefined, options: CopyOptions = {}): TextureSource {
  if (!picture) return BLANK;
  const key = `natural picture ${picture.uniqueId} ${JSON.stringify(options)}`;
  return { key, create: (scene) => new PictureCopy(key, picture, options, scene) };
}
