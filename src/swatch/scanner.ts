// Renders a recipe as a flatbed would see it, to be held against a photo; see docs/figures.md.
import type { SurfaceRecipe } from "../apply/surfaces.js";
import type { Rgb } from "../recipe/color.js";
import { bandsOf, SECTORS, type Bands } from "./likeness.js";
import { halvedLuminanceOf, type Pixels } from "./pixels.js";
import { Spectrum } from "./spectrum.js";
import type { Lighting, Shot, Studio } from "./studio.js";
import { trueColorOf } from "./trueColor.js";

/** How a photo was taken. */
export interface Scan {
  /** The meters that a square of it spans, and its pixels. */
  readonly span: number;
  readonly side: number;
  /** Whether it is also compared from twice as far, where a shader has less detail. Those bands come second. */
  readonly hasFarView?: boolean;
  /** Whether a blur has taken most of its finest octave. */
  readonly isSoft?: boolean;
  readonly isLit?: boolean;
  readonly isEndGrain?: boolean;
  /** What else is compared, from squares of luminances and their span. It comes after the bands, as one more. */
  readonly lastBandOf?: (squares: readonly Float32Array[], span: number) => number;
}

const EVEN: Lighting = { fill: 1 };
const RAKING: Lighting = { fill: 0.55, lamp: { intensity: 2, from: [0, 1, -1] } };
/** In meters. */
const NARROWEST_SLAB = 0.15;
const SLAB_DEPTH = 0.03;
/** In pixels. */
const SMALLEST_PROBE = 128;

const fromAfar = (scan: Scan): Scan => ({ ...scan, span: 2 * scan.span, hasFarView: false });

function bandsIn(squares: readonly Float32Array[], { span, lastBandOf }: Scan): Bands {
  const bands = bandsOf(Spectrum.mean(squares.map((square) => Spectrum.of(square))));
  return lastBandOf ? [...bands, lastBandOf(squares, span)] : bands;
}

/** At twice the size that is compared, so that each pixel of that has four samples. */
export function shotFor({ span, side, isLit, isEndGrain }: Scan, seed: number): Shot {
  const width = Math.max(1.1 * span, NARROWEST_SLAB);
  // A check starts from the same place on every piece, so each seed is seen at another.
  const place = [0.618, 0.414].map((step) => (((seed * step) % 1) - 0.5) * (width - 1.05 * span));
  const slab = isEndGrain ? ([width, width, 4 * width] as const) : ([width, 4 * width, SLAB_DEPTH] as const);
  return { shape: { slab }, span, place, side: 2 * side, lighting: isLit ? RAKING : EVEN };
}

/** Makes a match's renders, and counts them. */
export class Scanner {
  private used = 0;

  constructor(
    private readonly studio: Studio,
    private readonly check: () => void,
    readonly most: number,
    private readonly onProgress?: (done: number) => void,
  ) {}

  get left(): number {
    return this.most - this.used;
  }

  /** The mean over the seeds from 1 to `seeds`. */
  async bands(recipe: SurfaceRecipe, scan: Scan, seeds: number): Promise<Bands> {
    const squares: Float32Array[] = [];
    for (let seed = 1; seed <= seeds; seed++) squares.push(await this.square({ ...recipe, seed }, shotFor(scan, seed)));
    const far = scan.hasFarView ? await this.bands(recipe, fromAfar(scan), Math.ceil(seeds / 2)) : [];
    return [...bandsIn(squares, scan), ...far];
  }

  /** How many renders that takes. */
  costOf(scan: Scan, seeds: number): number {
    return seeds + (scan.hasFarView ? Math.ceil(seeds / 2) : 0);
  }

  /** One seed's; or with `isSmall`, those of its middle quarter. Near and far take turns, and each stands in for the other. */
  async probe(recipe: SurfaceRecipe, scan: Scan, seed: number, isSmall: boolean): Promise<Bands> {
    const isFar = scan.hasFarView && seed % 2 === 0;
    const shot = shotFor(isFar ? fromAfar(scan) : scan, seed);
    const share = isSmall && scan.side > SMALLEST_PROBE ? 0.5 : 1;
    const square = await this.square(
      { ...recipe, seed },
      { ...shot, span: share * shot.span, side: share * shot.side },
    );
    const bands = bandsIn([square], { ...scan, span: share * shot.span });
    if (!scan.hasFarView) return bands;
    const [finest, broadest] = [bands.slice(0, SECTORS), bands.slice(-SECTORS)];
    return isFar
      ? [...finest, ...bands.slice(0, -SECTORS), ...bands]
      : [...bands, ...bands.slice(SECTORS), ...broadest];
  }

  look(recipe: SurfaceRecipe, span: number, side: number): Promise<Pixels> {
    this.count();
    return this.studio.render(recipe, { ...shotFor({ span, side }, 1), side }, this.check);
  }

  trueColorOf(recipe: SurfaceRecipe): Promise<Rgb> {
    this.count();
    return trueColorOf(recipe, 0, this.studio, this.check);
  }

  private async square(recipe: SurfaceRecipe, shot: Shot): Promise<Float32Array> {
    this.count();
    return halvedLuminanceOf(await this.studio.render(recipe, shot, this.check));
  }

  private count(): void {
    this.used++;
    this.onProgress?.(this.used / (this.most + 1));
  }
}
