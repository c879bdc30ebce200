import { VertexData } from "@babylonjs/core/Meshes/mesh.vertexData.js";

/** A `VertexData` to push onto. */
export function emptyVertexData<Kind extends string>(...kinds: Kind[]): VertexData & Record<Kind, number[]> {
  return Object.assign(new VertexData(), Object.fromEntries(kinds.map((kind) => [kind, []])) as Record<Kind, never>);
}
