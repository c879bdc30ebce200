import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { redraw } from "../../babylon/redraw.js";
import { refuse } from "../../basics/errors.js";
import { FinishedObject } from "../../objects/finishedObject.js";
import { amount, choice, flag, number, type Options } from "../../recipe/parameters.js";
import { resolve, withOptions } from "../../recipe/recipe.js";
import { CLOTH, type Sewing } from "../cloth.js";
import { ClothPlugin, type ClothOptions } from "../clothPlugin.js";
import { DRAPES } from "./drapes.js";
import { fringePattern, haloPattern, hemPattern, SIDE_HEM, TOP_HEM } from "./edges.js";
import { Hanging, type Meshes } from "./hanging.js";
import { Panel } from "./panel.js";
import { RestShape } from "./restShape.js";
import { rodData } from "./rodAndTabs.js";

export const CURTAIN_PARAMETERS = {
  width: number(0.05, 20, 2, "The width of all the cloth. Gathered, it hangs about a quarter narrower.", "m"),
  height: number(0.05, 20, 1.95, "The height of the panel, without its tabs and fringe.", "m"),
  panels: number(1, 2, 1, "One panel, or a pair that share the width and meet in the middle."),
  open: amount(0, "Draws a pair to the sides, and one panel to the left."),
  wind: number(0, 3, 0.6, "The strength of the gusts."),
  foldWidth: number(0.05, 2, 0.34, "The cloth in one fold. The fabric sets it, unless you do.", "m"),
  fullness: number(0, 1.1, 1, "Scales the depth of the folds; 0 hangs flat."),
  hem: choice(
    { auto: null, plain: false, raw: true },
    "The bottom edge: turned up, or raw with a fringe. Auto is the fabric's own.",
  ),
  edges: flag(true, "Whether it has its hems, fringe and halo."),
  stitches: flag(true, "Whether it has its seam and its stitches."),
  autoUpdate: flag(true, "Whether it follows the scene's clock. If not, call `update`."),
};

export type CurtainOptions = Options<typeof CURTAIN_PARAMETERS> & ClothOptions;

/** Cloth comes off the loom this wide, in meters, so a wider curtain has a seam. */
const BOLT_WIDTH = 1.24;
/** A fabric with more fuzz than this has a halo. */
const HALO_FUZZ = 0.6;
const LONGEST_STEP_SECONDS = 1 / 30;

function checkShape({ panels = 1 }: { panels?: number }): void {
  if (!Number.isInteger(panels)) refuse("curtain: panels", panels, "1 or 2");
}

/**
 * A curtain on a rod. `mesh` is the panel, or of a pair the one at −x, with UVs in meters of cloth. All else is its
 * children: hems, fringe, tabs, the rod and the other panel.
 */
export class Curtain extends FinishedObject<typeof CURTAIN_PARAMETERS, ClothPlugin, CurtainOptions> {
  private readonly meshes = [this.meshesFor(this.mesh, "")];
  private readonly rod = this.addHardware("rod", {
    albedoColor: new Color3(0.045, 0.04, 0.036),
    metallic: 0.6,
    roughness: 0.45,
  });
  private hangings: Hanging[] = [];
  /** The time and the wind. They are kept here because a number passed as an argument may be allocated. */
  private readonly weather = new Float64Array(2);
  private autoUpdate = true;

  constructor(name: string, options: CurtainOptions, scene?: Scene) {
    super(
      { name: "curtain", shape: CURTAIN_PARAMETERS, surface: CLOTH, Plugin: ClothPlugin, checkShape },
      name,
      options,
      scene,
    );
    this.plugin.material.backFaceCulling = false;
    this.mesh.receiveShadows = true;
    this.build();

    const clock = this.mesh.getScene().onBeforeRenderObservable.add((rendering) => {
      if (!this.autoUpdate || this.weather[1] === 0 || !this.mesh.isEnabled()) return;
      this.weather[0] += Math.min(rendering.getEngine().getDeltaTime() / 1000, LONGEST_STEP_SECONDS);
      this.pose();
    });
    this.mesh.onDisposeObservable.addOnce(() => clock.remove());
  }

  /** From 0 for closed to 1 for drawn back. It is cheap to set each frame, as an `Animation` does. */
  get open(): number {
    return this.shape.open ?? 0;
  }

  set open(open: number) {
    this.shape = withOptions("curtain", CURTAIN_PARAMETERS, this.shape, { open });
    for (const hanging of this.hangings) hanging.openTo(open);
    redraw(this.mesh.getScene());
  }

  /** Poses it as it hangs at a time, in seconds. Its bounds, its shadow and picking follow. */
  update(time: number): void {
    if (!Number.isFinite(time)) refuse("curtain: time", time, "a finite number of seconds");
    this.weather[0] = time;
    this.pose();
  }

  protected build(): void {
    const { fabric, warpPitch, fuzz, seed, unitsPerMeter } = this.plugin;
    const own = DRAPES[fabric];
    const { wind, autoUpdate, stitches, open, ...cut } = resolve(CURTAIN_PARAMETERS, {
      foldWidth: own.foldWidth,
      ...this.shape,
    });
    const { height, panels, edges, foldWidth, fullness } = cut;
    const width = cut.width / panels;
    const isRaw = cut.hem === "auto" ? !!own.isRaw : cut.hem === "raw";
    const hems = [
      Math.min(SIDE_HEM, width / 8),
      isRaw ? 0 : Math.min(own.hem, height / 4),
      Math.min(TOP_HEM, height / 4),
    ];
    const [hasFringe, hasHalo] = [edges && isRaw, edges && fuzz > HALO_FUZZ];
    const isMirrored = this.mesh.getScene().useRightHandedSystem;
    this.plugin.setObjectUniforms({
      // Seen from its face, U runs to the left in a right-handed scene. The weave must not.
      metersPerUv: [isMirrored ? -1 : 1, 1],
      panel: [cut.width, height],
      isPair: panels - 1,
      hems,
      seam: stitches && width > BOLT_WIDTH + 0.1 ? Math.max(BOLT_WIDTH, width / 2) : -1,
      stitches: Number(stitches),
    } satisfies Sewing);
    this.weather[1] = wind;
    this.autoUpdate = autoUpdate;

    if (this.needsBuilding([cut, fabric, hasFringe && warpPitch, hasHalo, seed, unitsPerMeter])) {
      if (panels > this.meshes.length) this.meshes.push(this.meshesFor(this.addPart("second"), "second "));
      for (const mesh of this.meshes.slice(panels).flatMap(Object.values)) this.fill(mesh as Mesh, null);
      const drape = { ...own, foldWidth, gather: own.gather * fullness ** 2 };
      this.hangings = this.meshes.slice(0, panels).map((meshes, at) => {
        const isHalf = panels === 2;
        const fromLeft = isMirrored ? 1 - at : at;
        const piece = {
          width,
          height,
          start: at * width,
          side: isHalf || !isMirrored ? 2 * at - 1 : 1,
          isHalf,
          isMirrored,
        };
        const rest = new RestShape(piece, drape, this.seedWith(seed) + (isHalf ? fromLeft : 0));
        const patterns = {
          hems: edges && hemPattern(rest, own.turnRadius, hems),
          fringe: hasFringe && fringePattern(rest, warpPitch),
          halo: hasHalo && haloPattern(rest, own.turnRadius),
        };
        return new Hanging(new Panel(rest, unitsPerMeter, this.weather), meshes, patterns, (mesh, data) =>
          mesh === this.mesh ? data?.applyToMesh(mesh, true) : this.fill(mesh, data, true),
        );
      });
      rodData(this.hangings[0].panel).applyToMesh(this.rod);
    }
    for (const hanging of this.hangings) hanging.openTo(open);
  }

  private pose(): void {
    for (let at = 0; at < this.hangings.length; at++) this.hangings[at].pose();
  }

  private meshesFor(cloth: Mesh, prefix: string): Meshes {
    const [hems, fringe, halo, tabs] = ["hems", "fringe", "halo", "tabs"].map((name) => this.addPart(prefix + name));
    halo.isPickable = false;
    return { cloth, hems, fringe, halo, tabs };
  }
}

/**
 * Makes a curtain that hangs in the xy plane, about the origin, with its face to −z.
 *
 * @example
 * createCurtain("curtain", { fabric: "silk", wind: 1 }, scene);
 */
export function createCurtain(name: string, options: CurtainOptions = {}, scene?: Scene): Curtain {
  return new Curtain(name, options, scene);
}
