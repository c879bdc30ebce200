import type { Material } from "@babylonjs/core/Materials/material.js";
import { MultiMaterial } from "@babylonjs/core/Materials/multiMaterial.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Observer } from "@babylonjs/core/Misc/observable.js";
import type { Node } from "@babylonjs/core/node.js";
import { relist } from "../babylon/frozenScene.js";
import { leavesOf } from "../babylon/users.js";
import { valueIn } from "../basics/remembered.js";
import { copyGeometry } from "../geometry/fittedGeometry.js";
import { adopt, release, unshelve, watchPresence } from "../materials/shelf.js";
import { isShared, share } from "./crowds.js";
import { ledger } from "./ledger.js";
import { TriangleOrder } from "./triangleOrder.js";

/** The triangles that had one material at first: a whole mesh, or one entry of its `MultiMaterial`. */
export interface Slot {
  rest: Material | null;
  readonly byPart: Map<number, Material | null>;
}

export function materialsIn({ rest, byPart }: Slot): (Material | null)[] {
  return [rest, ...byPart.values()];
}

function areSame(first: readonly unknown[], second: readonly unknown[]): boolean {
  return first.length === second.length && first.every((each, at) => each === second[at]);
}

function indicesOf(leaves: readonly (Material | null)[]): Map<Material | null, number> {
  return new Map(leaves.map((leaf, at) => [leaf, at]));
}

/** Which material each part of a mesh has, and how the mesh was before any was changed. */
export class Assignment {
  /** Whether it is an assignment that is giving a mesh its material, and not the program. */
  static isAtWork = false;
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

  static of(mesh: Mesh): Assignment {
    const known = ledger.ofMesh(mesh).assignment;
    if (!known) return new Assignment(mesh);
    const isKept =
      known.shown.material === mesh.material &&
      leavesOf(mesh.material).every((leaf, at) => leaf === (known.shown.leaves[at] ?? leaf));
    return isKept && known.order.isCurrent ? known : new Assignment(mesh);
  }

  /** Puts away the assignment of a mesh that has been given another material, until `showAgain`. */
  static hideOn(mesh: Mesh): Assignment | undefined {
    const { assignment } = ledger.ofMesh(mesh);
    ledger.ofMesh(mesh).assignment = undefined;
    if (!assignment?.order.isCurrent) return undefined;
    relist(mesh);
    assignment.order.restore();
    return assignment;
  }

  get originalMaterial(): Material | null {
    return this.original.material;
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
    const indexOf = indicesOf(leaves);
    const plans = slots.map(({ rest, byPart }) => [
      indexOf.get(rest),
      [...byPart].map(([part, own]) => [part, indexOf.get(own)]),
    ]);
    const plan = this.isSplit ? JSON.stringify(plans) : "";
    if (plan === shown.plan && areSame(leaves, shown.leaves)) return;

    if (!plan) this.order.restore();
    else if (plan !== shown.plan) this.sort(leaves);
    const isOriginal = !plan && areSame(leaves, original.leaves);
    if (isOriginal) this.assign(original.material);
    else this.assign(plan || original.material instanceof MultiMaterial ? this.multiOf(leaves, plan) : leaves[0]);
    this.release();
    this.shown = { material: mesh.material, leaves, plan };

    this.disposal?.remove();
    ledger.ofMesh(mesh).assignment = isOriginal ? undefined : this;
    if (isOriginal) return;
    this.disposal = mesh.onDisposeObservable.addOnce(() => {
      this.order.release();
      this.release();
    });
  }

  showAgain(): void {
    const { mesh, shown } = this;
    if (!this.order.isCurrent) return this.release();
    relist(mesh);
    if (shown.plan) this.sort(shown.leaves);
    this.assign(shown.material);
    ledger.ofMesh(mesh).assignment = this;
  }

  /** A clone of the mesh that looks the same, and that can go back to how this one was at first. */
  cloneMesh(name: string): Mesh {
    const { mesh } = this;
    const wasSplit = this.isSplit;
    const { material: shown, instances } = mesh;
    // It ends as it began, so its instances, which may be thousands, need not hear of this.
    mesh.instances = [];
    this.order.restore();
    this.assign(this.original.material);
    // Nor need anyone else: the glTF loader would hand the mesh's variants over to the clone.
    const listeners = mesh.onClonedObservable.observers.splice(0);
    const clone = mesh.clone(name, mesh.parent, true, false);
    mesh.onClonedObservable.observers.push(...listeners);
    this.assign(shown);
    if (wasSplit) {
      copyGeometry(clone);
      this.sort(this.shown.leaves);
    }
    mesh.instances = instances;
    this.copyTo(clone);
    return clone;
  }

  /** Gives the same materials to the same parts of a clone, which must have the material that this had at first. */
  copyTo(clone: Mesh): void {
    const assignment = new Assignment(clone);
    this.slots.forEach(({ rest, byPart }, at) =>
      Object.assign(assignment.slots[at], { rest, byPart: new Map(byPart) }),
    );
    assignment.commit();
  }

  private assign(material: Material | null): void {
    const { isAtWork } = Assignment;
    Assignment.isAtWork = true;
    try {
      this.mesh.material = material;
    } finally {
      Assignment.isAtWork = isAtWork;
    }
    // It may be new, with a shelved material in it.
    unshelve(material);
  }

  private sort(leaves: readonly (Material | null)[]): void {
    const indexOf = indicesOf(leaves);
    this.order.sort((at, part) => indexOf.get(this.materialOf(this.slotAt(at), part)) ?? 0);
  }

  private slotAt(materialIndex: number): Slot {
    return this.slots[this.original.material instanceof MultiMaterial ? materialIndex : 0] ?? this.slots[0];
  }

  private multiOf(leaves: (Material | null)[], plan: string): MultiMaterial {
    const shared = leaves.find(isShared);
    if (!shared) return this.newMulti(leaves);
    const multis = (ledger.ofMaterial(shared).multis ??= new Map<string, MultiMaterial>());
    const key = `${[this.original.material, ...leaves].map((each) => each?.uniqueId).join()} ${plan}`;
    return valueIn(multis, key, () => {
      const multi = this.newMulti(leaves);
      share(multi);
      watchPresence(multi, () => multis.get(key) === multi && multis.delete(key));
      return multi;
    });
  }

  private newMulti(leaves: (Material | null)[]): MultiMaterial {
    const multi = adopt(new MultiMaterial(this.original.material?.name ?? this.mesh.name, this.mesh.getScene()));
    multi.id = `${multi.name} ${multi.uniqueId}`;
    // A mesh with no material is drawn with the default one, but a submesh with none is not drawn.
    multi.subMaterials = leaves.map((leaf) =>
      this.original.material ? leaf : (leaf ?? multi.getScene().defaultMaterial),
    );
    return multi;
  }

  /** Lets go of what was made for the mesh, unless it or another still has it. */
  private release(): void {
    for (const material of [this.shown.material, ...this.shown.leaves]) release(material);
  }
}
