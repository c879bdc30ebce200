// From the passes of a surface to the maps and factors of a glTF material.
import { BRIGHTEST } from "./bakeShader.js";
import type { Canvas, Detail } from "./canvas.js";
import type { CapturedSurface } from "./capturedSurface.js";
import { encode, type ImageFile } from "./encode.js";
import type { Job } from "./job.js";
import { Levels } from "./levels.js";
import type { PassRequest } from "./passRenderer.js";
import { forEachTexel, type Pixels } from "./pixels.js";

/**
 * Each is the glTF texture of that name. `orm` is occlusion, roughness and metalness; `clearcoat` has its roughness
 * too; and `occlusion` is the shade of a curtain's folds.
 */
export type MapName =
  | "baseColor"
  | "normal"
  | "orm"
  | "occlusion"
  | "specularColor"
  | "anisotropy"
  | "clearcoat"
  | "clearcoatNormal"
  | "sheenColor"
  | "diffuseTransmissionColor";

/** The numbers that go with the maps, named as in glTF. A lobe that the surface lacks has none. */
export interface Factors {
  metallicFactor?: number;
  specularFactor?: number;
  specularColorFactor?: number[];
  anisotropyStrength?: number;
  anisotropyRotation?: number;
  clearcoatFactor?: number;
  sheenColorFactor?: number[];
  sheenRoughnessFactor?: number;
  diffuseTransmissionFactor?: number;
}

export interface BakedMap extends ImageFile {
  /** Which of a layout's sets of UVs it is on. */
  readonly layer: number;
}

export interface MapSet {
  readonly maps: Partial<Record<MapName, BakedMap>>;
  readonly factors: Factors;
  readonly tileSize: Canvas["tileSize"];
  readonly isBlended: boolean;
  readonly hasHoles: boolean;
}

export interface MapsRequest {
  readonly canvas: Canvas;
  /** For what a tile cannot hold: the model's own normal map, and the shade of a curtain's folds. */
  readonly shapeCanvas?: Canvas | undefined;
  readonly foldCanvas?: Canvas | undefined;
  /** What the base color is brightened by, for vertex colors to take back. */
  readonly headroom?: number;
  readonly surface: CapturedSurface;
  readonly isBlended: boolean;
  readonly isPlain: boolean;
  readonly mimeType: string;
}

/** What glTF's specular color multiplies. */
const DIELECTRIC_F0 = 0.04;
/** A lobe that is weaker than this everywhere is left out. */
const NEGLIGIBLE = 0.002;
/** A color that is this near its peak all over needs no map. */
const EVEN = 0.98;
/** The share of a map that a factor is chosen to suit. The rest may clip. */
const MOST = 0.85;
/** Room in the transmitted color for what is brighter than most: the gaps between threads, or a watermark. */
const GLOW_HEADROOM = 1.15;
/** A tile whose highlights agree this well, or are weaker than this, needs no map of their direction. */
const ONE_DIRECTION = 0.9;
const FAINT_ANISOTROPY = 0.25;
/** How much deeper the shade of a fold is made for a luster, which an occlusion map fails to darken. */
const UNSHADED_LUSTER = 1.3;
/** Each pass's share of the progress, by its texels. */
const SHARES = { full: 0.27, half: 0.065, far: 0.01, mean: 0.01 };

/** Two angles from the normal that a product is much seen at, and how much more of a sheen shows at the second. */
const [FACING, SLANTING] = [30, 72].map((degrees) => (degrees * Math.PI) / 180);
const SHEEN_RISE = 0.33;
/** The second color of a shot cloth spreads far in from its outline. */
const SHOT_ROUGHNESS = 0.55;
/** Of all that is seen of a product: the share that is slanting, and how much shows of what passes. */
const SLANTING_SHARE = 0.3;
const PASSED_SEEN = 0.3;
const GRAY_HIGHLIGHT = 0.022;
/** The gaps of a sheer cloth close as it turns away. They are baked as they look from this angle. */
const THROUGH_GAPS = Math.PI / 4;
/** About how much of a white sheen shows: at the first of those angles, and over all of a product. */
const sheenWhenFacing = (roughness: number): number => 0.22 * Math.max(roughness - 0.2, 0);
const sheenOverall = (roughness: number): number => 0.27 * Math.max(roughness - 0.1, 0);

/** A tile's color from the upper or the lower diagonal. */
function tileColorAt(angle: number, side: number): PassRequest {
  const step = Math.tan(angle) * Math.SQRT1_2;
  return { pass: "color", range: BRIGHTEST, lean: [step, side * step] };
}

class MapSetBuilder {
  readonly maps: MapSet["maps"] = {};
  readonly factors: Factors = {};
  /** The share of the base color that glTF's layers leave to be seen. The live surface has divided the light already. */
  private seen = 1;
  /** The mean that a tile's color must have. An atlas keeps its own. */
  private tone: number[] | undefined;
  /** The mean shares of the light that are mirrored, and that pass. */
  private luster = 0;
  private glow = 0;
  /** The metalness that stands for a dyed luster, in a viewer whose other highlights are gray. */
  private metal = 0;

  constructor(
    private readonly job: Job,
    private readonly request: MapsRequest,
  ) {}

  /** A pile or a fuzz grows lighter as it turns from the eye. In glTF only the sheen can, so it takes that on. */
  async addSheen(): Promise<void> {
    let sheen = await this.levels({ pass: "sheen" }, "far");
    const { isShot } = this.request.surface.baking;
    const roughness = isShot ? SHOT_ROUGHNESS : sheen.meanOf(3);
    let mean = sheen.meanColor;
    if (this.request.canvas.tileSize) {
      const [facing, slanting] = isShot
        ? await this.shotTones()
        : [await this.toneAt(FACING), await this.toneAt(SLANTING)];
      const room = 1 - Math.max(...mean);
      const rise = facing.map((value, at) => Math.max(slanting[at] - (isShot ? 0.7 * value : value), 0) / SHEEN_RISE);
      const added = rise.map((value) => value * Math.min(room / (Math.max(...rise) || 1), 1));
      // Where it is mostly that, it shows the pile's crushed patches.
      if (Math.max(...added) > Math.max(...mean)) sheen = await this.levels(tileColorAt(FACING, 1), "far");
      mean = mean.map((value, at) => value + added[at]);
      this.tone = facing.map((value, at) => Math.max(value - added[at] * sheenWhenFacing(roughness), value / 2));
    }
    const strength = Math.max(...mean);
    if (strength < NEGLIGIBLE) return;
    // glTF's sheen dims the color under it, which the live one does not. On a tile it gives most of that back itself.
    const { tone } = this;
    if (tone && !isShot) mean = mean.map((value, at) => Math.min(value + strength * tone[at], 1));
    this.seen *= 1 - (Math.max(...mean) - (tone ? strength : 0)) * sheenOverall(roughness);
    const hasMap = sheen.highest(1) > NEGLIGIBLE;
    Object.assign(this.factors, { sheenColorFactor: hasMap ? [1, 1, 1] : mean, sheenRoughnessFactor: roughness });
    if (hasMap) await this.keep("sheenColor", await sheen.toSrgb(mean));
  }

  async addSpecular(): Promise<void> {
    const specular = await this.levels({ pass: "specular" }, "far");
    const [grazing, peak] = [specular.meanOf(3), specular.highest(1) || 1];
    const mean = specular.meanColor.map((value) => value / peak);
    const scale = peak / (DIELECTRIC_F0 * grazing * this.seen);
    this.luster = Math.max(...specular.meanColor);
    this.factors.specularFactor = grazing;
    this.factors.specularColorFactor = [scale, scale, scale];
    if (Math.min(...mean) < EVEN) await this.keep("specularColor", await specular.toSrgb(mean));
  }

  async addAnisotropy(): Promise<void> {
    const pixels = await this.draw({ pass: "anisotropy" }, "far");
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
    const coat = await this.levels({ pass: "coat" }, "half");
    if (coat.meanOf(0) < NEGLIGIBLE) return;
    // Babylon's loader reads this channel as sRGB, which changes nothing at 1. So the factor holds the strength.
    const { data } = coat.pixels;
    const peak = coat.topOf(0, MOST) || 255;
    await forEachTexel(this.job, coat.pixels, (at) => (data[at] *= 255 / peak));
    this.factors.clearcoatFactor = peak / 255;
    await this.keep("clearcoat", coat.pixels);
    // The carving in a model's own normal map needs every texel.
    const detail = this.request.surface.shape ? "full" : "half";
    await this.keep("clearcoatNormal", await this.draw({ pass: "coatNormal" }, detail));
  }

  /** glTF's transmission takes its light from the base color, so the two are divided together. */
  async addColor(): Promise<void> {
    const { surface, isBlended, headroom = 1 } = this.request;
    const color = await this.fullColor();
    const tone = (this.tone ?? color.meanColor).map((value) => headroom * value);
    if (surface.program.lobes.includes("translucency"))
      await this.addTransmission((this.tone ? Math.max(...tone) : color.highest(MOST)) / this.seen);
    const mean = tone.map((value) => value / this.seen);
    await this.keep("baseColor", await color.toSrgb(mean, isBlended || !!surface.cutout));
  }

  /** The base color alone, with the light of the lobes that a plain viewer lacks: what they add on the whole. */
  async addPlainColor(): Promise<void> {
    const { canvas, surface, isBlended } = this.request;
    const color = await this.fullColor();
    let mean = color.meanColor;
    const add = (light: readonly number[], share: number): number[] =>
      mean.map((value, at) => value + share * light[at]);
    if (canvas.tileSize) {
      const [facing, slanting] = [await this.toneAt(FACING), await this.toneAt(SLANTING)];
      mean = facing.map((value, at) => value + SLANTING_SHARE * (slanting[at] - value));
    }
    const { lobes } = surface.program;
    if (lobes.includes("sheen")) {
      const [sheen, specular] = [
        await this.levels({ pass: "sheen" }, "far"),
        await this.levels({ pass: "specular" }, "far"),
      ];
      // A luster takes its light from the color under it. The viewer adds a gray highlight of its own.
      const dyed = specular.meanColor.map((value) => Math.max(value - GRAY_HIGHLIGHT, 0));
      mean = mean.map((value, at) =>
        Math.max(value * (1 - specular.meanColor[at]) + specular.meanColor[at] - GRAY_HIGHLIGHT, value / 2),
      );
      this.metal = Math.min(Math.max(...dyed) / Math.max(...mean, NEGLIGIBLE), MOST);
      mean = add(sheen.meanColor, sheenOverall(sheen.meanOf(3)));
    }
    if (lobes.includes("translucency"))
      mean = add((await this.levels({ pass: "transmission" }, "far")).meanColor, PASSED_SEEN);
    await this.keep("baseColor", await color.toSrgb(mean, isBlended || !!surface.cutout));
  }

  async addRelief(): Promise<void> {
    const { shapeCanvas } = this.request;
    await this.keep("normal", await this.draw({ pass: "normal" }, "full", shapeCanvas), { layer: shapeCanvas ? 1 : 0 });
    let orm = await this.levels({ pass: "orm" }, "far");
    this.factors.metallicFactor = Number(orm.meanOf(2) > 0);
    // A foil has sharp edges.
    if (this.factors.metallicFactor) orm = await this.levels({ pass: "orm" }, "full");
    else if (this.metal > 0) {
      const { data } = orm.pixels;
      await forEachTexel(this.job, orm.pixels, (at) => (data[at + 2] = 255 * this.metal));
      this.factors.metallicFactor = 1;
    }
    await this.keep("orm", orm.pixels);
  }

  /** Viewers hardly shade a luster by an occlusion map, so the rest of the cloth is shaded the more. */
  async addFolds(canvas: Canvas): Promise<void> {
    const pixels = await canvas.draw({ pass: "orm" }, "full");
    const { data } = pixels;
    const depth = 1 + UNSHADED_LUSTER * Math.min(this.luster / (Math.max(...(this.tone ?? [1])) + this.glow || 1), 1);
    await forEachTexel(this.job, pixels, (at) => data.fill(255 - depth * (255 - data[at]), at, at + 3));
    await this.keep("occlusion", pixels, { layer: 1 });
  }

  private fullColor(): Promise<Levels> {
    const { canvas, isBlended } = this.request;
    return this.levels(canvas.tileSize ? tileColorAt(isBlended ? THROUGH_GAPS : FACING, 1) : { pass: "color" }, "full");
  }

  private async addTransmission(reflected: number): Promise<void> {
    const far = await this.levels({ pass: "transmission" }, "far");
    if (far.highest(1) < NEGLIGIBLE) return;
    const passed = far.highest(MOST) || far.highest(1);
    // Where the two add up to more than all the light, the face keeps its color and the glow is dimmed.
    const share = Math.min(GLOW_HEADROOM * passed, Math.max(1 - reflected, passed / 2), MOST);
    const near = this.request.canvas.tileSize ? await this.levels({ pass: "transmission" }, "half") : far;
    const mean = far.meanColor.map((value) => value / Math.max(share, passed));
    await this.keep("diffuseTransmissionColor", await near.toSrgb(mean));
    this.factors.diffuseTransmissionFactor = share;
    this.seen *= 1 - share;
    this.glow = Math.max(...far.meanColor);
  }

  /**
   * A tile's mean color at an angle, on both diagonals, which favors neither the warp nor the weft nor the nap. It is
   * taken from afar: close up a thread is brightened for the shade of its slopes, but a normal map's mip levels are flat.
   */
  private async toneAt(angle: number): Promise<number[]> {
    const up = await this.levels(tileColorAt(angle, 1), "mean");
    const down = await this.levels(tileColorAt(angle, -1), "mean");
    return up.meanColor.map((value, at) => (value + down.meanColor[at]) / 2);
  }

  /** A sheen only adds. So the face leans to the color that is seen along u, and the sheen brings the other. */
  private async shotTones(): Promise<number[][]> {
    const across = await this.levels({ pass: "color", range: BRIGHTEST, lean: [Math.tan(FACING), 0] }, "mean");
    const along = await this.levels({ pass: "color", range: BRIGHTEST, lean: [0, Math.tan(SLANTING)] }, "mean");
    return [across.meanColor, along.meanColor];
  }

  private draw(request: PassRequest, detail: Detail, canvas = this.request.canvas): Promise<Pixels> {
    const share = SHARES[detail === "far" && !canvas.tileSize ? "half" : detail];
    return this.job.part(share, () => canvas.draw(request, detail));
  }

  private async levels(request: PassRequest, detail: Detail): Promise<Levels> {
    return Levels.of(this.job, await this.draw(request, detail), request.range);
  }

  private async keep(name: MapName, pixels: Pixels, { layer = 0 } = {}): Promise<void> {
    this.maps[name] = { ...(await encode(this.job, pixels, this.request.mimeType)), layer };
  }
}

export async function bakeMaps(job: Job, request: MapsRequest): Promise<MapSet> {
  const { surface, canvas, isBlended, isPlain } = request;
  const { lobes } = surface.program;
  const builder = new MapSetBuilder(job, request);
  if (!isPlain) {
    if (lobes.includes("sheen")) await builder.addSheen();
    await builder.addSpecular();
    if (lobes.includes("anisotropy") && !surface.baking.isCreased) await builder.addAnisotropy();
  }
  if (lobes.includes("clearCoat")) await builder.addCoat();
  await (isPlain ? builder.addPlainColor() : builder.addColor());
  await builder.addRelief();
  if (request.foldCanvas) await builder.addFolds(request.foldCanvas);
  return {
    maps: builder.maps,
    factors: builder.factors,
    tileSize: canvas.tileSize,
    isBlended,
    hasHoles: !!surface.cutout,
  };
}
