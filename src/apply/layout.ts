import type { Material } from "@babylonjs/core/Materials/material.js";
import { MultiMaterial } from "@babylonjs/core/Materials/multiMaterial.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Observer } from "@babylonjs/core/Misc/observable.js";
import type { Node } from "@babylonjs/core/node.js";
import { copyGeometry } from "../surface/fittedGeometry.js";
import { releaseCopies } from "./copies.js";
import { TriangleOrder } from "./triangleOrder.js";

/** The triangles that had one material at first: a whole mesh, or one entry of its `MultiMaterial`. */
export interface Slot {
  rest: Material | null;
  readonly byPart: Map<number, Material | null>;
}

export function leavesOf(material: Material | null): (Material | null)[] {
  return material instanceof MultiMaterial ? [...material.subMaterials] : [material];
}

export function materialsIn({ rest, byPart }: Slot): (Material | null)[] {
  return [rest, ...byPart.values()];
}

function areSame(first: readonly unknown[], second: readonly unknown[]): boolean {
  return first.length === second.length && first.every((each, at) => each === second[at]);
}

const changed = new WeakMap<Mesh, Layout>();
const ownMultis = new WeakSet<Material>();

/** Which material each part of a mesh has, and how the mesh was before any was changed. */
export class Layout {
  readonly slots: readonly Slot[];
  private readonly original: { material: Material | null; leaves: (Material | null)[] };
  private readonly order: TriangleOrder;
  private shown: { material: Material | null; leaves: (Material | null)[]; plan: string };
  private partsBySlot?: Map<Slot, Set<number>>;
  private disposal: Observer<Node> | null = null;

  private constructor(readonly mesh: Mesh) {
    this.original = { material: mesh.material, leaves: leavesOf(mesh.material) };
    this.slots = this.original.leaves.map((rest) => ({ rest, byPart: new Map() }));
    this.order = new TriangleOrder(mesh);
    this.shown = { ...this.original, plan: "" };
  }

  static of(mesh: Mesh): Layout {
    const known = changed.get(mesh);
    if (!known) return new Layout(mesh);
    const isKept =
      known.shown.material === mesh.material &&
      leavesOf(mesh.material).every((leaf, at) => leaf === (known.shown.leaves[at] ?? leaf));
    return isKept && known.order.isCurrent ? known : new Layout(mesh);
  }

  get isSplit(): boolean {
    return this.slots.some(({ byPart }) => byPart.size > 0);
  }

  partsIn(slot: Slot): ReadonlySet<number> {
    if (!this.partsBySlot) {
      const found = (this.partsBySlot = new Map(this.slots.map((each) => [each, new Set<number>()])));
      this.order.forEach((_first, at, part) => found.get(this.slotAt(at))?.add(part));
    }
    return this.partsBySlot.get(slot) as Set<number>;
  }

  materialOf({ rest, byPart }: Slot, part: number): Material | null {
    return byPart.has(part) ? (byPart.get(part) ?? null) : rest;
  }

  /** The parts that have a material. */
  partsWith(material: Material | null): number[] {
    const parts = this.slots.flatMap((slot) =>
      [...this.partsIn(slot)].filter((part) => this.materialOf(slot, part) === material),
    );
    return [...new Set(parts)].sort((a, b) => a - b);
  }

  /** Brings the mesh into line with the slots. With the materials that it had at first, it is exactly as it was. */
  commit(): void {
    const { mesh, slots, original, shown } = this;
    for (const { rest, byPart } of slots) for (const [part, own] of byPart) if (own === rest) byPart.delete(part);
    const leaves = this.isSplit ? [...new Set(slots.flatMap(materialsIn))] : slots.map(({ rest }) => rest);
    const indexOf = new Map(leaves.map((leaf, at) => [leaf, at]));
    const plans = slots.map(({ rest, byPart }) => [
      indexOf.get(rest),
      [...byPart].map(([part, own]) => [part, indexOf.get(own)]),
    ]);
    const plan = this.isSplit ? JSON.stringify(plans) : "";
    if (plan === shown.plan && areSame(leaves, shown.leaves)) return;

    if (!plan) this.order.restore();
    else if (plan !== shown.plan) this.sort(leaves);
    const isOriginal = !plan && areSame(leaves, original.leaves);
    if (isOriginal) mesh.material = original.material;
    else mesh.material = plan || original.material instanceof MultiMaterial ? this.multiOf(leaves) : leaves[0];
    this.release();
    this.shown = { material: mesh.material, leaves, plan };

    this.disposal?.remove();
    if (isOriginal) changed.delete(mesh);
    else {
      changed.set(mesh, this);
      this.disposal = mesh.onDisposeObservable.addOnce(() => this.release(true));
    }
  }

  /** A clone of the mesh that looks the same, and that can go back to how this one was at first. */
  cloneMesh(name: string): Mesh {
    const { mesh, slots } = this;
    const wasSplit = this.isSplit;
    const shown = mesh.material;
    this.order.restore();
    mesh.material = this.original.material;
    const clone = mesh.clone(name, mesh.parent, true, false);
    mesh.material = shown;
    if (wasSplit) {
      copyGeometry(clone);
      this.sort(this.shown.leaves);
    }
    const layout = new Layout(clone);
    layout.slots.forEach((slot, at) =>
      Object.assign(slot, { rest: slots[at].rest, byPart: new Map(slots[at].byPart) }),
    );
    layout.commit();
    return clone;
  }

  private sort(leaves: readonly (Material | null)[]): void {
    const indexOf = new Map(leaves.map((leaf, at) => [leaf, at]));
    this.order.sort((at, part) => indexOf.get(this.materialOf(this.slotAt(at), part)) ?? 0);
  }

  private slotAt(materialIndex: number): Slot {
    return this.slots[this.original.material instanceof MultiMaterial ? materialIndex : 0] ?? this.slots[0];
  }

  private multiOf(leaves: (Material | null)[]): MultiMaterial {
    const multi = new MultiMaterial(this.original.material?.name ?? this.mesh.name, this.mesh.getScene());
    multi.id = `${multi.name} ${multi.uniqueId}`;
    // A mesh with no material is drawn with the default one, but a submesh with none is not drawn.
    multi.subMaterials = leaves.map((leaf) =>
      this.original.material ? leaf : (leaf ?? multi.getScene().defaultMaterial),
    );
    ownMultis.add(multi);
    return multi;
  }

  /** Frees what was made for the mesh, unless it or a clone still has it. */
  private release(isDisposing = false): void {
    const { material, leaves } = this.shown;
    if (isDisposing) {
      this.mesh.material = null;
      this.order.release();
    }
    const isOwn = material && ownMultis.has(material) && material !== this.original.material;
    if (isOwn && material.getBindedMeshes().every((mesh) => mesh.isAnInstance || mesh.isDisposed())) material.dispose();
    releaseCopies(leaves.filter((leaf) => !this.original.leaves.includes(leaf) || isDisposing));
  }
}
