// Every private member of @babylonjs/core that the library touches. ESLint allows them in no other file.
import type { AssetContainer } from "@babylonjs/core/assetContainer.js";
import type { DataBuffer } from "@babylonjs/core/Buffers/dataBuffer.js";
import type { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";
import type { Effect } from "@babylonjs/core/Materials/effect.js";
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { MaterialPluginBase } from "@babylonjs/core/Materials/materialPluginBase.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { InternalTexture } from "@babylonjs/core/Materials/Textures/internalTexture.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Geometry } from "@babylonjs/core/Meshes/geometry.js";
import type { InstancedMesh } from "@babylonjs/core/Meshes/instancedMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";

type Plugins = MaterialPluginBase[];

/** For members that Babylon's types hide, or that only some releases have. */
const peek = <Value>(owner: object | undefined, name: string): Value | undefined =>
  owner && (Reflect.get(owner, name) as Value);

// Engines and textures

/** Only a WebGL engine has one. */
export const glOf = (engine: AbstractEngine): WebGL2RenderingContext | undefined => peek(engine, "_gl");
export const releaseBuffer = (engine: AbstractEngine, buffer: DataBuffer): boolean => engine._releaseBuffer(buffer);
/** Counts one more user, whose `dispose()` it then waits for. */
export const holdProgram = (effect: Effect): void => void effect._refCount++;
export const isStoredAsSrgb = (texture: BaseTexture): boolean => !!texture.getInternalTexture()?._useSRGBBuffer;

export function readTexels(texels: InternalTexture): Promise<ArrayBufferView> {
  return texels.getEngine()._readTexturePixels(texels, texels.width, texels.height);
}

/** It neither frees the texels that the texture had, nor counts a reference to the new ones. */
export function setTexels(texture: BaseTexture, texels: InternalTexture | null): void {
  texture._texture = texels;
}

// Scenes

export const isSceneGoing = (scene: Scene): boolean => !!peek(scene, "_isDisposing");
export const isInLayerPass = (scene: Scene): boolean => scene._isInIntermediateRendering();

/** It does not make the pipelines' manager, as its property would. */
export function pipelinesOf(scene: Scene): object[] {
  return peek<{ supportedPipelines: object[] }>(scene, "_postProcessRenderPipelineManager")?.supportedPipelines ?? [];
}

/** The live list of an IBL shadow pipeline or task. Any other has none. */
export const shadowReceiversOf = (caster: object): Material[] => peek(caster, "_materialsWithRenderPlugin") ?? [];

/** Unlike the property, it does not mark every material dirty when the block is lifted. */
export const blockDirtying = (scene: Scene, isOn: boolean): void => scene._forceBlockMaterialDirtyMechanism(isOn);

// Frozen lists of what is drawn

export const hasFrozenList = (scene: Scene): boolean => scene._activeMeshesFrozen;
export const hasFrozenInstances = (mesh: AbstractMesh): boolean => !!(mesh as Mesh)._instanceDataStorage?.isFrozen;
export const freezeInstances = (mesh: Mesh, isOn: boolean): unknown => (isOn ? mesh._freeze() : mesh._unFreeze());
export const clearVisibleInstances = (mesh: AbstractMesh): void => mesh._preActivate();

export function listAndFreeze(scene: Scene): void {
  peek<() => void>(scene, "_evaluateActiveMeshes")?.call(scene);
  scene._activeMeshesFrozen = true;
}

/** Thaws the renderers of a frame graph. If any was frozen, returns a function that freezes them as they were. */
export function thawRenderers(scene: Scene): (() => void) | undefined {
  const renderers = scene.objectRenderers.filter((renderer) => renderer._isFrozen);
  if (renderers.length === 0) return undefined;
  const withMeshes = scene.meshes.some(hasFrozenInstances);
  for (const renderer of renderers) renderer._unfreezeActiveMeshes();
  return () => renderers.forEach((renderer) => renderer._freezeActiveMeshes(withMeshes));
}

// Materials and their plugins

export const isDefaultMaterial = (material: Material): boolean =>
  peek(material.getScene(), "_defaultMaterial") === material;
export const isInScene = (material: Material): boolean => material._indexInSceneMaterialArray >= 0;
export const containerOf = (material: Material): AssetContainer | undefined => peek(material, "_parentContainer");
export const pluginsOf = (material: Material | null): Plugins => material?.pluginManager?._plugins ?? [];
export const activePluginsOf = (material: Material): Plugins => peek(material.pluginManager, "_activePlugins") ?? [];

/** A property that its class keeps in a field, with no accessor of that name. */
export const fieldOf = (material: Material, name: string): unknown => peek(material, `_${name}`);

/** Whether `material.dispose()` is under way. */
export const isMaterialGoing = (material: Material): boolean =>
  "forceDisposeTextures" in (peek<object>(material, "_eventInfo") ?? {});

/** It also has the manager lay out its defines and uniforms again. */
export function addPlugin(material: Material, plugin: MaterialPluginBase): void {
  material.pluginManager?._addPlugin(plugin);
}

export function activatePlugin(material: Material, plugin: MaterialPluginBase): void {
  material.pluginManager?._activatePlugin(plugin);
}

/** With new arrays, because the manager is walking the old ones when the whole material is disposed. */
export function unlistPlugin({ pluginManager: manager }: Material, plugin: MaterialPluginBase): void {
  for (const list of ["_plugins", "_activePlugins", "_activePluginsForExtraEvents"])
    if (manager)
      Reflect.set(
        manager,
        list,
        peek<Plugins>(manager, list)?.filter((other) => other !== plugin),
      );
}

/** Has the draw that is being bound use its index buffer, although the material asked for vertex pulling. */
export function drawIndexed(material: Material): void {
  if (material.useVertexPulling && material._materialContext) material._materialContext.useVertexPulling = false;
}

/** Frees a material's uniform buffer, and the hold that the scene's image processing has on it. */
export function putToRest(material: Material): void {
  material._uniformBuffer.dispose();
  material._uniformBufferLayoutBuilt = false;
  peek<{ remove(): void }>(material, "_imageProcessingObserver")?.remove();
}

export function wakeFromRest(material: Material): void {
  material._createUniformBuffer();
  const configuration = peek(material, "_imageProcessingConfiguration");
  // It takes no notice of the one that it has already.
  if (configuration) Object.assign(material, { _imageProcessingConfiguration: undefined });
  peek<(to: unknown) => void>(material, "_attachImageProcessingConfiguration")?.call(material, configuration);
}

// Meshes and geometries

/** The mesh that this one is a level of detail of, or else itself. */
export const masterOf = (mesh: AbstractMesh): AbstractMesh => mesh._masterMesh ?? mesh;
export const hasSubMeshOctree = (mesh: Mesh): boolean => !!peek(mesh, "_submeshesOctree");
export const forgetPickingPoints = (mesh: Mesh): unknown => mesh._resetPointsArrayCache();
export const hasUpdatableIndices = (geometry: Geometry): boolean => !!peek(geometry, "_indexBufferIsUpdatable");

/** The very array, even before the geometry is ready. */
export const indexArrayOf = (geometry: Geometry): unknown => geometry._indices;

export const hasPassMaterials = (mesh: AbstractMesh): boolean =>
  !!mesh._internalAbstractMeshDataInfo._materialForRenderPass?.length;

/** The size of each kind of instanced buffer that the program has registered. */
export const instancedKindsOf = (mesh: Mesh): Record<string, number> =>
  mesh._userInstancedBuffersStorage?.strides ?? {};

/** Has a mesh that last drew with a material ask it whether it is ready. */
export function forgetDrawnMaterial(mesh: AbstractMesh, material: Material): void {
  const known = peek<{ _effectiveMaterial: unknown }>(mesh, "_internalMeshDataInfo");
  if (known?._effectiveMaterial === material) known._effectiveMaterial = null;
}

export function setSource(instance: InstancedMesh, source: Mesh): void {
  instance.sourceMesh.removeInstance(instance);
  source.addInstance(instance);
  Reflect.set(instance, "_sourceMesh", source);
  instance._syncSubMeshes();
}

/** Takes an instance out of its source's draw call whenever `isApart` says so, as Babylon does with a mirrored one. */
export function drawApartWhen(instance: InstancedMesh, isApart: () => boolean): void {
  const { _activate: activate } = instance;
  instance._activate = (renderId, isIntermediate): boolean =>
    (instance._internalAbstractMeshDataInfo._actAsRegularMesh = isApart()) ||
    activate.call(instance, renderId, isIntermediate);
}

// What the glTF loader notes on the nodes and materials that it makes, and that their clones share

export const loaderNotesOn = (thing: Node | Material): Record<string, unknown> | undefined =>
  peek(thing._internalMetadata as object | undefined, "gltf");
export const isFromGltf = (thing: Node | Material): boolean => loaderNotesOn(thing) !== undefined;

export function shareLoaderNotes(copy: Material, old: Material): void {
  copy._internalMetadata = old._internalMetadata as unknown;
}
