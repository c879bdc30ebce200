import type { WEAVES } from "../drafts/namedWeaves.js";

/** A cloth as it comes off the loom: its own values of the parameters with these names. */
export interface Fabric {
  readonly weave: keyof typeof WEAVES;
  readonly knit?: "jersey" | "rib";
  readonly warpColor: string;
  readonly weftColor: string;
  readonly warpPitch: number;
  readonly weftPitch: number;
  readonly cover: number;
  /** What the warp and the weft each fill, for each of `cover`. It has no parameter. */
  readonly fullness?: readonly [number, number];
  readonly crimp?: number;
  readonly gapShade?: number;
  readonly diffusion?: number;
  readonly unevenness: number;
  readonly heather: number;
  readonly barring?: number;
  readonly crepe?: number;
  readonly glints?: number;
  readonly slubs?: number;
  readonly twist: number;
  readonly fuzz?: number;
  readonly nap?: number;
  readonly lint?: number;
  readonly loops?: number;
  readonly pile?: number;
  readonly wales?: number;
  readonly mottling: number;
  readonly streaks?: number;
  readonly creases: number;
  readonly wear?: number;
  readonly roughness: number;
  readonly luster?: number;
  readonly shot?: number;
  readonly sheen: number;
  readonly sheenRoughness: number;
  readonly translucency: number;
  readonly sheer?: number;
}

const FLAX = {
  crimp: 0.7,
  twist: 0.4,
  fuzz: 0.25,
  mottling: 0.4,
  creases: 0.7,
  roughness: 0.75,
  luster: 0.08,
  sheen: 0.4,
  sheenRoughness: 0.55,
};
const COTTON = {
  twist: 0.65,
  fuzz: 0.35,
  mottling: 0.25,
  creases: 0.4,
  roughness: 0.88,
  sheen: 0.35,
  sheenRoughness: 0.6,
};
const FILAMENT = {
  twist: 0.03,
  lint: 0.02,
  unevenness: 0.2,
  heather: 0.12,
  mottling: 0.1,
  sheen: 0.2,
  sheenRoughness: 0.3,
};
const FLEECE = {
  twist: 0.8,
  fuzz: 1,
  mottling: 0.35,
  creases: 0.1,
  roughness: 0.96,
  sheen: 0.7,
  sheenRoughness: 0.82,
  translucency: 0.06,
};

// prettier-ignore
export const FABRICS = {
  linen: {
    ...FLAX, weave: "plain", warpColor: "#b9ab92", weftColor: "#c3b79f", warpPitch: 0.0016, weftPitch: 0.0016, cover: 0.8,
    gapShade: 0.3, unevenness: 1, heather: 0.25, slubs: 0.8, fuzz: 0.4, translucency: 0.6,
  },
  silk: {
    ...FILAMENT, weave: "satin", warpColor: "#92202b", weftColor: "#b8803a", warpPitch: 0.0007, weftPitch: 0.0007, cover: 1,
    fullness: [1.3, 0.45], crimp: 0.3, crepe: 0.35, heather: 0.3, slubs: 0.15, creases: 0.15, roughness: 0.4, luster: 1, shot: 0.7,
    translucency: 0.8,
  },
  wool: {
    ...FLEECE, weave: "twill", warpColor: "#535d62", weftColor: "#5e666a", warpPitch: 0.0026, weftPitch: 0.0026, cover: 0.98,
    crimp: 0.65, gapShade: 0.3, unevenness: 0.7, heather: 0.3, crepe: 0.4, slubs: 0.2, nap: 0.3,
  },
  fineLinen: {
    ...FLAX, weave: "plain", warpColor: "#d5cfc1", weftColor: "#d9d4c6", warpPitch: 0.00056, weftPitch: 0.00068, cover: 0.76,
    fullness: [1, 0.93], crimp: 0.74, unevenness: 1.05, heather: 0.07, barring: 0.46, crepe: 0.35, slubs: 0.6, mottling: 0.06, streaks: 0.07, creases: 1,
    translucency: 0.8,
  },
  canvas: {
    ...COTTON, weave: "plain", warpColor: "#cfc0a0", weftColor: "#c9b998", warpPitch: 0.0006, weftPitch: 0.00095, cover: 0.98,
    fullness: [1, 0.75], crimp: 0.7, gapShade: 0.1, unevenness: 0.5, heather: 0.22, crepe: 0.35, slubs: 0.25, twist: 0.85, translucency: 0.25,
  },
  denim: {
    ...COTTON, weave: "denimTwill", warpColor: "#243a5c", weftColor: "#7b8aa0", warpPitch: 0.00041, weftPitch: 0.00059, cover: 1,
    fullness: [1.12, 0.55], crimp: 0.6, unevenness: 0.8, heather: 0.65, barring: 0.66, crepe: 0.5, glints: 0.6, slubs: 0.4, fuzz: 0.7,
    mottling: 0.25, streaks: 0.05, translucency: 0.05,
  },
  herringbone: {
    ...FLEECE, weave: "herringbone", warpColor: "#3d342d", weftColor: "#988b78", warpPitch: 0.001, weftPitch: 0.0011, cover: 0.97,
    crimp: 0.7, diffusion: 0.2, unevenness: 0.7, heather: 0.6, crepe: 0.5, slubs: 0.4, fuzz: 0.8, nap: 0.15,
  },
  oxford: {
    ...COTTON, weave: "basket", warpColor: "#7096c8", weftColor: "#e4e6ea", warpPitch: 0.00027, weftPitch: 0.00053, cover: 0.92,
    crimp: 0.7, diffusion: 0.15, unevenness: 0.45, heather: 0.18, crepe: 0.4, twist: 0.45, fuzz: 0.3, mottling: 0.08, luster: 0.08,
    translucency: 0.55,
  },
  voile: {
    ...COTTON, weave: "plain", warpColor: "#e6e3dc", weftColor: "#e6e3dc", warpPitch: 0.00039, weftPitch: 0.00042, cover: 0.33,
    unevenness: 0.7, heather: 0.08, twist: 0.9, fuzz: 0.08, mottling: 0.05, creases: 0.2, translucency: 0.9, sheer: 1,
  },
  taffeta: {
    ...FILAMENT, weave: "plain", warpColor: "#1f7078", weftColor: "#8f2c78", warpPitch: 0.00015, weftPitch: 0.00025, cover: 1,
    crimp: 0.2, unevenness: 0.5, heather: 0.35, barring: 0.7, slubs: 0.5, creases: 1, roughness: 0.44, luster: 0.8, shot: 1, translucency: 0.4,
  },
  velvet: {
    ...FILAMENT, weave: "plain", warpColor: "#1d5a44", weftColor: "#1d5a44", warpPitch: 0.00029, weftPitch: 0.00029, cover: 1,
    pile: 1, fuzz: 0.5, mottling: 0.55, lint: 0.15, creases: 0.1, roughness: 0.52, luster: 0.6, sheen: 1, sheenRoughness: 0.42, translucency: 0.02,
  },
  boucle: {
    ...FLEECE, weave: "plain", warpColor: "#d6cdbb", weftColor: "#d2c8b4", warpPitch: 0.002, weftPitch: 0.002, cover: 0.9,
    unevenness: 1, heather: 0.12, gapShade: 0.35, loops: 1, sheen: 0.4,
  },
  corduroy: {
    ...COTTON, weave: "plain", warpColor: "#8a5a2e", weftColor: "#8a5a2e", warpPitch: 0.00038, weftPitch: 0.00045, cover: 1,
    unevenness: 0.4, heather: 0.1, pile: 1, wales: 0.8, nap: 0.1, mottling: 0.45, creases: 0.2, sheen: 0.7, sheenRoughness: 0.5,
    translucency: 0.04,
  },
  jersey: {
    ...COTTON, weave: "plain", knit: "jersey", warpColor: "#9b9da1", weftColor: "#9b9da1", warpPitch: 0.0007, weftPitch: 0.00046, cover: 1,
    unevenness: 0.45, heather: 0.15, barring: 0.6, slubs: 0.35, mottling: 0.08, creases: 0.15, translucency: 0.45,
  },
  ribKnit: {
    ...FLEECE, weave: "plain", knit: "rib", warpColor: "#b98b55", weftColor: "#b98b55", warpPitch: 0.0018, weftPitch: 0.0017, cover: 1,
    crimp: 0.6, unevenness: 0.6, heather: 0.2, crepe: 0.3, fuzz: 0.8, nap: 0.08, translucency: 0.15,
  },
} satisfies Record<string, Fabric>;
