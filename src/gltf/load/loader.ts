import { Logger } from "@babylonjs/core/Misc/logger.js";
import type { GLTFLoader } from "@babylonjs/loaders/glTF/2.0/glTFLoader.js";
import type { IGLTFLoaderExtension } from "@babylonjs/loaders/glTF/2.0/glTFLoaderExtension.js";
import {
  registerGLTFExtension,
  unregisterGLTFExtension,
} from "@babylonjs/loaders/glTF/2.0/glTFLoaderExtensionRegistry.js";
import type { IMaterial, IScene } from "@babylonjs/loaders/glTF/2.0/glTFLoaderInterfaces.js";
import { planRecipes } from "../../apply/applySurface.js";
import { Change } from "../../apply/change.js";
import { describe } from "../../basics/errors.js";
import { materialsMadeFor } from "../internals.js";
import { Restoration } from "./restoration.js";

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

const recipesOf = ({ extras }: IMaterial): unknown =>
  (extras as { naturalSurface?: unknown } | undefined)?.naturalSurface;
const subjectOf = ({ name, index }: IMaterial): string =>
  `The naturalSurface of the material ${describe(name ?? index)}`;

class SurfaceLoader implements IGLTFLoaderExtension {
  readonly name = NAME;
  enabled = true;
  private restoration!: Restoration;
  /** Exported materials that cannot come back live, and so keep their baked maps. */
  private readonly refused = new Set<IMaterial>();

  constructor(
    private readonly loader: GLTFLoader,
    private readonly report: (error: Error) => void,
  ) {}

  onLoading(): void {
    this.restoration = new Restoration(this.loader);
    for (const material of this.loader.gltf.materials ?? []) {
      const recipes = recipesOf(material);
      if (recipes === undefined) continue;
      if (!this.attempt(() => this.restoration.prepare(material, recipes), subjectOf(material)))
        this.refused.add(material);
    }
  }

  async loadSceneAsync(context: string, scene: IScene): Promise<void> {
    await Promise.all([this.loader.loadSceneAsync(context, scene), this.restoration.load()]);
  }

  // By now every mesh has its vertices, which `parts` needs, and the load has not yet resolved.
  onReady(): void {
    const { nodes = [], materials = [] } = this.loader.gltf;
    for (const node of nodes) {
      this.attempt(() => this.restoration.restoreNode(node), `The node ${describe(node.name ?? node.index)}`);
    }
    this.restoration.reuniteMeshes();
    for (const material of materials) if (!this.refused.has(material)) this.attempt(() => this.dress(material));
  }

  dispose(): void {
    this.enabled = false;
  }

  /** Reports a failure, so that the rest of the file still loads. */
  private attempt(task: () => void, subject?: string): boolean {
    try {
      task();
      return true;
    } catch (cause) {
      this.report(subject ? new RangeError(`${subject}: ${(cause as Error).message}`, { cause }) : (cause as Error));
      return false;
    }
  }

  private dress(material: IMaterial): void {
    const stored = recipesOf(material);
    const materials = materialsMadeFor(material);
    if (stored === undefined || materials.length === 0) return;
    const subject = subjectOf(material);
    const change = new Change();
    for (const [selection, recipe] of planRecipes(materials, readRecipes(stored, subject), subject))
      change.apply(selection, recipe);
    for (const plugin of change.result()) this.restoration.restoreSurface(material, plugin);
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
