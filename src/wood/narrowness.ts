// A joiner leaves a narrow part solid. A mesh that has no other kind gets a program with no boards and no veneer.
import { Matrix } from "@babylonjs/core/Maths/math.vector.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { widestMemberOf } from "../fit/solid/blankData.js";
import { SOLID_FIT } from "../fit/solid/solidFit.js";
import type { Appearance } from "../surface/shaderInputs.js";
import { CONSTRUCTIONS, GRAIN_AXES } from "./parameters.js";
import { WIDEST_PLANK } from "./shaders/wood.vertex.generated.js";

/** The shader rounds otherwise, and has the last word on a part that is this near to the limit. */
const MARGIN = 0.999;

/** A mesh as it was last measured. Looking at every vertex in every frame would be too slow. */
interface Measure {
  readonly fitted: unknown;
  readonly hasGrainAxis: boolean;
  readonly world: Matrix;
  /** In the scene's units. */
  readonly widest: number;
}

const measures = new WeakMap<Mesh, Measure>();

/** Whether the last measure still shows that no part is wider than the limit, in meters. It allocates nothing. */
function isStillNarrow({ widest, world: { m: then } }: Measure, { m: now }: Matrix, appearance: Appearance): boolean {
  const room = (MARGIN * WIDEST_PLANK * appearance.unitsPerMeter) ** 2;
  for (let at = 0; at < 12; at += 4) {
    const before = then[at] ** 2 + then[at + 1] ** 2 + then[at + 2] ** 2;
    if (!(widest ** 2 * (now[at] ** 2 + now[at + 1] ** 2 + now[at + 2] ** 2) < room * before)) return false;
  }
  return true;
}

export function hasOnlyNarrowParts(mesh: Mesh, appearance: Appearance): boolean {
  const { construction, grainAxis } = appearance.uniforms;
  const fitted = mesh.geometry?.getVertexBuffer(SOLID_FIT.attributes[0]);
  if (construction !== CONSTRUCTIONS.auto || appearance.isOneSheet || !fitted) return false;
  const world = mesh.getWorldMatrix();
  const hasGrainAxis = grainAxis !== GRAIN_AXES.auto;
  const last = measures.get(mesh);
  if (last?.fitted === fitted && last.hasGrainAxis === hasGrainAxis && isStillNarrow(last, world, appearance))
    return true;
  const widest = widestMemberOf(fitted.getData() as Float32Array, world, hasGrainAxis);
  const measure = { fitted, hasGrainAxis, world: new Matrix().copyFrom(world), widest };
  measures.set(mesh, measure);
  return isStillNarrow(measure, world, appearance);
}
