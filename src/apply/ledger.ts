// All that applySurface remembers between calls. The user's own materials and triangles are never lost:
//
// 1. A mesh that has been changed has an Assignment: the material of each part now, and how the mesh was at first.
// 2. A material that we made is a copy, which knows its ancestors, and gives way to one as soon as it looks the same.
// 3. An instance that must differ from its source is moved to a twin of that, and rejoins it in the same way.
//
// So there is no history. To undo is to apply, to the same regions, the surfaces that they had; see change.ts.
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { MultiMaterial } from "@babylonjs/core/Materials/multiMaterial.js";
import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Geometry } from "@babylonjs/core/Meshes/geometry.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { remembered } from "../basics/remembered.js";
import type { Assignment } from "./assignment.js";

/** The copies of one material in one dress that are in the scene, each with its state when it was made. */
export type Crowd = Map<PBRMaterial, string>;

interface MaterialEntry {
  /** Of a copy: what it descends from, the user's own material first. */
  ancestors?: readonly (Material | null)[];
  /** Whether several calls have it, so that it must never be changed for one of them. */
  isShared?: boolean;
  /** Of a shared one: the `MultiMaterial`s that it is in, which meshes that are split alike share too. */
  multis?: Map<string, MultiMaterial>;
  /** Its copies, by dress. The scene's own entry has those that were made for meshes with no material. */
  crowds?: Map<string, Crowd>;
}

interface MeshEntry {
  /** The one that shows, unless the mesh is as it was at first. */
  assignment?: Assignment | undefined;
  /** Of a mesh with glTF variants: the assignments of those that do not show, by the file's own material. */
  hidden?: Map<Material | null, Assignment>;
  /** Of a source: all its twins, and one for each material. */
  twins?: { readonly all: Set<Mesh>; readonly byMaterial: Map<Material | null | undefined, Mesh> };
  /** Of a twin: that source, and the material that it is listed under. */
  twin?: { readonly first: Mesh; material?: Material | null };
  /** Of an instance: whether its twin will hear of its disposal. */
  isWatched?: boolean;
}

interface GeometryEntry {
  /** Of one that several meshes have had: those that have a sorted copy. It is never sorted, so they can return. */
  away?: Set<Mesh>;
}

/** Each entry goes with the thing that it is about. */
export const ledger = {
  ofMaterial: remembered<Material | Scene, MaterialEntry>(() => ({})),
  ofMesh: remembered<AbstractMesh, MeshEntry>(() => ({})),
  ofGeometry: remembered<Geometry, GeometryEntry>(() => ({})),
};
