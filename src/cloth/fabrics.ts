import type { WEAVES } from "../drafts/namedWeaves.js";

/** A cloth as it comes off the loom: its own values of the parameters with these names. */
export interface Fabric {
  readonly weave: keyof typeof WEAVES;
  readonly warpColor: string;
  readonly weftColor: string;
  readonly warpPitch: number;
  readonly weftPitch: number;
  readonly cover: number;
  /** The weft's cover against the warp's. It has no parameter. */
  readonly weftCover?: number;
  readonly unevenness: number;
  readonly heather: number;
  readonly slubs?: number;
  readonly twist: number;
  readonly fuzz?: number;
  readonly loops?: number;
  readonly pile?: number;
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
const FILAMENT = { twist: 0.03, unevenness: 0.2, heather: 0.12, mottling: 0.1, sheen: 0.2, sheenRoughness: 0.3 };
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
    ...FLAX, weave: "plain", warpColor: "#b9ab92", weftColor: "#c8bca6", warpPitch: 0.0016, weftPitch: 0.0016, cover: 0.84,
    unevenness: 1, heather: 0.3, slubs: 0.8,  translucency: 0.6,
  },
  silk: {
    ...FILAMENT, weave: "satin", warpColor: "#92202b", weftColor: "#b8803a", warpPitch: 0.0007, weftPitch: 0.0007, cover: 1,
    weftCover: 0.45, slubs: 0.1, creases: 0.15, roughness: 0.36, luster: 1, shot: 0.7, translucency: 0.8,
  },
  wool: {
    ...FLEECE, weave: "twill", warpColor: "#4f5a60", weftColor: "#666d70", warpPitch: 0.0026, weftPitch: 0.0026, cover: 0.98,
    unevenness: 0.7, heather: 0.55, slubs: 0.2,
  },
  fineLinen: {
    ...FLAX, weave: "plain", warpColor: "#d5cfc1", weftColor: "#dcd7ca", warpPitch: 0.00056, weftPitch: 0.00062, cover: 0.76,
    unevenness: 1.2, heather: 0.16, slubs: 1, streaks: 0.2, creases: 1, translucency: 0.8,
  },
  canvas: {
    ...COTTON, weave: "plain", warpColor: "#cfc0a0", weftColor: "#c9b998", warpPitch: 0.0006, weftPitch: 0.00095, cover: 0.98,
    weftCover: 0.85, unevenness: 0.45, heather: 0.16, slubs: 0.1, twist: 0.85, translucency: 0.25,
  },
  denim: {
    ...COTTON, weave: "denimTwill", warpColor: "#243d62", weftColor: "#8b99aa", warpPitch: 0.00039, weftPitch: 0.00059, cover: 1,
    weftCover: 0.62, unevenness: 0.9, heather: 0.85, slubs: 0.5, mottling: 0.7, streaks: 0.8, wear: 0.3, translucency: 0.05,
  },
  herringbone: {
    ...FLEECE, weave: "herringbone", warpColor: "#3d342d", weftColor: "#a0937f", warpPitch: 0.001, weftPitch: 0.0011, cover: 0.97,
    unevenness: 0.7, heather: 0.7, slubs: 0.4, fuzz: 0.8,
  },
  oxford: {
    ...COTTON, weave: "basket", warpColor: "#7096c8", weftColor: "#e4e6ea", warpPitch: 0.00027, weftPitch: 0.00053, cover: 0.92,
    unevenness: 0.35, heather: 0.18, twist: 0.45, fuzz: 0.15, mottling: 0.08, luster: 0.08, translucency: 0.55,
  },
  voile: {
    ...COTTON, weave: "plain", warpColor: "#e6e3dc", weftColor: "#e6e3dc", warpPitch: 0.00039, weftPitch: 0.00042, cover: 0.33,
    unevenness: 0.7, heather: 0.08, twist: 0.9, fuzz: 0.08, mottling: 0.05, creases: 0.2, translucency: 0.9, sheer: 1,
  },
  taffeta: {
    ...FILAMENT, weave: "plain", warpColor: "#1f7078", weftColor: "#8f2c78", warpPitch: 0.00015, weftPitch: 0.00025, cover: 0.92,
    heather: 0.25, slubs: 0.3, creases: 1, roughness: 0.4, luster: 0.8, shot: 1, translucency: 0.4,
  },
  velvet: {
    ...FILAMENT, weave: "plain", warpColor: "#174d3a", weftColor: "#1d4436", warpPitch: 0.00029, weftPitch: 0.00029, cover: 1,
    pile: 1, mottling: 0.6, creases: 0.1, roughness: 0.9, sheen: 1, sheenRoughness: 0.42, translucency: 0.02,
  },
  boucle: {
    ...FLEECE, weave: "plain", warpColor: "#dad1bf", weftColor: "#d2c8b4", warpPitch: 0.002, weftPitch: 0.002, cover: 0.9,
    unevenness: 1, heather: 0.12, loops: 1, sheen: 0.4,
  },
} satisfies Record<string, Fabric>;
