// Putting a picture on cloth as a print, or on paper as a logo, and placing and sizing it by pointing.
import type { PickingInfo } from "@babylonjs/core/Collisions/pickingInfo.js";
import { Ray } from "@babylonjs/core/Culling/ray.js";
import { PointerEventTypes, type PointerInfo } from "@babylonjs/core/Events/pointerEvents.js";
import { Clamp } from "@babylonjs/core/Maths/math.scalar.functions.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { CLOTH_PARAMETERS, offsetAt, pointAt } from "babylonjs-natural-materials";
import { element } from "../controls/dom.js";
import { button, rounded, toggle } from "../controls/fields.js";
import type { Options } from "../scenes/subject.js";
import type { Changes, Facet, Page } from "../state/state.js";
import { say } from "../status.js";
import { recipeAt, type Recipe, type Target } from "./choices.js";
import { covers, dressedTargetsOf, targetUnder } from "./choosing.js";
import type { Wardrobe } from "./wardrobe.js";

/** For each surface that takes one, the options of its picture and of that one's width. */
const OPTIONS: Readonly<Record<string, readonly [string, string]>> = {
  cloth: ["print", "printSize"],
  paper: ["artwork", "artworkWidth"],
};
/** The rays each way that look for a target's middle. */
const RAYS = 9;
/** The cosine within which two points are on one face. */
const ONE_FACE = 0.9;
/** In pixels, a shorter drag is a click. */
const SHORTEST_DRAG = 6;

const takesPicture = (recipe: Recipe | null): boolean => !!recipe && recipe.surface in OPTIONS;

export class Placing implements Facet {
  readonly element: HTMLElement;
  /** While it is, the pointer neither turns the camera nor chooses. */
  isOn = false;
  private readonly toggle = toggle("placing", "on", "Place it by pointing", (isOn) => {
    this.turn(isOn);
    if (isOn) say("Click where its middle goes, and drag out to its edge.");
  });
  private start: { point: Vector3; pointer: readonly number[] } | null = null;

  constructor(
    private readonly wardrobe: Wardrobe,
    private readonly scene: Scene,
    private readonly page: Page,
  ) {
    const remove = button("Remove the picture", () =>
      this.tune(([picture]) => ({ [picture]: undefined }), "The picture is gone."),
    );
    this.element = element(
      "div",
      { className: "actions" },
      element("div", { className: "chips" }, this.toggle.element),
      remove,
    );
    scene.onPointerObservable.add((info) => this.isOn && this.follow(info));
  }

  show(): void {
    const { recipe } = this.wardrobe;
    this.element.hidden = !recipe?.[OPTIONS[recipe.surface]?.[0]];
    this.toggle.element.hidden = recipe?.surface === "cloth" && recipe.layout === "uv";
    if (this.isOn && (this.element.hidden || this.toggle.element.hidden)) this.turn(false);
  }

  /** It goes on what it fell on, or else on what is chosen, or else on the first cloth or paper. */
  changesFor(reference: string, pick: PickingInfo | null): Changes {
    const { wardrobe } = this;
    const { choices, product } = wardrobe;
    const target = [targetUnder(pick, wardrobe), wardrobe.target, ...dressedTargetsOf(wardrobe)].find(
      (each) => each && takesPicture(recipeAt(choices, each, product)),
    );
    if (!target)
      throw new Error(
        "a picture goes on cloth or paper, so give the model one of those first. To match it, open “Match a photo”.",
      );
    const { surface, artworkAt } = recipeAt(choices, target, product) as Recipe;
    const place = surface === "paper" && {
      artworkAt: (pick && covers(target, pick, wardrobe) && pointAt(pick)) || artworkAt || this.middleOf(target),
    };
    const options = { [OPTIONS[surface][0]]: reference, ...place };
    return { ...wardrobe.tuning(surface, options, target), ...wardrobe.choosing(target) };
  }

  /** The middle of the broadest face that is seen of it; or if none is, any point of it. */
  private middleOf(target: Target): readonly number[] {
    const { scene } = this;
    const { product } = this.wardrobe;
    const meshes =
      "mesh" in target
        ? [product.meshes.get(target.mesh)]
        : product.meshesWith(target.material).map(([, mesh]) => mesh);
    const { min, max } = scene.getWorldExtends((mesh) => meshes.includes(mesh));
    const eye = scene.activeCamera?.globalPosition ?? Vector3.Zero();
    const seen = Array.from({ length: RAYS ** 2 }).flatMap((_, at) => {
      const [across, up] = [at % RAYS, Math.floor(at / RAYS)].map((step) => (step + 0.5) / RAYS);
      const aim = max.subtract(min).multiplyByFloats(across, up, 0.5).addInPlace(min);
      const pick = scene.pickWithRay(new Ray(eye, aim.subtract(eye).normalize()), (mesh) => meshes.includes(mesh));
      const normal = pick?.getNormal(true, false);
      return pick?.pickedPoint && normal && covers(target, pick, this.wardrobe)
        ? { pick, normal, point: pick.pickedPoint }
        : [];
    });
    const faces = seen.map(({ normal }) => seen.filter((other) => other.normal.dot(normal) > ONE_FACE));
    const [face] = faces.sort((a, b) => b.length - a.length);
    if (!face) return Array.from(meshes[0]?.getVerticesData("position")?.slice(0, 3) ?? [0, 0, 0]);
    const middle = face.reduce((sum, { point }) => sum.add(point), Vector3.Zero()).scale(1 / face.length);
    const [nearest] = face.sort((a, b) => Vector3.Distance(a.point, middle) - Vector3.Distance(b.point, middle));
    return pointAt(nearest.pick) as number[];
  }

  private turn(isOn: boolean): void {
    this.toggle.show((this.isOn = isOn));
    this.start = null;
    this.scene.defaultCursor = isOn ? "crosshair" : "";
    if (isOn) this.scene.activeCamera?.detachControl();
    else this.scene.activeCamera?.attachControl();
  }

  private follow({ type }: PointerInfo): void {
    const { scene, start, wardrobe } = this;
    const pointer = [scene.pointerX, scene.pointerY];
    if (type === PointerEventTypes.POINTERUP) this.start = null;
    if (type === PointerEventTypes.POINTERDOWN) {
      const pick = scene.pick(pointer[0], pointer[1]);
      if (!pick.pickedPoint || !covers(wardrobe.target, pick, wardrobe)) return say("Point at what has the picture.");
      this.start = { point: pick.pickedPoint, pointer };
      const place = wardrobe.recipe?.surface === "paper" ? { artworkAt: pointAt(pick) } : offsetAt(pick);
      void this.tune(() => ({ ...place }), "Placed. Drag to size it.");
    }
    if (type !== PointerEventTypes.POINTERMOVE || !start) return;
    if (Math.hypot(pointer[0] - start.pointer[0], pointer[1] - start.pointer[1]) < SHORTEST_DRAG) return;
    // At the depth of its middle, so that the drag may leave the model.
    const { origin, direction } = scene.createPickingRay(pointer[0], pointer[1], null, null);
    const edge = origin.add(direction.scale(Vector3.Distance(origin, start.point)));
    const { min, max } = CLOTH_PARAMETERS.printSize;
    const width = Clamp(rounded((2 * Vector3.Distance(edge, start.point)) / wardrobe.units), min, max);
    void this.tune(([, size]) => ({ [size]: width }), `Width: ${Math.round(1000 * width)} mm.`);
  }

  private tune(optionsFor: (names: readonly [string, string]) => Options, says: string): Promise<void> {
    const { wardrobe } = this;
    const changes = (): Changes => {
      const { recipe } = wardrobe;
      return recipe && takesPicture(recipe) ? wardrobe.tuning(recipe.surface, optionsFor(OPTIONS[recipe.surface])) : {};
    };
    return this.page.change(changes, { says, ...(this.start && { gesture: "placing" }) });
  }
}
