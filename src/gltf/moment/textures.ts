import { Constants } from "@babylonjs/core/Engines/constants.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import { InternalTextureSource, type InternalTexture } from "@babylonjs/core/Materials/Textures/internalTexture.js";
import { ProceduralTexture } from "@babylonjs/core/Materials/Textures/Procedurals/proceduralTexture.js";
import { Texture } from "@babylonjs/core/Materials/Textures/texture.js";
import { SerializationHelper } from "@babylonjs/core/Misc/decorators.serialization.js";
import { GetTextureDataAsync } from "@babylonjs/core/Misc/textureTools.js";
import { isStoredAsSrgb, setTexels } from "../../babylon/internals.js";
import { describe } from "../../basics/errors.js";
import type { Job } from "../bake/job.js";
import { always, standIn } from "./standIn.js";

export const isFromUrl = ({ source }: InternalTexture): boolean => source === InternalTextureSource.Url;

export const cannotExport = (role: string, { name }: { name: string }, reason: string): string =>
  `The ${role} ${describe(name)} cannot be exported: ${reason}.`;

/** These can be read only by drawing them, which has to wait for a shader. */
const UNREADABLE_FORMATS: number[] = [
  Constants.TEXTUREFORMAT_ALPHA,
  Constants.TEXTUREFORMAT_LUMINANCE,
  Constants.TEXTUREFORMAT_LUMINANCE_ALPHA,
];

/** Copies of textures, which last as long as the job, whether the user redraws, moves or disposes their own. */
export class HeldTextures {
  private readonly copies = new Map<BaseTexture, Texture>();
  private readonly tasks: (() => Promise<void>)[] = [];

  constructor(private readonly job: Job) {}

  /** The copy has its texels once `whenReady` is over. `role` and `material` are for the message of an error. */
  hold(live: BaseTexture, role: string, material: string): Texture {
    const known = this.copies.get(live);
    if (known) return known;
    const fail = (reason: string): never => {
      throw new Error(`${cannotExport(role, live, reason)} It is on the material ${describe(material)}.`);
    };
    if (live.loadingError) fail("it failed to load");
    // Asked first, because that starts the load of a delayed texture.
    const isReady = live.isReady();
    const internal = live.getInternalTexture() ?? fail("it has been disposed, or has no content");
    const copy = this.share(live, internal);
    this.copies.set(live, copy);
    if (isFromUrl(internal)) {
      this.tasks.push(async () => {
        await this.job.until(() => internal.isReady || live.loadingError);
        if (live.loadingError) fail("it failed to load");
      });
    } else if (isReady) {
      const reading = UNREADABLE_FORMATS.includes(internal.format) ? null : copy.readPixels();
      this.tasks.push(() => this.fill(copy, reading));
    } else if (live instanceof ProceduralTexture) {
      this.tasks.push(async () => {
        await this.job.until(() => !live.getScene() || live.isReady() || !!live.getEffect()?.getCompilationError());
        if (!live.getScene() || !live.isReady()) fail("it was never drawn");
        live.render();
        await this.fill(copy, copy.readPixels());
      });
    } else {
      fail("it has no content yet");
    }
    return copy;
  }

  async whenReady(): Promise<void> {
    for (const task of this.tasks) await task();
  }

  /** Another texture on the same texels, which the scene does not list. */
  private share(live: BaseTexture, internal: InternalTexture): Texture {
    const { scene } = this.job;
    const mimeType = live instanceof Texture ? live.mimeType : undefined;
    const copy = SerializationHelper.Clone(() => new Texture(null, scene, { mimeType }), live as Texture);
    scene.removeTexture(copy);
    copy.isRenderTarget = false;
    internal.incrementReferences();
    setTexels(copy, internal);
    this.job.finally(() => copy.dispose());
    return copy;
  }

  /** Gives a copy texels of its own, from a read that was started earlier, if there is one. */
  private async fill(copy: Texture, reading: Promise<ArrayBufferView> | null): Promise<void> {
    const shared = copy.getInternalTexture() as InternalTexture;
    const { width, height, generateMipMaps, samplingMode } = shared;
    const { gammaSpace } = copy;
    // Babylon would change the colors of a linear texture as it draws it.
    const source = standIn(copy, { readPixels: always(reading), gammaSpace: true });
    const data = await this.job.wait(GetTextureDataAsync(source, width, height, 0, 0, reading === null));
    const [format, type] = [Constants.TEXTUREFORMAT_RGBA, Constants.TEXTURETYPE_UNSIGNED_BYTE];
    const layout = [width, height, format, generateMipMaps, false, samplingMode, null, type] as const;
    setTexels(copy, shared.getEngine().createRawTexture(data, ...layout, 0, isStoredAsSrgb(copy)));
    copy.gammaSpace = gammaSpace;
    shared.dispose();
  }
}
