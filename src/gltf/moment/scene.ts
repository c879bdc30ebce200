// The serializer is loaded on demand and then takes its time, while the program goes on. So it is given stand-ins,
// which hold what it reads of the scene as that was when the export was called.
import type { AnimationGroup } from "@babylonjs/core/Animations/animationGroup.js";
import { Camera } from "@babylonjs/core/Cameras/camera.js";
import type { Material } from "@babylonjs/core/Materials/material.js";
import { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { InstancedMesh } from "@babylonjs/core/Meshes/instancedMesh.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { MorphTarget } from "@babylonjs/core/Morph/morphTarget.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { remembered } from "../../basics/remembered.js";
import { MeshParts } from "./meshes.js";
import { always, pick, standIn } from "./standIn.js";

export interface Moment {
  readonly scene: Scene;
  /** The stand-in for each live node that goes out. */
  readonly nodes: ReadonlyMap<Node, Node>;
}

const EMPTY = { geometry: null, subMeshes: [], skeleton: null, morphTargetManager: null, hasThinInstances: false };

function placeOf(node: Node): object {
  const world = node instanceof TransformNode ? node.computeWorldMatrix(true) : node.getWorldMatrix();
  const place = { getWorldMatrix: always(world.clone()) };
  if (!(node instanceof TransformNode)) return place;
  const { position, rotation, rotationQuaternion, scaling } = node;
  return {
    ...place,
    position: position.clone(),
    rotation: rotation.clone(),
    rotationQuaternion: rotationQuaternion?.clone() ?? null,
    scaling: scaling.clone(),
  };
}

/** Where a scene has any group, the serializer looks at groups alone. So a node's own animations become groups too. */
function groupsOf(scene: Scene, nodes: Moment["nodes"], parts: MeshParts): object[] {
  if (scene.animationGroups.length === 0) return [];
  const targetOf = (live: unknown): object | undefined =>
    live instanceof MorphTarget ? parts.morphTarget(live) : nodes.get(live as Node);
  const grouped = new Set(
    scene.animationGroups.flatMap((group) => group.targetedAnimations.map(({ animation }) => animation)),
  );
  const loose = [...nodes.values()].flatMap((target) =>
    target.animations
      .filter((animation) => !grouped.has(animation))
      .map((animation) => ({ name: animation.name, targetedAnimations: [{ animation, target }] })),
  );
  const groupNow = (group: AnimationGroup): object => ({
    ...pick(group, "name", "from", "to", "metadata"),
    targetedAnimations: group.targetedAnimations.flatMap(({ animation, target: live }) =>
      [live].flat().flatMap((each: unknown) => {
        const target = targetOf(each);
        return target ? { animation, target } : [];
      }),
    ),
  });
  return [...scene.animationGroups.map(groupNow), ...loose];
}

/** A scene of the `kept` nodes alone. Those that are not `shown` are empty. */
export function sceneNow(
  scene: Scene,
  { kept, shown }: { kept: ReadonlySet<Node>; shown: ReadonlySet<Node> },
  materialOf: (live: Material) => Material,
): Moment {
  const nodes = new Map<Node, Node>();
  const nodeOf = (live: Node): Node => nodes.get(live) as Node;
  const parts = new MeshParts(materialOf, nodeOf);
  const hiddenSource = remembered((live: AbstractMesh) => standIn(live, parts.shape(live)));
  const contentOf = (mesh: AbstractMesh): object => {
    if (!shown.has(mesh)) return { ...EMPTY, sourceMesh: EMPTY };
    return { ...parts.shape(mesh), skeleton: mesh.skeleton && parts.skeleton(mesh.skeleton) };
  };
  const instances: [AbstractMesh, object][] = [];
  // A parent is listed before its children.
  for (const live of kept) {
    const children = live.getChildren().filter((child) => kept.has(child));
    const own = {
      ...pick(live, "name", "metadata"),
      ...placeOf(live),
      ...(live instanceof AbstractMesh && contentOf(live)),
      animations: [...live.animations],
      parent: live.parent && nodeOf(live.parent),
      getChildren: () => children.map(nodeOf),
    };
    nodes.set(live, standIn(live, own));
    if (live instanceof InstancedMesh && shown.has(live)) instances.push([live.sourceMesh, own]);
  }
  for (const [source, own] of instances) {
    Object.assign(own, { sourceMesh: shown.has(source) ? nodeOf(source) : hiddenSource(source) });
  }
  const all = [...nodes.values()];
  const meshes = all.filter((node) => node instanceof AbstractMesh);
  const own = {
    meshes,
    rootNodes: all.filter(({ parent }) => !parent),
    cameras: all.filter((node) => node instanceof Camera),
    skeletons: [...new Set(meshes.flatMap(({ skeleton }) => skeleton ?? []))],
    morphTargetManagers: meshes.flatMap(({ morphTargetManager }) => morphTargetManager ?? []),
    animationGroups: groupsOf(scene, nodes, parts),
  };
  return { scene: standIn(scene, own), nodes };
}
