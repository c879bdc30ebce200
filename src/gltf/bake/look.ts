// From the passes of a surface to the maps and factors of a glTF material.
import type { Lobe } from "../../surface/definition.js";
import { BRIGHTEST, type Pass } from "./bakeShader.js";
import type { Canvas, Detail } from "./canvas.js";
import type { Job } from "./job.js";
import { Levels } from "./levels.js";
import { encode, forEachTexel, type Pixels } from "./pixels.js";

/** Each is the glTF texture of that name. `orm` is occlusion, roughness and metalness; `clearcoat` has its roughness too. */
export type MapName =
  | "baseColor"
  | "normal"
  | "orm"
  | "specularColor"
  | "anisotropy"
  | "clearcoat"
  | "clearcoatNormal"
  | "sheenColor"
  | "diffuseTransmissionColor";

/** The numbers that go with the maps, named as in glTF. A lobe that the surface lacks has none. */
export interface Factors {
  specularFactor?: number;
  specularColorFactor?: number[];
  anisotropyStrength?: number;
  anisotropyRotation?: number;
  clearcoatFactor?: number;
  sheenColorFactor?: number[];
  sheenRoughnessFactor?: number;
  diffuseTransmissionFactor?: number;
}

export interface Look {
  readonly maps: Partial<Record<MapName, { bytes: Uint8Array<ArrayBuffer>; mimeType: string }>>;
  readonly factors: Factors;
  readonly tileSize: Canvas["tileSize"];
  readonly isBlended: boolean;
}

export interface LookRequest {
  readonly canvas: Canvas;
  /** The same canvas, unless a tile has to carry the model's own normal map. */
  readonly normalCanvas: Canvas;
  readonly lobes: readonly Lobe[];
  readonly isBlended: boolean;
  readonly mimeType: string;
}

/** What glTF's specular color multiplies. */
const DIELECTRIC_F0 = 0.04;
/** A lobe that is weaker than this everywhere is left out. */
const NEGLIGIBLE = 0.002;
/** The share of a map that a factor is chosen to suit. The rest may clip. */
const MOST = 0.98;
/** Room in the transmitted color for the gaps between threads, which are brighter than the mean. */
const GAP_HEADROOM = 1.15;
/** A tile whose highlights agree this well, or are weaker than this, needs no map of their direction. */
const ONE_DIRECTION = 0.9;
const FAINT_ANISOTROPY = 0.25;
/** Each pass's share of the progress, by its texels. */
const SHARES = { full: 0.27, half: 0.065, far: 0.01 };

/** About how much light a white sheen takes from the layers under it, at the angles that a product is seen from. */
const sheenAlbedo = (roughness: number): number => 0.27 * Math.max(roughness - 0.1, 0);

class Darkroom {
  readonly maps: Look["maps"] = {};
  readonly factors: Factors = {};
  /** The share of the base color that glTF's layers leave to be seen. The live surface has divided the light already. */
  private seen = 1;

  constructor(
    private readonly job: Job,
    private readonly request: LookRequest,
  ) {}

  async addSheen(): Promise<void> {
    const sheen = await this.levels("sheen", "far");
    const mean = sheen.meanColor;
    if (sheen.highest(1) < NEGLIGIBLE) return;
    const roughness = sheen.meanOf(3);
    this.seen *= 1 - Math.max(...mean) * sheenAlbedo(roughness);
    Object.assign(this.factors, { sheenColorFactor: [1, 1, 1], sheenRoughnessFactor: roughness });
    await this.keep("sheenColor", await sheen.develop(mean));
  }

  async addSpecular(): Promise<void> {
    const specular = await this.levels("specular", "far");
    const [grazing, peak] = [specular.meanOf(3), specular.highest(1) || 1];
    const mean = specular.meanColor.map((value) => value / peak);
    const scale = peak / (DIELECTRIC_F0 * grazing * this.seen);
    this.factors.specularFactor = grazing;
    this.factors.specularColorFactor = [scale, scale, scale];
    if (Math.min(...mean) < MOST) await this.keep("specularColor", await specular.develop(mean));
  }

  async addAnisotropy(): Promise<void> {
    const pixels = await this.draw("anisotropy", "far");
    const { data } = pixels;
    // A direction and its opposite are one, so it is the doubled angles that are averaged.
    let [cos, sin, strength] = [0, 0, 0];
    await forEachTexel(this.job, pixels, (at) => {
      const doubled = 2 * Math.atan2(data[at + 1] - 127.5, data[at] - 127.5);
      const weight = ((data[at + 2] / 255) * 4) / data.length;
      cos += weight * Math.cos(doubled);
      sin += weight * Math.sin(doubled);
      strength += weight;
    });
    const agreed = Math.hypot(cos, sin);
    if (this.request.canvas.tileSize && (agreed > ONE_DIRECTION * strength || strength < FAINT_ANISOTROPY)) {
      Object.assign(this.factors, { anisotropyStrength: agreed, anisotropyRotation: Math.atan2(sin, cos) / 2 });
    } else {
      this.factors.anisotropyStrength = 1;
      await this.keep("anisotropy", pixels);
    }
  }

  async addCoat(): Promise<void> {
    const coat = await this.levels("coat", "half");
    if (coat.meanOf(0) < NEGLIGIBLE) return;
    this.factors.clearcoatFactor = 1;
    await this.keep("clearcoat", coat.pixels);
    await this.keep("clearcoatNormal", await this.draw("coatNormal", "half"));
  }

  /** glTF's transmission takes its light from the base color, so the two are divided together. */
  async addColor(): Promise<void> {
    const { canvas, lobes, isBlended } = this.request;
    const range = canvas.tileSize ? BRIGHTEST : 1;
    const color = await this.levels("color", "full", range);
    // A thread's slopes are brightened for the shade that they will be in, but the mip levels of a normal map are flat.
    const farColor = canvas.tileSize ? await this.levels("color", "far", range) : color;
    const farPassed = lobes.includes("translucency") ? await this.levels("transmission", "far") : null;
    if (farPassed && farPassed.highest(1) > NEGLIGIBLE) {
      const [passed, reflected] = [farPassed.highest(MOST) || farPassed.highest(1), farColor.highest(MOST) / this.seen];
      // Where the two add up to more than all the light, the face keeps its color and the glow is dimmed.
      const share = Math.min(GAP_HEADROOM * passed, Math.max(1 - reflected, passed / 2), MOST);
      const mean = farPassed.meanColor.map((value) => value / Math.max(share, passed));
      const near = canvas.tileSize ? await this.levels("transmission", "half") : farPassed;
      await this.keep("diffuseTransmissionColor", await near.develop(mean));
      this.factors.diffuseTransmissionFactor = share;
      this.seen *= 1 - share;
    }
    const mean = farColor.meanColor.map((value) => value / this.seen);
    await this.keep("baseColor", await color.develop(mean, isBlended), isBlended ? "image/png" : undefined);
  }

  async addRelief(): Promise<void> {
    await this.keep("normal", await this.draw("normal", "full", 1, this.request.normalCanvas));
    await this.keep("orm", await this.draw("orm", "far"));
  }

  private draw(pass: Pass, detail: Detail, range = 1, canvas = this.request.canvas): Promise<Pixels> {
    const share = SHARES[detail === "far" && !canvas.tileSize ? "half" : detail];
    return this.job.part(share, () => canvas.draw({ pass, range }, detail));
  }

  private async levels(pass: Pass, detail: Detail, range = 1): Promise<Levels> {
    return Levels.of(this.job, await this.draw(pass, detail, range), range);
  }

  private async keep(name: MapName, pixels: Pixels, mimeType = this.request.mimeType): Promise<void> {
    this.maps[name] = { bytes: await encode(this.job, pixels, mimeType), mimeType };
  }
}

export async function bakeLook(job: Job, request: LookRequest): Promise<Look> {
  const { lobes, canvas, isBlended } = request;
  const room = new Darkroom(job, request);
  if (lobes.includes("sheen")) await room.addSheen();
  await room.addSpecular();
  if (lobes.includes("anisotropy")) await room.addAnisotropy();
  if (lobes.includes("clearCoat")) await room.addCoat();
  await room.addColor();
  await room.addRelief();
  return { maps: room.maps, factors: room.factors, tileSize: canvas.tileSize, isBlended };
}
