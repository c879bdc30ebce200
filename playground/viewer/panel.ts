import { PointerEventTypes, type PointerInfo } from "@babylonjs/core/Events/pointerEvents.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { listParts, partAt, type SurfaceName, type SurfaceRecipe } from "babylonjs-natural-materials";
import { element, inWords } from "../controls/dom.js";
import { button, choiceField, labelled, withWords } from "../controls/fields.js";
import { TABLES, tuningControls } from "../controls/tuning.js";
import { attempt, say } from "../status.js";
import { Marker } from "./marker.js";
import { changed, type Product, type Target } from "./product.js";
import { ORIGINAL } from "./recipeFile.js";
import { presetOf, swatches } from "./swatches.js";

const MOST_PARTS_LISTED = 300;

const nameIn = <Thing>(things: ReadonlyMap<string, Thing>, thing: Thing): string =>
  [...things].find(([, each]) => each === thing)?.[0] ?? "";

/** The controls that choose a material or a part, and its surface. */
export class Panel {
  readonly element = element("div");
  readonly marker: Marker;
  /** Called after every change to the product. */
  onChange = (): void => undefined;
  private target: Target;
  private readonly undoButton = button("Undo", () => this.undo());
  private readonly comparing = element("input", { type: "checkbox", name: "compare", value: "on" });

  constructor(
    private readonly product: Product,
    scene: Scene,
  ) {
    this.target = { material: [...product.materials.values()][0] };
    this.marker = new Marker(scene);
    this.comparing.onchange = () => product.showOriginal(this.comparing.checked);
    scene.onPointerObservable.add((info) => void attempt(() => this.pick(info)), PointerEventTypes.POINTERTAP);
  }

  /** Changes some options of the chosen surface. A target that has another surface gets this one. */
  tune(surface: SurfaceName, changes: object, key?: string): void {
    const plugin = this.product.pluginAt(this.target);
    const { unitsPerMeter } = this.product.plugins[0]?.recipe ?? {};
    this.dress(
      plugin?.recipe.surface === surface ? changed(plugin, changes) : { surface, unitsPerMeter, ...changes },
      key,
    );
  }

  /** Builds the controls anew, and keeps the keyboard's place among them. */
  refresh(): void {
    const { name, value } = this.element.contains(document.activeElement)
      ? (document.activeElement as HTMLInputElement)
      : { name: "", value: "" };
    const compare = element(
      "div",
      { className: "chips" },
      element("label", {}, this.comparing, element("span", {}, "Show the original")),
    );
    this.element.replaceChildren(
      ...this.targetControls(),
      element("div", { className: "actions" }, this.undoButton, compare),
      ...this.surfaceControls(),
    );
    const namesakes = [...this.element.querySelectorAll<HTMLInputElement>("[name]")].filter(
      (control) => control.name === name,
    );
    (namesakes.find((control) => control.value === value) ?? namesakes[0])?.focus();
    this.afterChange();
  }

  private afterChange(): void {
    this.undoButton.ariaDisabled = String(!this.product.canUndo);
    this.comparing.checked = false;
    this.product.showOriginal(false);
    this.onChange();
  }

  private dress(recipe: SurfaceRecipe | null, key?: string): void {
    this.product.record((steps) => steps.push(this.product.dress(this.target, recipe)), key && `${this.label} ${key}`);
    this.afterChange();
  }

  private undo(): void {
    say(this.product.canUndo ? "Undone." : "There is nothing to undo.");
    this.product.undo();
    this.refresh();
  }

  private get label(): string {
    const { target, product } = this;
    return "material" in target
      ? nameIn(product.materials, target.material)
      : `${nameIn(product.meshes, target.mesh)}, part ${target.parts.join(", ")}`;
  }

  private choose(target: Target): void {
    this.target = target;
    this.marker.mark("mesh" in target ? listParts(target.mesh).filter(({ id }) => target.parts.includes(id)) : []);
    this.refresh();
    say(`${this.label}.`);
  }

  /** A click takes a material, and the next one on it a part. With Shift it adds a part. */
  private pick({ pickInfo, event }: PointerInfo): void {
    const { target, product } = this;
    const mesh = pickInfo?.pickedMesh;
    const material = mesh && product.materialOf.get(mesh);
    const part = pickInfo && partAt(pickInfo);
    if (!mesh || !material || part === null) return;
    const chosen = "mesh" in target && target.mesh === mesh ? target.parts : [];
    const isInside = material === ("material" in target ? target.material : product.materialOf.get(target.mesh));
    if (event.shiftKey) this.choose({ mesh, parts: [...new Set([...chosen, part])] });
    else this.choose(isInside && !chosen.includes(part) ? { mesh, parts: [part] } : { material });
  }

  private targetControls(): HTMLElement[] {
    const { product, target } = this;
    const material = "material" in target ? target.material : product.materialOf.get(target.mesh);
    const names = new Map([...product.materials.keys()].map((name) => [name, name]));
    const materials = choiceField("material", "Material", names, (name) => {
      const chosen = product.materials.get(String(name));
      if (chosen) this.choose({ material: chosen });
    });
    materials.show(nameIn(product.materials, material));

    const targets: Target[] = material ? [{ material }] : [];
    const select = element("select", { name: "part" }, new Option("All of it", "0"));
    const list = (mesh: AbstractMesh, parts: readonly number[], text: string): void => {
      const isChosen = "mesh" in target && target.mesh === mesh && String(target.parts) === String(parts);
      select.add(new Option(text, String(targets.push({ mesh, parts }) - 1), isChosen, isChosen));
    };
    for (const [name, mesh] of product.meshes) {
      if (product.materialOf.get(mesh) !== material || targets.length > MOST_PARTS_LISTED) continue;
      for (const { id, size } of listParts(mesh).slice(0, MOST_PARTS_LISTED)) {
        list(
          mesh,
          [id],
          `${name} ${id}: ${size
            .asArray()
            .map((side) => Number(side.toPrecision(2)))
            .join(" × ")}`,
        );
      }
    }
    if ("mesh" in target && select.selectedIndex === 0) list(target.mesh, target.parts, this.label);
    select.onchange = () => attempt(() => this.choose(targets[Number(select.value)]));
    return [materials.element, labelled("Part", select)];
  }

  private surfaceControls(): HTMLElement[] {
    const plugin = this.product.pluginAt(this.target);
    const chooser = choiceField("surface", "Surface", withWords([ORIGINAL, ...Object.keys(TABLES)]), (surface) => {
      if (surface === ORIGINAL) this.dress(null);
      else this.tune(surface as SurfaceName, {});
      this.refresh();
      say(`${this.label}: ${surface}.`);
    });
    chooser.show(plugin?.recipe.surface ?? ORIGINAL);
    if (!plugin) return [chooser.element];

    const { surface } = plugin.recipe;
    const [presetKey] = presetOf(surface);
    const presets = swatches(surface, Reflect.get(plugin, presetKey), (preset) => {
      this.tune(surface, { [presetKey]: preset });
      this.refresh();
      say(`${this.label}: ${inWords(preset).toLowerCase()}.`);
    });
    const [, ...tuning] = tuningControls({
      plugin: () => this.product.pluginAt(this.target) ?? plugin,
      change: (changes) => {
        const [name, ...others] = Object.keys(changes);
        if (name !== "unitsPerMeter")
          return this.tune(
            surface,
            changes,
            others.length === 0 && TABLES[surface][name].kind !== "choice" ? name : undefined,
          );
        this.product.setUnits(changes.unitsPerMeter);
        this.afterChange();
      },
    });
    return [chooser.element, presets, ...tuning];
  }
}
