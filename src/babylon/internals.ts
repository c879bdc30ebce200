/** Whether the glTF loader made a node or a material, or the one that it is a clone of. */
export function isFromFile(thing: { _internalMetadata?: unknown }): boolean {
  return (thing._internalMetadata as { gltf?: unknown } | undefined)?.gltf !== undefined;
}
