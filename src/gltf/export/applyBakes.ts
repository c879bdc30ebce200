// Bakes every surface in a serialized scene, and puts the results in place of the bare materials.
import type { Material, Mesh } from "@gltf-transform/core";
import { bakeSurface, type Bake, type BakeSettings } from "../bake/bakeSurface.js";
import type { CapturedSurface } from "../bake/capturedSurface.js";
import type { Job } from "../bake/job.js";
import type { PassRenderer } from "../bake/passRenderer.js";
import type { Patch } from "../bake/patch.js";
import { STATE, type NodeState } from "../extras.js";
import type { Glb, GltfMaterial, GltfNode, GltfPrimitive } from "./glb.js";
import type { Piece } from "./inventory.js";
import { addMaterial, occlusionSetOf } from "./materials.js";
import { laidOut, patchesOf } from "./primitives.js";
import type { Serialized } from "./serialize.js";

/** A node of the file, and for each primitive of its mesh the patch that it is, if it has a surface. */
interface PatchedNode {
  readonly node: GltfNode;
  readonly patches: readonly (Patch | undefined)[];
}

/** Makes each thin instance a node, since each has a bake of its own. */
function asNodes(glb: Glb, node: GltfNode, { placements }: Piece): GltfNode[] {
  const columns = glb.instancing.get(node);
  if (!columns) return [node];
  const children = placements.map(({ seed }, at) => {
    const child = glb.document.createNode(`${node.getName()} ${at}`).setMesh(node.getMesh()).setSkin(node.getSkin());
    for (const [name, accessor] of columns) {
      if (name === "TRANSLATION") child.setTranslation(accessor.getElement(at, [0, 0, 0]));
      if (name === "ROTATION") child.setRotation(accessor.getElement(at, [0, 0, 0, 1]));
      if (name === "SCALE") child.setScale(accessor.getElement(at, [1, 1, 1]));
    }
    node.addChild(child);
    return child.setExtras({ [STATE]: { seed } satisfies NodeState });
  });
  glb.instancing.delete(node.setMesh(null).setSkin(null));
  glb.nodeExtensions.delete(node);
  return children;
}

function patchedNodesOf({ glb, nodes }: Serialized, piece: Piece): PatchedNode[] {
  const node = nodes.get(piece.node);
  const mesh = node?.getMesh();
  if (!node || !mesh) return [];
  const byPrimitive = mesh.listPrimitives().map((primitive, at) => {
    const { surface, ...section } = piece.mesh.sections[at];
    return surface ? patchesOf(primitive, piece, { ...section, surface }) : [];
  });
  return asNodes(glb, node, piece).map((each, at) => ({
    node: each,
    patches: byPrimitive.map((patches) => patches[at]),
  }));
}

/** A surface's bakes, each with its material. */
export type Baked = Map<CapturedSurface, (Bake & { material: Material })[]>;

export async function applyBakes(
  job: Job,
  serialized: Serialized,
  pieces: readonly Piece[],
  renderers: readonly PassRenderer[],
  settings: BakeSettings,
): Promise<Baked> {
  const { glb, materials } = serialized;
  const bareOf = (surface: CapturedSurface): GltfMaterial => materials.get(surface) as GltfMaterial;
  const patched: PatchedNode[] = [];
  for (const piece of pieces) {
    await job.yieldToPage();
    for (const each of patchedNodesOf(serialized, piece)) patched.push(each);
  }

  const baked: Baked = new Map();
  for (const renderer of renderers) {
    const { surface } = renderer;
    const patches = patched.flatMap((each) =>
      each.patches.flatMap((patch) => (patch?.surface === surface && patch.indices.length > 0 ? patch : [])),
    );
    const bakes = await job.part(1 / renderers.length, () => bakeSurface(renderer, patches, settings));
    const withMaterial = (bake: Bake): Bake & { material: Material } => {
      const [{ uvs }] = bake.layouts.values();
      return { ...bake, material: addMaterial(glb, bareOf(surface), bake.mapSet, uvs.length) };
    };
    baked.set(surface, bakes.map(withMaterial));
  }

  const replace = (primitive: GltfPrimitive, patch: Patch): GltfPrimitive[] =>
    (baked.get(patch.surface) ?? []).flatMap(({ layouts, material }) => {
      const layout = layouts.get(patch);
      return layout
        ? laidOut(glb, primitive, patch, layout, occlusionSetOf(bareOf(patch.surface))).setMaterial(material)
        : [];
    });
  for (const { node, patches } of patched) {
    await job.yieldToPage();
    const bare = node.getMesh() as Mesh;
    const mesh = glb.document.createMesh(bare.getName()).setExtras(bare.getExtras()).setWeights(bare.getWeights());
    bare.listPrimitives().forEach((primitive, at) => {
      for (const each of patches[at] ? replace(primitive, patches[at]) : [primitive]) mesh.addPrimitive(each);
    });
    node.setMesh(mesh);
  }
  return baked;
}
