import type { WEAVES } from "./weave/weaves.js";

/** A cloth as it comes off the loom: its own values of the parameters with these names. */
export interface Fabric {
  readonly weave: keyof typeof WEAVES;
  readonly warpColor: string;
  readonly weftColor: string;
  readonly threadPitch: number;
  readonly cover: number;
  readonly unevenness: number;
  readonly slubs: number;
  readonly twist: number;
  readonly fuzz: number;
  readonly mottling: number;
  readonly wear: number;
  readonly roughness: number;
  readonly luster: number;
  readonly sheen: number;
  readonly sheenRoughness: number;
  readonly translucency: number;
}

export const FABRICS = {
  linen: {
    weave: "plain",
    warpColor: "#c2b49c",
    weftColor: "#cfc4ae",
    threadPitch: 0.0016,
    cover: 0.84,
    unevenness: 1,
    slubs: 0.8,
    twist: 0.45,
    fuzz: 0.22,
    mottling: 0.5,
    wear: 0.1,
    roughness: 0.75,
    luster: 0.1,
    sheen: 0.4,
    sheenRoughness: 0.55,
    translucency: 0.55,
  },
  silk: {
    weave: "satin",
    warpColor: "#96202a",
    weftColor: "#d09a3c",
    threadPitch: 0.0007,
    cover: 1,
    unevenness: 0.25,
    slubs: 0.1,
    twist: 0.03,
    fuzz: 0,
    mottling: 0.15,
    wear: 0,
    roughness: 0.34,
    luster: 1,
    sheen: 0.25,
    sheenRoughness: 0.3,
    translucency: 0.7,
  },
  wool: {
    weave: "twill",
    warpColor: "#4f5a60",
    weftColor: "#84888a",
    threadPitch: 0.0026,
    cover: 0.98,
    unevenness: 0.75,
    slubs: 0.25,
    twist: 0.85,
    fuzz: 1,
    mottling: 0.5,
    wear: 0.08,
    roughness: 0.94,
    luster: 0,
    sheen: 0.8,
    sheenRoughness: 0.82,
    translucency: 0.06,
  },
} satisfies Record<string, Fabric>;
