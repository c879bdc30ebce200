import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { Geometry } from "@babylonjs/core/Meshes/geometry.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { GLTFLoader } from "@babylonjs/loaders/glTF/2.0/glTFLoader.js";
import type { IMaterial, IMeshPrimitive, INode } from "@babylonjs/loaders/glTF/2.0/glTFLoaderInterfaces.js";
import { checkRecipe, SURFACES, type AnySurfacePlugin } from "../../apply/surfaces.js";
import { valueIn } from "../../basics/remembered.js";
import { giveCutout } from "../../geometry/cutout.js";
import { PIECE_ATTRIBUTE, restoreSeed } from "../../geometry/pieces.js";
import { restoreSheetPlace } from "../../geometry/sheetPlaces.js";
import { useAlphaToCoverage } from "../../objects/coverage.js";
import { checkObjectUniforms } from "../../surface/definition.js";
import {
  MATERIAL_STATE,
  NODE_STATE,
  PICTURE_SUFFIX,
  PRIMITIVE_STATE,
  readState,
  VERTEX_ATTRIBUTE,
  type MaterialState,
} from "../extras.js";
import { loadFloats, meshesMadeFor } from "../internals.js";
import { unbake } from "./unbake.js";
import { reunite, type Fragment } from "./wholes.js";

/** Brings back, over the course of one load, all that `exportGlb` wrote beside the recipes. */
export class Restoration {
  private readonly materials = new Map<IMaterial, { state: MaterialState; pictures: Record<string, BaseTexture> }>();
  private readonly cutouts = new Map<IMaterial, BaseTexture>();
  private readonly numbers = new Map<IMeshPrimitive, Float32Array>();
  private readonly fragments = new Map<Geometry, Fragment>();
  private readonly primitives: IMeshPrimitive[];

  constructor(private readonly loader: GLTFLoader) {
    this.primitives = loader.gltf.meshes?.flatMap((mesh) => mesh.primitives) ?? [];
  }

  /** Before anything loads. Throws, and leaves the bake in place, unless the material can come back live. */
  prepare(material: IMaterial, recipe: unknown): void {
    const state = readState(MATERIAL_STATE, material);
    if (!state) return;
    // Text or a list has been edited in since, and is checked with the other files' recipes.
    if (typeof recipe === "object" && !Array.isArray(recipe)) {
      checkRecipe(recipe);
      checkObjectUniforms(SURFACES[recipe.surface].definition, state.tailoring);
    }
    const primitives = this.primitives.filter((primitive) => primitive.material === material.index);
    unbake(this.loader.gltf, material, state, primitives);
    const isSame = (other: IMaterial): boolean => JSON.stringify(other.extras) === JSON.stringify(material.extras);
    const first = [...this.materials.keys()].find(isSame);
    if (first) for (const primitive of primitives) primitive.material = first.index;
    else this.materials.set(material, { state, pictures: {} });
  }

  /** Reads what Babylon's loader has no use for. */
  async load(): Promise<void> {
    const { loader } = this;
    const pictures = [...this.materials].flatMap(([{ index }, { state, pictures }]) =>
      Object.entries(state.pictures ?? {}).map(async ([key, info]) => {
        const picture = await loader.loadTextureInfoAsync(`/materials/${index}/extras/${key}`, info);
        picture.name = info.image ?? picture.name;
        if (info.nonColorData) picture.gammaSpace = false;
        pictures[key.replace(PICTURE_SUFFIX, "")] = picture;
      }),
    );
    const cutouts = [...this.materials].map(async ([material, { state }]) => {
      const info = state.cutout?.texture;
      if (info)
        this.cutouts.set(
          material,
          await loader.loadTextureInfoAsync(`/materials/${material.index}/extras/cutout`, info),
        );
    });
    const numbers = this.primitives.map(async (primitive) => {
      const accessor = loader.gltf.accessors?.[primitive.attributes[VERTEX_ATTRIBUTE]];
      if (accessor) this.numbers.set(primitive, await loadFloats(loader, accessor));
    });
    await Promise.all([...pictures, ...cutouts, ...numbers]);
  }

  /** Once a node's meshes have their vertices. */
  restoreNode(node: INode): void {
    const state = readState(NODE_STATE, node);
    if (!state) return;
    meshesMadeFor(node).forEach((mesh, at) => {
      restoreSeed(mesh, state.seed);
      if (state.sheet) restoreSheetPlace(mesh, state.sheet);
      const primitive = this.loader.gltf.meshes?.[node.mesh ?? -1].primitives[at];
      const own = primitive && readState(PRIMITIVE_STATE, primitive);
      if (!own || !(mesh instanceof Mesh) || !mesh.geometry) return;
      this.fragments.set(mesh.geometry, { geometry: mesh.geometry, state: own, numbers: this.numbers.get(primitive) });
      if (own.isBlended) useAlphaToCoverage(mesh);
      if (mesh.hasThinInstances && state.instanceSeeds?.length === mesh.thinInstanceCount) {
        mesh.thinInstanceSetBuffer(PIECE_ATTRIBUTE, Float32Array.from(state.instanceSeeds), 1);
      }
    });
  }

  /** Once every node has been restored. */
  reuniteMeshes(): void {
    const wholes = new Map<number, Fragment[]>();
    for (const fragment of this.fragments.values()) valueIn(wholes, fragment.state.whole, () => []).push(fragment);
    for (const fragments of wholes.values()) reunite(fragments);
  }

  /** Once a material has its recipe. */
  restoreSurface(material: IMaterial, plugin: AnySurfacePlugin): void {
    const { state, pictures } = this.materials.get(material) ?? {};
    Object.assign(plugin.material, state?.settings);
    const texture = this.cutouts.get(material);
    if (texture && state?.cutout) giveCutout(plugin.material, { ...state.cutout, texture });
    if (state?.tailoring) plugin.setObjectUniforms(state.tailoring);
    if (state?.pictures) plugin.set(pictures as never);
  }
}
