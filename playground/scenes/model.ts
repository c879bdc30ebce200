import type { PickingInfo } from "@babylonjs/core/Collisions/pickingInfo.js";
import { PointerEventTypes } from "@babylonjs/core/Events/pointerEvents.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { element } from "../controls/dom.js";
import { exportControls } from "../controls/export.js";
import { optionsFromDraft } from "../files/draft.js";
import { KINDS, LIGHT, MODEL, PICTURE, RECIPES } from "../files/kinds.js";
import type { Dropped } from "../files/sorting.js";
import type { Studio } from "../stage/studio.js";
import type { Changes, State } from "../state/state.js";
import { fileAt, keepFile } from "../state/storage.js";
import { recipeAt, type Target } from "../viewer/choices.js";
import { afterClick, choose, dressedTargetsOf, targetControls, targetUnder } from "../viewer/choosing.js";
import { addShadowFloor } from "../viewer/floor.js";
import { addFurniture, FURNITURE_RECIPES } from "../viewer/furniture.js";
import { lightControl } from "../viewer/lighting.js";
import { Marker } from "../viewer/marker.js";
import { Matching } from "../viewer/matching/matching.js";
import { ModelAddress } from "../viewer/modelAddress.js";
import { sizeControls, variantControl } from "../viewer/modelControls.js";
import { Placing } from "../viewer/placing.js";
import { Product, type Model } from "../viewer/product.js";
import { changesFromRecipes, savingControls } from "../viewer/saving.js";
import { surfaceControls } from "../viewer/surfaceControls.js";
import { NO_CHOICES, Wardrobe } from "../viewer/wardrobe.js";
import type { Exhibit, SceneModule } from "./exhibit.js";

/** Lights a model, and gives its size and its views. */
function stage(studio: Studio, { meshes }: Model, isLoaded: boolean): { size: Vector3; views: Exhibit["views"] } {
  const { min, max } = studio.scene.getWorldExtends((mesh) => meshes.includes(mesh));
  const [size, target] = [max.subtract(min), Vector3.Center(min, max).asArray()];
  // A glTF model faces +z. The room turns to it, so that it is exported as it came.
  const [side, turn] = isLoaded ? [-1, 180] : [1, 0];
  if (isLoaded) studio.turnEnvironment(Math.PI);
  studio.shineFrom(new Vector3(-0.55 * side, 0.75, -0.5 * side));
  studio.light(...meshes);
  addShadowFloor(studio, meshes, min.y);
  const views = {
    whole: { target, distance: 1.6 * size.length(), heading: turn + 22, elevation: 17 },
    near: { target, distance: 0.8 * size.length(), heading: turn - 35, elevation: 30 },
  };
  return { size, views };
}

async function changesFor(
  { file, kind, companions }: Dropped,
  wardrobe: Wardrobe,
  placing: Placing,
  state: State,
  pick: PickingInfo | null,
): Promise<Changes> {
  if (kind === MODEL) {
    const references = await Promise.all([file, ...companions].map((each) => keepFile(each)));
    return { ...NO_CHOICES, modelAddress: undefined, view: undefined, model: references.join(" ") };
  }
  if (kind === LIGHT) return { light: await keepFile(file), compare: undefined };
  if (kind === PICTURE) return placing.changesFor(await keepFile(file), pick);
  if (kind === RECIPES) return changesFromRecipes(file, wardrobe);
  const isCloth = (each: Target): boolean => recipeAt(wardrobe.choices, each, wardrobe.product)?.surface === "cloth";
  const firstCloth = state.chosen ? undefined : dressedTargetsOf(wardrobe).find(isCloth);
  const target = targetUnder(pick, wardrobe) ?? firstCloth ?? wardrobe.target;
  return { ...wardrobe.tuning("cloth", await optionsFromDraft(file), target), ...wardrobe.choosing(target) };
}

export const model: SceneModule = {
  id: "model",
  title: "Viewer",
  introduction:
    "Click a material, and again for one part of it; Shift adds or removes a part. Drop a model of your own: it stays on your device.",
  opens: KINDS,
  builtFrom: ["model"],

  async build(studio, page, state) {
    const { scene } = studio;
    const [main, ...companions] = await Promise.all(state.model?.split(" ").map(fileAt) ?? []);
    const problems: string[] = [];
    const own: Model = main
      ? await (
          await import("../viewer/gltfFiles.js")
        ).loadModel(main, companions, scene, (problem) => problems.push(problem))
      : { meshes: addFurniture(studio), materials: [] };
    const product = new Product(own);
    const ownNodes = new Set(scene.getNodes());
    const wardrobe = new Wardrobe(product, scene, main ? undefined : FURNITURE_RECIPES);
    const { size, views } = stage(studio, own, !!main);

    const [marker, placing] = [new Marker(scene), new Placing(wardrobe, scene, page)];
    const matching = new Matching(wardrobe, scene, page);
    scene.onPointerObservable.add(({ pickInfo, event }) => {
      const target = !placing.isOn && afterClick(pickInfo, event.shiftKey, wardrobe);
      if (target) void choose(target, wardrobe, page);
    }, PointerEventTypes.POINTERTAP);
    const name = main?.name.replace(MODEL.names, "") ?? "furniture";
    const saving = element(
      "section",
      {},
      savingControls(wardrobe, scene, marker, name),
      exportControls(scene, { shouldExport: (node) => ownNodes.has(node), name, page }),
    );
    const address = main && new ModelAddress(wardrobe, page);
    return {
      views,
      problems,
      subjects: [],
      settings: {
        exposure: {
          parameter: { kind: "number", min: 0.125, max: 8, default: 1, help: "Brightens or dims the picture." },
          apply: (exposure: number) => (scene.imageProcessingConfiguration.exposure = exposure),
        },
      },
      facets: [
        wardrobe,
        lightControl(scene, page),
        sizeControls(size, wardrobe, page),
        ...(own.variants ? [variantControl(own.variants.names, page)] : []),
        targetControls(wardrobe, marker, page),
        matching,
        surfaceControls(wardrobe, scene, page, placing.element),
        { show: () => placing.show() },
        { element: saving, show: () => undefined },
        ...(address ? [address] : []),
      ],
      ...(address && { loadedModel: () => address.loadedModel }),
      async take(dropped, now, at) {
        if (dropped.kind !== PICTURE || !matching.element.open)
          return changesFor(dropped, wardrobe, placing, now, at ? scene.pick(at[0], at[1]) : null);
        await matching.open(dropped.file);
        return {};
      },
    };
  },
};
