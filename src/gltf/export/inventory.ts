// What goes into the file, and all that the bake will need to know of the live scene, taken at one moment.
import { VertexBuffer } from "@babylonjs/core/Buffers/buffer.js";
import { Camera } from "@babylonjs/core/Cameras/camera.js";
import { Constants } from "@babylonjs/core/Engines/constants.js";
import { Light } from "@babylonjs/core/Lights/light.js";
import type { Material } from "@babylonjs/core/Materials/material.js";
import { Matrix } from "@babylonjs/core/Maths/math.vector.js";
import { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Node } from "@babylonjs/core/node.js";
import { getSurface } from "../../apply/surfaces.js";
import { remembered, valueIn } from "../../basics/remembered.js";
import type { Fit } from "../../fit/fit.js";
import type { Pose } from "../../fit/pose.js";
import { FittedGeometry, poseOf } from "../../geometry/fittedGeometry.js";
import { uvsIn } from "../../geometry/normalMap.js";
import { originOf, type Origin } from "../../geometry/origins.js";
import { PIECE_ATTRIBUTE, seedOf } from "../../geometry/pieces.js";
import type { SheetPlace } from "../../geometry/sheetPlaces.js";
import { isOneSheet, locateSheet } from "../../geometry/sheets.js";
import { captureSurface, type CapturedSurface } from "../bake/capturedSurface.js";
import type { Job } from "../bake/job.js";
import { materialNow } from "../moment/materials.js";
import { sceneNow, type Moment } from "../moment/scene.js";
import { cannotExport, HeldTextures } from "../moment/textures.js";

/** The textures of a plain material that glTF has no place for. */
const UNWRITTEN = /reflection|refraction(?!Intensity)|environment|lightmap/i;

/** One submesh, which becomes one primitive. Vertex data is that of the whole geometry. */
export interface Section {
  readonly surface: CapturedSurface | undefined;
  readonly firstVertex: number;
  readonly firstIndex: number;
  readonly fit: readonly ArrayLike<number>[];
  readonly anchor: readonly number[] | undefined;
  readonly shapeUvs: ArrayLike<number> | null;
  readonly cutoutUvs: ArrayLike<number> | null;
}

/** A mesh with a surface on some of it. */
export interface Dressed {
  readonly sections: readonly Section[];
  readonly positions: ArrayLike<number>;
  readonly normals: ArrayLike<number> | null;
  readonly indices: ArrayLike<number> | null;
  readonly origin: Origin | undefined;
  readonly pose: Pose;
  readonly isMarked: boolean;
}

/** A node that shows such a mesh: the mesh itself, or an instance. */
export interface Piece {
  readonly node: AbstractMesh;
  readonly mesh: Dressed;
  readonly seed: number;
  /** Where it is drawn: once, or once for each thin instance. */
  readonly placements: readonly { readonly world: Matrix; readonly seed: number }[];
  /** The sheet that it is cut from with others, in the world and in its own space. */
  readonly sheet: { readonly inWorld: SheetPlace; readonly own: SheetPlace } | undefined;
  /** The seeds that the user gave its thin instances. */
  readonly instanceSeeds: number[] | undefined;
}

export interface Inventory {
  readonly shown: ReadonlySet<Node>;
  /** Those, and the nodes that place them, which go out empty. */
  readonly moment: Moment;
  readonly textures: HeldTextures;
  readonly surfaces: readonly CapturedSurface[];
  readonly pieces: readonly Piece[];
}

function lineOf(node: Node): Node[] {
  return node.parent ? [...lineOf(node.parent), node] : [node];
}

/** Not hidden, not a backdrop or a level of detail, and not one of the scene's own lights and cameras. */
function isProduct(node: Node): boolean {
  const [root] = lineOf(node);
  if (!node.isEnabled() || root instanceof Light || root instanceof Camera) return false;
  return (
    !(node instanceof AbstractMesh) ||
    (node.isVisible && node.visibility > 0 && !node.infiniteDistance && !node.isBlocked)
  );
}

function checkVertices(mesh: AbstractMesh): void {
  const { delayLoadState: state, geometry } = mesh as Mesh;
  const isDelayed = state === Constants.DELAYLOADSTATE_NOTLOADED || state === Constants.DELAYLOADSTATE_LOADING;
  if (isDelayed || (geometry && !geometry.isReady()))
    throw new Error(cannotExport("mesh", mesh, "its vertices have not loaded"));
}

function readMesh(
  mesh: Mesh,
  surfaceOf: (material: Material | null) => CapturedSurface | undefined,
  fitterOf: (fit: Fit) => FittedGeometry,
): Dressed | null {
  const surfaces = mesh.subMeshes.map((subMesh) => surfaceOf(subMesh.getMaterial()));
  if (!surfaces.some(Boolean)) return null;
  const sections = mesh.subMeshes.map(({ verticesStart, indexStart }, at) => {
    const surface = surfaces[at];
    // It may not have been drawn yet.
    if (surface) fitterOf(surface.program.fit).ensure(mesh);
    const { anchor, isOnObject = false } = surface?.appearance ?? {};
    return {
      surface,
      anchor: anchor ? surface?.program.locateAnchor?.(mesh, anchor, isOnObject) : undefined,
      firstVertex: verticesStart,
      firstIndex: indexStart,
      fit: surface?.program.fit.attributes.map((kind) => mesh.getVerticesData(kind) ?? []) ?? [],
      cutoutUvs: surface?.cutout && mesh.geometry ? uvsIn(surface.cutout.texture, mesh.geometry) : null,
      shapeUvs: surface?.shape && mesh.geometry ? uvsIn(surface.shape.texture, mesh.geometry) : null,
    };
  });
  const origin = originOf(mesh.geometry);
  return {
    sections,
    positions: mesh.getVerticesData(VertexBuffer.PositionKind, false, true) ?? [],
    normals: mesh.getVerticesData(VertexBuffer.NormalKind, false, true),
    indices: mesh.isUnIndexed ? null : mesh.getIndices(false, true),
    origin,
    pose: origin?.pose ?? poseOf(mesh),
    isMarked: mesh.hasVertexAlpha,
  };
}

function sheetOf(node: AbstractMesh): Piece["sheet"] {
  const material = node.subMeshes.map((subMesh) => subMesh.getMaterial()).find(isOneSheet);
  if (!material) return undefined;
  const box = new Matrix();
  const seed = locateSheet(node, material, box);
  return { inWorld: { box, seed }, own: { box: box.multiply(Matrix.Invert(node.getWorldMatrix())), seed } };
}

function pieceOf(node: AbstractMesh, source: Mesh, mesh: Dressed): Piece {
  const seed = seedOf(node);
  const placed = node.computeWorldMatrix(true);
  const shared = { node, mesh, seed, sheet: sheetOf(node) };
  const inWorld = (local: Matrix): Matrix =>
    Matrix.Scaling(mesh.origin?.isMirrored ? -1 : 1, 1, 1)
      .multiply(local)
      .multiply(placed);
  if (!node.hasThinInstances) {
    return { ...shared, placements: [{ world: inWorld(Matrix.Identity()), seed }], instanceSeeds: undefined };
  }
  const given = source.getVertexBuffer(PIECE_ATTRIBUTE)?.getFloatData(source.thinInstanceCount);
  const instanceSeeds = given ? Array.from(given).slice(0, source.thinInstanceCount) : undefined;
  const placements = source
    .thinInstanceGetWorldMatrices()
    .slice(0, source.thinInstanceCount)
    .map((local, at) => ({ world: inWorld(local), seed: seed + Math.abs(instanceSeeds?.[at] ?? at) }));
  return { ...shared, placements, instanceSeeds };
}

export function takeInventory(job: Job, isWanted: (node: Node) => boolean = () => true): Inventory {
  const { scene } = job;
  const nodes = scene.rootNodes.flatMap((root) => [root, ...root.getDescendants()]);
  const shown = new Set(nodes.filter((node) => isProduct(node) && isWanted(node)));
  const meshes = [...shown].filter((node) => node instanceof AbstractMesh);
  meshes.forEach(checkVertices);
  // A sheet may be carried by another mesh than the one that is being read.
  for (const mesh of meshes) mesh.computeWorldMatrix(true);
  const joints = meshes.flatMap(
    ({ skeleton }) => skeleton?.bones.flatMap((bone) => bone.getTransformNode() ?? []) ?? [],
  );

  const textures = new HeldTextures(job);
  const surfaces = new Map<Material, CapturedSurface>();
  const surfaceOf = (material: Material | null): CapturedSurface | undefined => {
    const plugin = getSurface(material);
    if (!plugin?.isEnabled) return undefined;
    return valueIn(surfaces, plugin.material, () => captureSurface(plugin, textures));
  };
  const fitterOf = remembered((fit: Fit) => {
    const fitter = new FittedGeometry(fit);
    job.finally(() => fitter.release());
    return fitter;
  });
  const dressedOf = remembered((source: Mesh) => readMesh(source, surfaceOf, fitterOf));
  const pieces = meshes.flatMap((node) => {
    const source = node.subMeshes?.[0]?.getRenderingMesh();
    const mesh = source && dressedOf(source);
    return mesh ? pieceOf(node, source, mesh) : [];
  });

  const plainOf = remembered((live: Material) =>
    materialNow(live, (texture, property) =>
      texture.isCube || UNWRITTEN.test(property) ? texture : textures.hold(texture, property, live.name),
    ),
  );
  const kept = new Set([...shown, ...joints].flatMap(lineOf));
  const moment = sceneNow(scene, { kept, shown }, (live) => surfaceOf(live)?.material ?? plainOf(live));
  return { shown, moment, textures, surfaces: [...surfaces.values()], pieces };
}
