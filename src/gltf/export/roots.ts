// In a left-handed scene a glTF model hangs from a root that mirrors it. The serializer drops that root only while it
// has not been moved. Otherwise it mirrors every vertex and writes a negative scale, which many AR viewers get wrong.
import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Glb, GltfNode } from "./glb.js";

const MIRROR = Matrix.Scaling(-1, 1, 1);

/** Each mirroring root that has been moved, with what is left of its matrix once the mirror is taken out. */
export function findMovedRoots(nodes: Iterable<Node>): Map<Node, Matrix> {
  const roots = [...nodes].filter((node) => {
    const isEmpty = node instanceof TransformNode && !(node instanceof AbstractMesh && node.geometry);
    return isEmpty && !node.parent && !node.getScene().useRightHandedSystem;
  });
  const rests = roots.map((root) => [root, root.computeWorldMatrix(true).multiply(MIRROR)] as const);
  return new Map(
    rests.filter(([, rest]) => rest.determinant() > 0 && !rest.equalsWithEpsilon(Matrix.IdentityReadOnly, 1e-6)),
  );
}

/** The serializer sorts the roots as it starts. For that long, these seem not to have moved. */
export function asIfUnmoved<Result>(roots: ReadonlyMap<Node, Matrix>, start: () => Result): Result {
  for (const root of roots.keys()) root.getWorldMatrix = () => MIRROR;
  try {
    return start();
  } finally {
    for (const root of roots.keys()) Reflect.deleteProperty(root, "getWorldMatrix");
  }
}

/** Puts back the roots that were dropped, with no mirror. */
export function addMovedRoots(
  { json }: Glb,
  roots: ReadonlyMap<Node, Matrix>,
  numbers: ReadonlyMap<Node, number>,
): void {
  for (const [root, rest] of roots) {
    const children = root.getChildren().flatMap((child) => numbers.get(child) ?? []);
    if (numbers.has(root) || children.length === 0) continue;
    const [scale, rotation, translation] = [new Vector3(), new Quaternion(), new Vector3()];
    rest.decompose(scale, rotation, translation);
    const node: GltfNode = {
      name: root.name,
      children,
      translation: translation.asArray(),
      rotation: rotation.normalize().asArray(),
      scale: scale.asArray(),
    };
    const [scene] = json.scenes;
    scene.nodes = [...scene.nodes.filter((number) => !children.includes(number)), json.nodes.push(node) - 1];
  }
}
