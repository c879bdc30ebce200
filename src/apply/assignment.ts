import type { Material } from "@babylonjs/core/Materials/material.js";
import { MultiMaterial } from "@babylonjs/core/Materials/multiMaterial.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Observer } from "@babylonjs/core/Misc/observable.js";
import type { Node } from "@babylonjs/core/node.js";
import { copyGeometry } from "../geometry/fittedGeometry.js";
import { relist } from "../babylon/frozenScene.js";
import { adopt, release, unshelve, watchPresence } from "../materials/shelf.js";
import { leavesOf } from "../babylon/users.js";
import { isShared, share } from "./crowds.js";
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

const changed = new WeakMap<Mesh, Layout>();
/** For a shared material, the `MultiMaterial`s that it is in, which meshes that are split alike share too. */
const sharedMultis = new WeakMap<Material, Map<string, MultiMaterial>>();

/** Which material each part of a mesh has, and how the mesh was before any was changed. */
export class Layout {
  /** Whether it is a layout that is giving a mesh its material, and not the program. */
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

  static of(mesh: Mesh): Layout {
    const known = changed.get(mesh);
    if (!known) return new Layout(mesh);
    const isKept =
      known.shown.material === mesh.material &&
      leavesOf(mesh.material).every((leaf, at) => leaf === (known.shown.leaves[at] ?? leaf));
    return isKept && known.order.isCurrent ? known : new Layout(mesh);
  }

  /** Puts away the layout of a mesh that has been given another material, until `showAgain`. */
  static hideOn(mesh: Mesh): Layout | undefined {
    const layout = changed.get(mesh);
    changed.delete(mesh);
    if (!layout?.order.isCurrent) return undefined;
    relist(mesh);
    layout.order.restore();
    return layout;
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
    if (isOriginal) this.assign(original.material);
    else this.assign(plan || original.material instanceof MultiMaterial ? this.multiOf(leaves, plan) : leaves[0]);
    this.release();
    this.shown = { material: mesh.material, leaves, plan };

    this.disposal?.remove();
    if (isOriginal) changed.delete(mesh);
    else {
      changed.set(mesh, this);
      this.disposal = mesh.onDisposeObservable.addOnce(() => {
        this.order.release();
        this.release();
      });
    }
  }

  showAgain(): void {
    const { mesh, shown } = this;
    if (!this.order.isCurrent) return this.release();
    relist(mesh);
    if (shown.plan) this.sort(shown.leaves);
    this.assign(shown.material);
    changed.set(mesh, this);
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
    const layout = new Layout(clone);
    this.slots.forEach(({ rest, byPart }, at) => Object.assign(layout.slots[at], { rest, byPart: new Map(byPart) }));
    layout.commit();
  }

  private assign(material: Material | null): void {
    const { isAtWork } = Layout;
    Layout.isAtWork = true;
    try {
      this.mesh.material = material;
    } finally {
      Layout.isAtWork = isAtWork;
    }
    // It may be new, with a shelved material in it.
    unshelve(material);
  }

  private sort(leaves: readonly (Material | null)[]): void {
    const indexOf = new Map(leaves.map((leaf, at) => [leaf, at]));
    this.order.sort((at, part) => indexOf.get(this.materialOf(this.slotAt(at), part)) ?? 0);
  }

  private slotAt(materialIndex: number): Slot {
    return this.slots[this.original.material instanceof MultiMaterial ? materialIndex : 0] ?? this.slots[0];
  }

  private multiOf(leaves: (Material | null)[], plan: string): MultiMaterial {
    const shared = leaves.find(isShared);
    if (!shared) return this.newMulti(leaves);
    const multis = sharedMultis.get(shared) ?? new Map<string, MultiMaterial>();
    const key = `${[this.original.material, ...leaves].map((each) => each?.uniqueId).join()} ${plan}`;
    const known = multis.get(key);
    if (known) return known;
    const multi = this.newMulti(leaves);
    share(multi);
    sharedMultis.set(shared, multis.set(key, multi));
    watchPresence(multi, () => multis.get(key) === multi && multis.delete(key));
    return multi;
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
