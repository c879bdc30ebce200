import type { Material } from "@babylonjs/core/Materials/material.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import type { GLTFLoader } from "@babylonjs/loaders/glTF/2.0/glTFLoader.js";
import type { IGLTFLoaderExtension } from "@babylonjs/loaders/glTF/2.0/glTFLoaderExtension.js";
import {
  registerGLTFExtension,
  unregisterGLTFExtension,
} from "@babylonjs/loaders/glTF/2.0/glTFLoaderExtensionRegistry.js";
import type { IMaterial } from "@babylonjs/loaders/glTF/2.0/glTFLoaderInterfaces.js";
import { planRecipes } from "../apply/applySurface.js";
import { Change } from "../apply/change.js";
import { describe } from "../surface/describe.js";

const NAME = "naturalSurface";

export interface SurfaceLoaderOptions {
  /** Hears of each recipe that is refused. Its message names the material. By default it goes to Babylon's log. */
  onError?(error: Error): void;
}

function readRecipes(stored: unknown, subject: string): unknown {
  if (typeof stored !== "string") return stored;
  try {
    return JSON.parse(stored.trim());
  } catch (cause) {
    const advice = /['‘’“”]/.test(stored) ? " JSON takes straight double quotes only." : "";
    throw new SyntaxError(`${subject}: ${describe(stored)} is not JSON (${(cause as Error).message}).${advice}`, {
      cause,
    });
  }
}

class SurfaceLoader implements IGLTFLoaderExtension {
  readonly name = NAME;
  enabled = true;

  constructor(
    private readonly loader: GLTFLoader,
    private readonly report: (error: Error) => void,
  ) {}

  // By now every mesh has its vertices, which `parts` needs, and the load has not yet resolved.
  onReady(): void {
    for (const material of this.loader.gltf.materials ?? []) {
      try {
        this.dress(material);
      } catch (error) {
        this.report(error as Error);
      }
    }
  }

  dispose(): void {
    this.enabled = false;
  }

  private dress({ name, index, extras, _data = {} }: IMaterial): void {
    const stored = (extras as { naturalSurface?: unknown } | undefined)?.naturalSurface;
    const materials: Material[] = Object.values(_data).map(({ babylonMaterial }) => babylonMaterial);
    if (stored === undefined || materials.length === 0) return;
    const subject = `The naturalSurface of the material ${describe(name ?? index)}`;
    const change = new Change();
    for (const [selection, recipe] of planRecipes(materials, readRecipes(stored, subject), subject))
      change.apply(selection, recipe);
  }
}

/**
 * From now on, a glTF material's `extras.naturalSurface` is applied when the file loads. It is a recipe, an array of
 * recipes with `parts`, or the JSON text of either. Returns a function that stops this.
 *
 * @example
 * registerSurfaceLoader();
 * await ImportMeshAsync("chair.glb", scene);
 */
export function registerSurfaceLoader({
  onError = ({ message }) => Logger.Error(message),
}: SurfaceLoaderOptions = {}): () => void {
  // Babylon warns of a name that is registered twice.
  unregisterGLTFExtension(NAME);
  registerGLTFExtension(NAME, false, (loader) => new SurfaceLoader(loader, onError));
  return () => void unregisterGLTFExtension(NAME);
}
