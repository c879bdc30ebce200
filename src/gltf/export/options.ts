import type { Node } from "@babylonjs/core/node.js";
import { Scene } from "@babylonjs/core/scene.js";
import { refuse } from "../../basics/errors.js";
import { choice, COMMON_PARAMETERS, flag, number, type ParameterTable } from "../../recipe/parameters.js";
import { withOptions } from "../../recipe/recipe.js";
import { USUAL_TEXELS_PER_METER } from "../../surface/baking.js";

/** What every export takes. */
export interface BakeOptions {
  /**
   * The detail to aim for. By default wood and paper get 4096, and cloth 8 texels a thread. A map that would be
   * larger than `maxTextureSize` gets fewer.
   */
  texelsPerMeter?: number | undefined;
  /** The longest side of any baked map: 2048 by default. More than the device allows is refused. */
  maxTextureSize?: number | undefined;
  /**
   * The scene's units in a meter. The file is scaled to meters by it. By default it is that of the surfaces that go
   * out, and it must be given where they disagree.
   */
  unitsPerMeter?: number | undefined;
  /** Return false to leave a node out. What is hidden, and the scene's own lights and cameras, never go out. */
  shouldExportNode?: ((node: Node) => boolean) | undefined;
  /** Called with the share that is done, rising from 0 to 1. */
  onProgress?: ((done: number) => void) | undefined;
  /** Cancels the work. The promise is then rejected with the signal's reason. */
  signal?: AbortSignal | undefined;
}

export interface ExportOptions extends BakeOptions {
  /** Writes the recipes and bakes nothing. A viewer without the loader shows plain colors. */
  recipesOnly?: boolean | undefined;
  /** How the baked maps are stored: `"jpeg"` by default. A map with holes is always a PNG. */
  imageFormat?: "jpeg" | "png" | undefined;
}

/** A USDZ has no place for recipes. */
export type UsdzOptions = Omit<ExportOptions, "recipesOnly">;

export type Settings = ExportOptions & { readonly subject: keyof typeof PARAMETERS; readonly maxTextureSize: number };

const USUAL_TEXTURE_SIZE = 2048;
const LEAST_TEXTURE_SIZE = 64;

const BAKE_PARAMETERS = {
  texelsPerMeter: number(1, 1e6, USUAL_TEXELS_PER_METER, "The detail to aim for."),
  unitsPerMeter: COMMON_PARAMETERS.unitsPerMeter,
};
const FILE_PARAMETERS = {
  ...BAKE_PARAMETERS,
  imageFormat: choice({ jpeg: true, png: true }, "How the maps are stored."),
};
const PARAMETERS = {
  exportMaps: BAKE_PARAMETERS,
  exportUsdz: FILE_PARAMETERS,
  exportGlb: { ...FILE_PARAMETERS, recipesOnly: flag(false, "Whether nothing is baked.") },
};

/** Throws on the first bad option, before any work. */
export function checkOptions(subject: keyof typeof PARAMETERS, scene: Scene, options: ExportOptions): Settings {
  if (!(scene instanceof Scene) || scene.isDisposed)
    refuse(`${subject}: scene`, scene, "a Scene that has not been disposed", TypeError);
  if (typeof options !== "object" || options === null) refuse(`${subject}: options`, options, "an object", TypeError);

  const limit = scene.getEngine().getCaps().maxTextureSize;
  const {
    maxTextureSize = Math.min(USUAL_TEXTURE_SIZE, limit),
    shouldExportNode,
    onProgress,
    signal,
    ...rest
  } = options;
  withOptions<ParameterTable>(subject, PARAMETERS[subject], {}, rest, [
    "maxTextureSize",
    "shouldExportNode",
    "onProgress",
    "signal",
  ]);
  if (!Number.isInteger(maxTextureSize) || maxTextureSize < LEAST_TEXTURE_SIZE || maxTextureSize > limit) {
    const allowed = `a whole number from ${LEAST_TEXTURE_SIZE} to ${limit}, the limit of this device`;
    refuse(`${subject}: maxTextureSize`, maxTextureSize, allowed);
  }
  for (const [name, value] of Object.entries({ shouldExportNode, onProgress })) {
    if (value !== undefined && typeof value !== "function")
      refuse(`${subject}: ${name}`, value, "a function", TypeError);
  }
  if (signal !== undefined && !(signal instanceof AbortSignal))
    refuse(`${subject}: signal`, signal, "an AbortSignal", TypeError);
  return { ...options, subject, maxTextureSize };
}
