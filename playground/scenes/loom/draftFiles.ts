import { DRAFT_LIMITS, parseWif, type ClothOptions, type ClothPlugin, type Draft } from "babylonjs-natural-materials";
import { say } from "../../status.js";

/** For a scene's `opens`. */
export const DRAFT_FILES = {
  label: "Open a draft (.wif)",
  accept: ".wif",
  takes: (file: File): boolean => /\.wif(\.txt)?$/i.test(file.name),
};

/** Whatever would hide a draft's colors, given back to it. */
export const OWN_COLORS: ClothOptions = {
  color: undefined,
  warpColor: undefined,
  weftColor: undefined,
  warpOrder: undefined,
  weftOrder: undefined,
};

/** The same for its sett. */
export const OWN_SETT: ClothOptions = {
  threadPitch: undefined,
  warpPitch: undefined,
  weftPitch: undefined,
  warpSpacing: undefined,
  weftSpacing: undefined,
};

/** The options that weave a .wif file in its own colors and sett. An error names the file. */
export async function optionsFromDraft(file: File): Promise<ClothOptions & { weave: Draft }> {
  try {
    if (file.size > DRAFT_LIMITS.bytes) throw new RangeError("it is larger than the limit of 16 MB.");
    const draft = parseWif(await file.text());
    return { ...OWN_COLORS, ...OWN_SETT, weave: { title: file.name.slice(0, 80), ...draft } };
  } catch (cause) {
    throw new Error(`Could not open ${file.name}: ${(cause as Error).message}`, { cause });
  }
}

/** Weaves the first draft among some files, and answers whether there was one. */
export async function weaveFile(cloth: ClothPlugin, files: readonly File[]): Promise<boolean> {
  const file = files.find(DRAFT_FILES.takes);
  if (!file) return false;
  const options = await optionsFromDraft(file);
  cloth.set(options);
  say(`${file.name}: ${options.weave.ends} ends by ${options.weave.picks} picks.`);
  return true;
}
