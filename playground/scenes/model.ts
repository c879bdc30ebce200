import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Address } from "../address.js";
import { exportControls } from "../controls/export.js";
import { say } from "../status.js";
import { addShadowFloor } from "../viewer/floor.js";
import { addFurniture, FURNITURE_RECIPES } from "../viewer/furniture.js";
import { Panel } from "../viewer/panel.js";
import { Product } from "../viewer/product.js";
import { applyRecipeFile, toRecipeFile, type RecipeFile } from "../viewer/recipeFile.js";
import { loadRecipes, savingControls } from "../viewer/saving.js";
import "../viewer/viewer.css";
import type { SceneModule } from "./exhibit.js";
import { DRAFT_FILES, optionsFromDraft } from "./loom/draftFiles.js";

const KINDS = { model: /\.gl(b|tf)$/i, environment: /\.(hdr|env)$/i, recipes: /\.json$/i };

const fileOf = (files: readonly File[], kind: keyof typeof KINDS): File | undefined =>
  files.find(({ name }) => KINDS[kind].test(name));

/** The furniture's recipes are in the URL. A file's are not, since the file could not be. */
function keepInAddress(product: Product, panel: Panel, address: Address): void {
  const write = (): string => JSON.stringify(toRecipeFile(product));
  const [first, stored] = [write(), address.get("recipes")];
  panel.onChange = () => {
    const text = write();
    address.set("recipes", text === first ? null : text);
  };
  if (stored) applyRecipeFile(product, JSON.parse(stored));
}

const choicesByFile = new WeakMap<File, RecipeFile>();

/** A change of engine opens the same file again, and must not lose what was chosen for it. */
function keepWithFile(product: Product, panel: Panel, file: File): void {
  const [first, stored] = [JSON.stringify(toRecipeFile(product)), choicesByFile.get(file)];
  if (stored && JSON.stringify(stored) !== first) applyRecipeFile(product, stored);
  panel.onChange = () => void choicesByFile.set(file, toRecipeFile(product));
}

export const model: SceneModule = {
  id: "model",
  title: "Viewer",
  introduction:
    "Click a material, and again for one part of it; Shift adds parts. Drop a model of your own: it stays on your device.",
  opens: {
    label: "A model with its files, a light, a draft, or recipes",
    accept: ".glb,.gltf,.bin,.hdr,.env,.json,.wif,image/*",
    takes: () => true,
  },

  async build(studio, files) {
    const { scene } = studio;
    const main = fileOf(files, "model");
    const problems: string[] = [];
    let product: Product;
    if (main) {
      const { loadModel } = await import("../viewer/gltfFiles.js");
      product = await loadModel(main, files, scene, (problem) => problems.push(problem));
    } else {
      product = new Product(addFurniture(studio), ({ material }) => material);
      applyRecipeFile(product, FURNITURE_RECIPES);
    }
    const ownNodes = new Set(scene.getNodes());
    const panel = new Panel(product, scene);

    async function takeExtras(extras: readonly File[]): Promise<void> {
      const [environment, recipes] = [fileOf(extras, "environment"), fileOf(extras, "recipes")];
      const draft = extras.find(DRAFT_FILES.takes);
      if (extras.length > 0 && !draft && !environment && !recipes && !fileOf(extras, "model")) {
        throw new Error(
          `${extras[0].name} is not a model: choose a .glb, a .gltf with its files, an .hdr, an .env, a .wif or saved recipes.`,
        );
      }
      if (environment) await (await import("../viewer/environmentFile.js")).loadEnvironment(environment, scene);
      if (recipes) await loadRecipes(product, recipes);
      if (draft) panel.tune("cloth", await optionsFromDraft(draft));
    }
    await takeExtras(files);
    product.forgetHistory();

    const meshes: AbstractMesh[] = [...product.meshes.values()];
    const { min, max } = scene.getWorldExtends((mesh) => meshes.includes(mesh));
    const size = Vector3.Distance(min, max);
    // A glTF model faces +z. The room turns to it, so that it is exported as it came.
    const [side, turn] = main ? [-1, 180] : [1, 0];
    if (main) studio.turnEnvironment(Math.PI);
    studio.shineFrom(new Vector3(-0.55 * side, 0.75, -0.5 * side));
    studio.light(...meshes);
    addShadowFloor(studio, meshes, min.y);
    const target = Vector3.Center(min, max).asArray();
    return {
      views: {
        whole: { target, distance: 1.6 * size, heading: turn + 22, elevation: 17 },
        near: { target, distance: 0.8 * size, heading: turn - 35, elevation: 30 },
      },
      problems,
      subjects: [],
      restore(address) {
        if (!main) return keepInAddress(product, panel, address);
        address.set("recipes", null);
        keepWithFile(product, panel, main);
      },
      controls({ wake }) {
        panel.refresh();
        const name = main?.name.replace(KINDS.model, "") ?? "furniture";
        return [
          panel.element,
          savingControls(product, scene, panel.marker, name),
          exportControls(scene, { shouldExport: (node) => ownNodes.has(node), name, wake }),
        ];
      },
      async take(dropped) {
        if (fileOf(dropped, "model")) return false;
        await takeExtras(dropped);
        panel.refresh();
        say(`Opened ${dropped.map(({ name }) => name).join(", ")}.`);
        return true;
      },
    };
  },
};
