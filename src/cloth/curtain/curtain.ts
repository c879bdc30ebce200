import { VertexBuffer } from "@babylonjs/core/Buffers/buffer.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { forgetPickingPoints } from "../../babylon/internals.js";
import { refuse } from "../../basics/errors.js";
import { FinishedObject } from "../../objects/finishedObject.js";
import { flag, number, type Options } from "../../recipe/parameters.js";
import { resolve } from "../../recipe/recipe.js";
import { CLOTH, type Sewing } from "../cloth.js";
import { ClothPlugin, type ClothOptions } from "../clothPlugin.js";
import { DRAPES } from "./drapes.js";
import { FRINGE_LENGTH, fringePattern, haloPattern, hemPattern, SIDE_HEM, TOP_HEM } from "./edges.js";
import { Panel } from "./panel.js";
import { RestShape } from "./restShape.js";
import { rodData, tabData } from "./rodAndTabs.js";
import { Trim, type Pattern } from "./trim.js";

export const CURTAIN_PARAMETERS = {
  width: number(0.05, 20, 2, "The width of the cloth. Gathered, it hangs about a quarter narrower.", "m"),
  height: number(0.05, 20, 1.95, "The height of the panel, without its tabs and fringe.", "m"),
  wind: number(0, 3, 0.6, "The strength of the gusts."),
  foldWidth: number(0.05, 2, 0.34, "The cloth in one fold. The fabric sets it, unless you do.", "m"),
  fullness: number(0, 1.1, 1, "Scales the depth of the folds; 0 hangs flat."),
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

/** Hands new vertices to the GPU. `updateVerticesData` would also have the material prepare its program again. */
function upload(mesh: Mesh, positions: Float32Array, normals: Float32Array | null): void {
  mesh.getVertexBuffer(VertexBuffer.PositionKind)?.update(positions);
  if (normals) mesh.getVertexBuffer(VertexBuffer.NormalKind)?.update(normals);
  forgetPickingPoints(mesh);
}

/** A curtain on a rod. `mesh` is the panel, with UVs in meters of cloth; hems, fringe, tabs and rod are its children. */
export class Curtain extends FinishedObject<typeof CURTAIN_PARAMETERS, ClothPlugin, CurtainOptions> {
  private readonly parts = { hems: this.addPart("hems"), fringe: this.addPart("fringe"), halo: this.addPart("halo") };
  private readonly tabs = this.addPart("tabs");
  private readonly rod = this.addHardware("rod", {
    albedoColor: new Color3(0.045, 0.04, 0.036),
    metallic: 0.6,
    roughness: 0.45,
  });
  private readonly min = new Vector3();
  private readonly max = new Vector3();
  private panel!: Panel;
  private trims: { mesh: Mesh; trim: Trim }[] = [];
  private time = 0;
  private wind = 0;
  private autoUpdate = true;

  constructor(name: string, options: CurtainOptions, scene?: Scene) {
    super({ name: "curtain", shape: CURTAIN_PARAMETERS, surface: CLOTH, Plugin: ClothPlugin }, name, options, scene);
    this.plugin.material.backFaceCulling = false;
    this.mesh.receiveShadows = true;
    this.parts.halo.isPickable = false;
    this.build();

    const clock = this.mesh.getScene().onBeforeRenderObservable.add((rendering) => {
      if (!this.autoUpdate || this.wind === 0 || !this.mesh.isEnabled()) return;
      this.update(this.time + Math.min(rendering.getEngine().getDeltaTime() / 1000, LONGEST_STEP_SECONDS));
    });
    this.mesh.onDisposeObservable.addOnce(() => clock.remove());
  }

  /** Poses it as it hangs at a time, in seconds. Its bounds, its shadow and picking follow. */
  update(time: number): void {
    if (!Number.isFinite(time)) refuse("curtain: time", time, "a finite number of seconds");
    const { panel, mesh, trims } = this;
    panel.weather[0] = this.time = time;
    panel.weather[1] = this.wind;
    panel.pose();
    upload(mesh, panel.positions, panel.normals);
    this.setBounds(mesh);
    const margin = FRINGE_LENGTH * panel.scale;
    for (let at = 0; at < 6; at++) panel.bounds[at] += at < 3 ? -margin : margin;
    for (let at = 0; at < trims.length; at++) {
      const { mesh: part, trim } = trims[at];
      trim.follow();
      upload(part, trim.positions, part === this.parts.hems ? trim.normals : null);
      this.setBounds(part);
    }
  }

  protected build(): void {
    const { fabric, warpPitch, fuzz, seed, unitsPerMeter } = this.plugin;
    const drape = DRAPES[fabric];
    const { wind, autoUpdate, stitches, ...cut } = resolve(CURTAIN_PARAMETERS, {
      foldWidth: drape.foldWidth,
      ...this.shape,
    });
    const { width, height, edges } = cut;
    const hems = [Math.min(SIDE_HEM, width / 8), Math.min(drape.hem, height / 4), Math.min(TOP_HEM, height / 4)];
    const hasFringe = edges && drape.hem === 0;
    const hasHalo = edges && fuzz > HALO_FUZZ;
    const seam = stitches && width > BOLT_WIDTH + 0.1 ? Math.max(BOLT_WIDTH, width / 2) : -1;
    this.plugin.setObjectUniforms({
      // Seen from its face, U runs to the left in a right-handed scene. The weave must not.
      metersPerUv: [this.mesh.getScene().useRightHandedSystem ? -1 : 1, 1],
      panel: [width, height],
      hems,
      seam,
      stitches: Number(stitches),
    } satisfies Sewing);
    Object.assign(this, { wind, autoUpdate });

    if (this.needsBuilding([cut, fabric, hasFringe && warpPitch, hasHalo, seed, unitsPerMeter])) {
      const rest = new RestShape(width, height, cut.foldWidth, cut.fullness * drape.foldAngle, this.seedWith(seed));
      this.panel = new Panel(rest, unitsPerMeter);
      this.panel.toVertexData().applyToMesh(this.mesh, true);
      tabData(this.panel, drape.turnRadius).applyToMesh(this.tabs);
      rodData(this.panel).applyToMesh(this.rod);
      this.trims = [];
      this.sewOn(this.parts.hems, edges && hemPattern(rest, drape.turnRadius, hems));
      this.sewOn(this.parts.fringe, hasFringe && fringePattern(rest, warpPitch));
      this.sewOn(this.parts.halo, hasHalo && haloPattern(rest, drape.turnRadius));
    }
    this.update(this.time);
  }

  private setBounds(mesh: Mesh): void {
    const { bounds } = this.panel;
    mesh
      .getBoundingInfo()
      .reConstruct(
        Vector3.FromArrayToRef(bounds, 0, this.min),
        Vector3.FromArrayToRef(bounds, 3, this.max),
        mesh.worldMatrixFromCache,
      );
  }

  private sewOn(mesh: Mesh, pattern: Pattern | false): void {
    const trim = pattern ? new Trim(pattern, this.panel, mesh === this.parts.hems) : null;
    this.fill(mesh, trim?.toVertexData() ?? null, true);
    if (trim) this.trims.push({ mesh, trim });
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
