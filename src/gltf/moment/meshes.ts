import type { Bone } from "@babylonjs/core/Bones/bone.js";
import type { Skeleton } from "@babylonjs/core/Bones/skeleton.js";
import type { Buffer, VertexBuffer } from "@babylonjs/core/Buffers/buffer.js";
import { GetFloatData } from "@babylonjs/core/Buffers/bufferUtils.js";
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Geometry } from "@babylonjs/core/Meshes/geometry.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import type { MorphTarget } from "@babylonjs/core/Morph/morphTarget.js";
import type { MorphTargetManager } from "@babylonjs/core/Morph/morphTargetManager.js";
import type { Node } from "@babylonjs/core/node.js";
import type { DataArray, FloatArray } from "@babylonjs/core/types.js";
import { remembered } from "../../basics/remembered.js";
import { fieldsForBuffer } from "../internals.js";
import { always, pick, standIn } from "./standIn.js";

const WRITTEN_KINDS = /^(?:position|normal|tangent|color|uv\d?|matrices\w+)$/;

function copyOf(data: DataArray | null): DataArray | null {
  if (!ArrayBuffer.isView(data)) return data?.slice(0) ?? null;
  return new Uint8Array(data.buffer, data.byteOffset, data.byteLength).slice();
}

/** Stand-ins for what meshes are made of, as it is now. */
export class MeshParts {
  constructor(
    private readonly materialOf: (live: Material) => Material,
    private readonly nodeOf: (live: Node) => Node,
  ) {}

  readonly morphTarget = remembered((live: MorphTarget) =>
    standIn(live, {
      ...pick(live, "name", "influence", "hasPositions", "hasNormals", "hasTangents", "hasColors"),
      getPositions: always(live.getPositions()?.slice()),
      getNormals: always(live.getNormals()?.slice()),
      getTangents: always(live.getTangents()?.slice()),
      getColors: always(live.getColors()?.slice()),
    }),
  );

  readonly skeleton = remembered((live: Skeleton) =>
    standIn(live, { bones: live.bones.map((bone) => this.bone(bone)) }),
  );

  /** What the serializer reads of a mesh, or of an instance, to write it. */
  readonly shape = remembered((live: AbstractMesh): object => {
    const { geometry, morphTargetManager, hasThinInstances } = live;
    const mesh = live as Mesh;
    return {
      ...pick(mesh, "material", "hasVertexAlpha", "isUnIndexed", "sideOrientation", "overrideRenderingFillMode"),
      ...pick(mesh, "hasThinInstances", "thinInstanceCount"),
      geometry: geometry && this.geometry(geometry),
      getIndices: always(geometry && this.geometry(geometry).getIndices()),
      getTotalVertices: always(live.getTotalVertices()),
      subMeshes: live.subMeshes?.map((subMesh) => this.subMesh(subMesh)),
      morphTargetManager: morphTargetManager && this.morphs(morphTargetManager),
      thinInstanceGetWorldMatrices: always(
        hasThinInstances &&
          mesh
            .thinInstanceGetWorldMatrices()
            .slice(0, mesh.thinInstanceCount)
            .map((matrix) => matrix.clone()),
      ),
    };
  });

  private readonly morphs = remembered((live: MorphTargetManager) => {
    const targets = Array.from({ length: live.numTargets }, (_, at) => this.morphTarget(live.getTarget(at)));
    return standIn(live, { numTargets: targets.length, getTarget: (at: number) => targets[at] });
  });

  private readonly buffer = remembered((live: Buffer) => standIn(live, { getData: always(copyOf(live.getData())) }));

  private readonly vertexBuffer = remembered((live: VertexBuffer) => {
    const layout = [live.getSize(), live.type, live.byteOffset, live.byteStride, live.normalized] as const;
    const buffer = this.buffer(live.getWrapperBuffer());
    return standIn(live, {
      ...fieldsForBuffer(buffer),
      getFloatData: (count: number): FloatArray => GetFloatData(buffer.getData() as DataArray, ...layout, count, true),
    });
  });

  private readonly geometry = remembered((live: Geometry) => {
    const written = Object.entries(live.getVertexBuffers() ?? {}).filter(([kind]) => WRITTEN_KINDS.test(kind));
    const buffers = Object.fromEntries(written.map(([kind, buffer]) => [kind, this.vertexBuffer(buffer)]));
    const count = live.getTotalVertices();
    return standIn(live, {
      getVertexBuffers: always(buffers),
      getVertexBuffer: (kind: string) => buffers[kind],
      getVerticesData: (kind: string) => buffers[kind]?.getFloatData(count) ?? null,
      getIndices: always(live.getIndices(false, true)),
    });
  });

  private subMesh(live: SubMesh): SubMesh {
    const material = live.getMaterial();
    return standIn(live, {
      ...pick(live, "indexStart", "indexCount", "verticesStart", "verticesCount"),
      getMaterial: always(material && this.materialOf(material)),
    });
  }

  private bone(live: Bone): Bone {
    const node = live.getTransformNode();
    return standIn(live, {
      getIndex: always(live.getIndex()),
      getTransformNode: () => node && this.nodeOf(node),
      getAbsoluteInverseBindMatrix: always(live.getAbsoluteInverseBindMatrix().clone()),
    });
  }
}
