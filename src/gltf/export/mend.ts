// Two things that Babylon's serializer writes and glTF does not allow.
import type { Glb, GltfPrimitive } from "./glb.js";

/** A compressed model's attributes are whole numbers, which would need an extension that not every viewer has. */
export function dequantize(glb: Glb): void {
  const floats = new Map<number, number>();
  for (const { attributes } of glb.json.meshes.flatMap(({ primitives }) => primitives)) {
    for (const [name, index] of Object.entries(attributes)) {
      if (!/^(POSITION|NORMAL|TANGENT|TEXCOORD)/.test(name)) continue;
      attributes[name] = floats.get(index) ?? glb.asFloats(index, name === "NORMAL" || name === "TANGENT");
      floats.set(index, attributes[name]);
    }
  }
}

/** A submesh gets only its own vertices, but the morph targets of the whole mesh. */
export function trimTargets(glb: Glb, primitive: GltfPrimitive, firstVertex: number): void {
  const { accessors } = glb.json;
  const own = Array.from({ length: accessors[primitive.attributes.POSITION].count }, (_, at) => firstVertex + at);
  const trim = ([name, index]: [string, number]): [string, number] => [
    name,
    accessors[index].count > own.length ? glb.gather(index, own) : index,
  ];
  primitive.targets &&= primitive.targets.map((target) => Object.fromEntries(Object.entries(target).map(trim)));
}
