// In a left-handed scene a glTF model hangs from a root that mirrors it. The serializer drops that root only while it
// has not been moved. Otherwise it mirrors every vertex and writes a negative scale, which many AR viewers get wrong.
// So such a root is hung from one that has not moved, goes out unconverted, and then has its mirror taken out.
import { Epsilon } from "@babylonjs/core/Maths/math.constants.js";
import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { always, standIn } from "../moment/standIn.js";
import type { Glb, GltfNode } from "./glb.js";

const MIRROR = Matrix.Scaling(-1, 1, 1);

const restOf = (root: Node): Matrix => root.getWorldMatrix().multiply(MIRROR);

/** The empty roots that must be hung: the moved mirrors, and those that would be dropped although they are in use. */
export function findRootsToHang({
  rootNodes,
  animationGroups,
  skeletons,
  useRightHandedSystem,
}: Scene): TransformNode[] {
  const used = new Set<unknown>([
    ...animationGroups.flatMap(({ targetedAnimations }) => targetedAnimations.map(({ target }): unknown => target)),
    ...skeletons.flatMap(({ bones }) => bones.map((bone) => bone.getTransformNode())),
  ]);
  return rootNodes
    .filter((root) => root instanceof TransformNode)
    .filter((root) => {
      if (root instanceof AbstractMesh && root.geometry) return false;
      const isUsed = used.has(root) || root.animations.length > 0;
      if (useRightHandedSystem)
        return isUsed && root.getWorldMatrix().equalsWithEpsilon(Matrix.IdentityReadOnly, Epsilon);
      const rest = restOf(root);
      return rest.determinant() > 0 && (isUsed || !rest.equalsWithEpsilon(Matrix.IdentityReadOnly, 1e-6));
    });
}

/** The scene with each of those roots under one that the serializer drops. */
export function withRootsHung(scene: Scene, roots: readonly Node[]): Scene {
  const getWorldMatrix = always(scene.useRightHandedSystem ? Matrix.Identity() : MIRROR);
  const hook = (root: Node): Node => standIn(root, { getWorldMatrix, getChildren: always([root]), animations: [] });
  return standIn(scene, { rootNodes: scene.rootNodes.map((root) => (roots.includes(root) ? hook(root) : root)) });
}

/** How each of a root's values changes when the mirror is taken out. All are linear, so they suit tangents too. */
function conversionsFor({ scaling }: TransformNode): Partial<Record<string, (value: number[]) => number[]>> {
  const signs = [-scaling.x, scaling.y, scaling.z].map((factor) => (factor < 0 ? -1 : 1));
  // An even number of them is negative, which is a turn.
  const turn = Quaternion.FromRotationMatrix(Matrix.Scaling(signs[0], signs[1], signs[2]));
  return {
    translation: ([x, y, z]) => [-x, y, z],
    rotation: ([x, y, z, w]) => new Quaternion(x, -y, -z, w).multiply(turn).asArray(),
    scale: ([x, y, z]) => [-x * signs[0], y * signs[1], z * signs[2]],
  };
}

/** Takes the mirror out of the node that a root went out as, and out of its animations. */
export function unmirror(glb: Glb, root: TransformNode, node: GltfNode): void {
  const [scale, rotation, translation] = [new Vector3(), new Quaternion(), new Vector3()];
  restOf(root).decompose(scale, rotation, translation);
  node.setTranslation(translation.asArray()).setRotation(rotation.normalize().asArray()).setScale(scale.asArray());
  const animations = glb.document.getRoot().listAnimations();
  for (const channel of animations.flatMap((animation) => animation.listChannels())) {
    const [sampler, convert] = [channel.getSampler(), conversionsFor(root)[channel.getTargetPath() ?? ""]];
    const keys = sampler?.getOutput();
    if (channel.getTargetNode() !== node || !keys || !convert) continue;
    const values = Array.from({ length: keys.getCount() }, (_, at) => convert(keys.getElement(at, [] as number[])));
    sampler?.setOutput(glb.add(Float32Array.from(values.flat()), keys.getElementSize()));
  }
}
