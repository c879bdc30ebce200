import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Curtain } from "babylonjs-natural-materials";
import type { View } from "./exhibit.js";

/** A view of a place on the cloth, given in meters of it, which follows it in the wind. */
export function viewOn({ mesh }: Curtain, across: number, up: number, view: Omit<View, "target">): View {
  return {
    ...view,
    get target() {
      const [uvs, positions] = [mesh.getVerticesData("uv") ?? [], mesh.getVerticesData("position") ?? []];
      let at = 0;
      while (2 * at + 2 < uvs.length && (uvs[2 * at] < across || uvs[2 * at + 1] > up)) at++;
      return Vector3.FromArray(positions, 3 * at).asArray();
    },
  };
}
