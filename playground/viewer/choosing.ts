// Choosing a material or some parts: by pointing, or from the menus.
import type { PickingInfo } from "@babylonjs/core/Collisions/pickingInfo.js";
import { listParts, partAt } from "babylonjs-natural-materials";
import { element } from "../controls/dom.js";
import { choiceField, labelled, type Field } from "../controls/fields.js";
import type { Facet, Page } from "../state/state.js";
import { wholeOf, type Target } from "./choices.js";
import type { Marker } from "./marker.js";
import type { Product } from "./product.js";
import type { Wardrobe } from "./wardrobe.js";

const MOST_PARTS_LISTED = 300;

export const labelOf = (target: Target): string =>
  "material" in target ? target.material : `${target.mesh}, part ${target.parts.join(", ")}`;

export function choose(target: Target, wardrobe: Wardrobe, page: Page): Promise<void> {
  return page.change(wardrobe.choosing(target), { says: `${labelOf(target)}.` });
}

/** The part that a pick hit, and its material. */
function hitBy(pick: PickingInfo | null, product: Product): { mesh: string; part: number; material: string } | null {
  const [mesh, part] = [product.nameOf(pick?.pickedMesh), pick && partAt(pick)];
  const material = mesh && product.materialNameOf(mesh);
  return mesh && material && part !== null ? { mesh, part, material } : null;
}

/** Whether a pick hit the target, where no part has been chosen apart from it. */
export function covers(target: Target, pick: PickingInfo | null, { choices, product }: Wardrobe): boolean {
  const hit = hitBy(pick, product);
  const hasPart = (each: Target): boolean => "mesh" in each && each.mesh === hit?.mesh && each.parts.includes(hit.part);
  return "mesh" in target ? hasPart(target) : target.material === hit?.material && !choices.some(hasPart);
}

/** Every target that has a surface of its own. */
export const dressedTargetsOf = ({ choices }: Wardrobe): Target[] =>
  choices.map((each) => ("material" in each ? { material: each.material } : { mesh: each.mesh, parts: each.parts }));

/** What a file fell on. */
export function targetUnder(pick: PickingInfo | null, wardrobe: Wardrobe): Target | undefined {
  const material = hitBy(pick, wardrobe.product)?.material;
  const targets = material ? [wardrobe.target, ...dressedTargetsOf(wardrobe), { material }] : [];
  return targets.find((each) => covers(each, pick, wardrobe));
}

/** A click takes a material, and the next one on it a part. With Shift it adds a part, or takes one away. */
export function afterClick(pick: PickingInfo | null, withShift: boolean, { target, product }: Wardrobe): Target | null {
  const hit = hitBy(pick, product);
  if (!hit) return null;
  const { mesh, part, material } = hit;
  const chosen = "mesh" in target && target.mesh === mesh ? target.parts : [];
  const isInside = material === wholeOf(target, product);
  let parts = isInside && !chosen.includes(part) ? [part] : [];
  if (withShift) parts = chosen.includes(part) ? chosen.filter((id) => id !== part) : [...chosen, part];
  return parts.length > 0 ? { mesh, parts: parts.sort((a, b) => a - b) } : { material };
}

function optionsFor(material: string, product: Product): [Target, string][] {
  const parts: [Target, string][] = [[{ material }, "All of it"]];
  for (const [mesh, own] of product.meshesWith(material)) {
    if (parts.length > MOST_PARTS_LISTED) break;
    for (const { id, size } of listParts(own).slice(0, MOST_PARTS_LISTED)) {
      const sides = size.asArray().map((side) => Number(side.toPrecision(2)));
      parts.push([{ mesh, parts: [id] }, `${mesh} ${id}: ${sides.join(" × ")}`]);
    }
  }
  return parts;
}

export function targetControls(wardrobe: Wardrobe, marker: Marker, page: Page): Facet {
  const { product } = wardrobe;
  const [holder, select] = [element("div"), element("select", { name: "part" })];
  let materials: { variant: string | undefined; field: Field } | undefined;
  let parts: [Target, string][] = [];
  let shown = "";
  select.onchange = () => choose(parts[select.selectedIndex][0], wardrobe, page);
  return {
    element: element("div", {}, holder, labelled("Part", select)),
    show({ variant }) {
      const { target } = wardrobe;
      if (!materials || materials.variant !== variant) {
        const names = new Set([...product.meshes.keys()].flatMap((mesh) => product.materialNameOf(mesh) ?? []));
        const options = new Map([...names].map((name) => [name, name]));
        materials = {
          variant,
          field: choiceField("material", "Material", options, (name) =>
            choose({ material: String(name) }, wardrobe, page),
          ),
        };
        holder.replaceChildren(materials.field.element);
      }
      const material = wholeOf(target, product) ?? "";
      materials.field.show(material);
      if (shown === (shown = JSON.stringify([target, variant]))) return;

      const isChosen = ([each]: [Target, string]): boolean => JSON.stringify(each) === JSON.stringify(target);
      parts = optionsFor(material, product);
      if (!parts.some(isChosen)) parts.push([target, labelOf(target)]);
      select.replaceChildren(...parts.map(([, text], at) => new Option(text, String(at))));
      select.selectedIndex = parts.findIndex(isChosen);
      const mesh = "mesh" in target && product.meshes.get(target.mesh);
      marker.mark(mesh ? listParts(mesh).filter(({ id }) => target.parts.includes(id)) : []);
    },
  };
}
