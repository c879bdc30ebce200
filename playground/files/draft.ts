import { DRAFT_LIMITS, parseWif, type ClothOptions, type Draft } from "babylonjs-natural-materials";
import { checkSize } from "./kinds.js";

/** The spacings, in meters, that three common programs write when the weaver has set none. */
const PROGRAM_DEFAULTS = [0.000185, 0.00212, 0.00508];
/** The first of those is too fine for a figure to show, so such a draft is woven at this. */
const HANDWEAVERS_PITCH = 0.001;

/** Whatever would hide a draft's colors, given back to it. */
export const OWN_COLORS: ClothOptions = {
  color: undefined,
  warpColor: undefined,
  weftColor: undefined,
  warpOrder: undefined,
  weftOrder: undefined,
};

/** The same for its interlacing and its sett. */
const OWN_SETT: ClothOptions = {
  knit: "none",
  threadPitch: undefined,
  warpPitch: undefined,
  weftPitch: undefined,
  warpSpacing: undefined,
  weftSpacing: undefined,
};

/** The draft's spacing, if that is probably only its program's default. */
export function defaultSpacingOf({ warp: { spacing = 0, spacings } = {} }: Draft): number | undefined {
  return spacings ? undefined : PROGRAM_DEFAULTS.find((usual) => Math.abs(spacing / usual - 1) < 1e-3);
}

/** The options that weave a .wif file in its own colors and sett. */
export async function optionsFromDraft(file: File): Promise<ClothOptions & { weave: Draft }> {
  checkSize(file, DRAFT_LIMITS.bytes / 2 ** 20);
  const [{ detect }, buffer] = await Promise.all([
    import("chardet").then((module) => module.default),
    file.arrayBuffer(),
  ]);
  const draft = parseWif(new TextDecoder(detect(new Uint8Array(buffer)) ?? undefined).decode(buffer));
  const threadPitch = defaultSpacingOf(draft) === PROGRAM_DEFAULTS[0] ? HANDWEAVERS_PITCH : undefined;
  return { ...OWN_COLORS, ...OWN_SETT, threadPitch, weave: { title: file.name.slice(0, 80), ...draft } };
}
