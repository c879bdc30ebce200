// Bakes every surface in a serialized scene, and puts the results in place of the bare materials.
import type { Baker } from "../bake/passRenderer.js";
import { bakeSurface, type Bake, type BakeSettings } from "../bake/bakeSurface.js";
import type { Job } from "../bake/job.js";
import type { Patch } from "../bake/patch.js";
import type { Snapshot } from "../bake/capturedSurface.js";
import { STATE, type NodeState } from "../extras.js";
import type { Glb, GltfMaterial, GltfNode, GltfPrimitive } from "./glb.js";
import type { Piece } from "./inventory.js";
import { addMaterial, occlusionSetOf } from "./materials.js";
import { laidOut, patchesOf } from "./primitives.js";
import type { Serialized } from "./serialize.js";

/** A node of the file, and for each primitive of its mesh the patch that it is, if it has a surface. */
interface Fitting {
  readonly node: GltfNode;
  readonly patches: readonly (Patch | undefined)[];
}

/** Makes each thin instance a node, since each has a bake of its own. */
function asNodes(glb: Glb, node: GltfNode, { placements }: Piece): GltfNode[] {
  const instancing = node.extensions?.EXT_mesh_gpu_instancing;
  if (!instancing) return [node];
  const columns = Object.entries({ translation: 3, rotation: 4, scale: 3 }).flatMap(([name, size]) => {
    const accessor: number | undefined = instancing.attributes[name.toUpperCase()];
    return accessor === undefined ? [] : { name, size, values: glb.read(accessor) };
  });
  const children = placements.map(({ seed }, at) => ({
    name: `${node.name} ${at}`,
    mesh: node.mesh,
    skin: node.skin,
    ...Object.fromEntries(
      columns.map(({ name, size, values }) => [name, [...values.subarray(size * at, size * (at + 1))]]),
    ),
    extras: { [STATE]: { seed } satisfies NodeState },
  }));
  node.children = [...(node.children ?? []), ...children.map((child) => glb.json.nodes.push(child) - 1)];
  Object.assign(node, { mesh: undefined, skin: undefined, extensions: undefined });
  return children;
}

function fittingsOf({ glb, nodes }: Serialized, piece: Piece): Fitting[] {
  const node = nodes.get(piece.node);
  if (node?.mesh === undefined) return [];
  const byPrimitive = glb.json.meshes[node.mesh].primitives.map((primitive, at) => {
    const { surface, ...section } = piece.mesh.sections[at];
    return surface ? patchesOf(glb, primitive, piece, { ...section, surface }) : [];
  });
  return asNodes(glb, node, piece).map((each, at) => ({
    node: each,
    patches: byPrimitive.map((patches) => patches[at]),
  }));
}

/** A surface's bakes, with the number of each one's material. */
export type Baked = Map<Snapshot, (Bake & { material: number })[]>;

export async function dress(
  job: Job,
  serialized: Serialized,
  pieces: readonly Piece[],
  bakers: readonly Baker[],
  settings: BakeSettings,
): Promise<Baked> {
  const { glb, materials } = serialized;
  const bareOf = (surface: Snapshot): GltfMaterial => materials.get(surface) as GltfMaterial;
  const fittings: Fitting[] = [];
  for (const piece of pieces) {
    await job.breathe();
    for (const fitting of fittingsOf(serialized, piece)) fittings.push(fitting);
  }

  const baked: Baked = new Map();
  for (const baker of bakers) {
    const { surface } = baker;
    const patches = fittings.flatMap((fitting) =>
      fitting.patches.flatMap((patch) => (patch?.surface === surface && patch.indices.length > 0 ? patch : [])),
    );
    const bakes = await job.part(1 / bakers.length, () => bakeSurface(baker, patches, settings));
    const withMaterial = (bake: Bake): Bake & { material: number } => {
      const [{ uvs }] = bake.layouts.values();
      return { ...bake, material: addMaterial(glb, bareOf(surface), bake.look, uvs.length) };
    };
    baked.set(surface, bakes.map(withMaterial));
  }

  const replace = (primitive: GltfPrimitive, patch: Patch): GltfPrimitive[] =>
    (baked.get(patch.surface) ?? []).flatMap(({ layouts, material }) => {
      const layout = layouts.get(patch);
      return layout
        ? { ...laidOut(glb, primitive, patch, layout, occlusionSetOf(bareOf(patch.surface))), material }
        : [];
    });
  for (const { node, patches } of fittings) {
    await job.breathe();
    const mesh = glb.json.meshes[node.mesh as number];
    const primitives = mesh.primitives.flatMap((primitive, at) =>
      patches[at] ? replace(primitive, patches[at]) : structuredClone(primitive),
    );
    node.mesh = glb.json.meshes.push({ ...mesh, primitives }) - 1;
  }
  return baked;
}
