import type { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";
import type { MaterialDefines } from "@babylonjs/core/Materials/materialDefines.js";
import { MaterialPluginBase } from "@babylonjs/core/Materials/materialPluginBase.js";
import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { ShaderLanguage } from "@babylonjs/core/Materials/shaderLanguage.js";
import type { UniformBuffer } from "@babylonjs/core/Materials/uniformBuffer.js";
import { Matrix } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { activatePlugin, addPlugin, drawIndexed } from "../babylon/internals.js";
import { redraw } from "../babylon/redraw.js";
import { amongUsers } from "../babylon/users.js";
import { describe, refuse } from "../basics/errors.js";
import { cutoutOf, type Cutout } from "../geometry/cutout.js";
import { FittedGeometry } from "../geometry/fittedGeometry.js";
import { keepsNormalMap } from "../geometry/normalMap.js";
import { originOf } from "../geometry/origins.js";
import { hasPieceAttribute, PIECE_ATTRIBUTE, seedInstances, seedOf } from "../geometry/pieces.js";
import type { Stage } from "../gpu/dialect.js";
import { keepProgram } from "../gpu/keptPrograms.js";
import type { SurfaceProgram } from "../surface/definition.js";
import type { Appearance } from "../surface/shaderInputs.js";
import { Handover } from "./handover.js";
import { declareDefines, isPlainProgram, overrideDefines, readsPieceAttribute, restoreDefines } from "./pbrDefines.js";
import { askAgain, hideOldSurface, removePlugin } from "./pbrMaterial.js";
import { bindCoatRefraction, customCode, ENABLED } from "./pbrShader.js";

/** After Babylon's own lobes, whose defines it overrides, and before other plugins, which may build on it. */
const PRIORITY = 145;

const sheetBox = /* @__PURE__ */ new Matrix();

function drawnMesh(mesh: AbstractMesh): Mesh {
  return mesh.subMeshes?.[0]?.getRenderingMesh() ?? (mesh as Mesh);
}

export function checkEnabled(enabled: unknown, subject: string): void {
  if (typeof enabled !== "boolean") refuse(`${subject}: isEnabled`, enabled, "true or false", TypeError);
}

/** Runs a surface's shaders inside a `PBRMaterial`. It knows nothing of recipes. */
export abstract class ShaderPlugin extends MaterialPluginBase {
  /** @internal */
  appearance!: Appearance;
  private readonly handover: Handover;
  private readonly geometry: FittedGeometry;
  private showOldSurface: (() => void) | null = null;
  private verdict = { renderId: -1, keepsNormalMap: false, cutout: null as Cutout | null };
  private warning = "";
  private isDisposed = false;
  private isResting = false;
  private willAsk = false;

  protected constructor(
    /** The material that this surface is on. */
    readonly material: PBRMaterial,
    /** @internal */
    readonly program: SurfaceProgram,
  ) {
    // Not yet listed, because Babylon would call methods that need the fields below.
    super(material, program.className, PRIORITY, declareDefines(program), false);
    this.handover = new Handover(program, material.getScene());
    this.geometry = new FittedGeometry(program.fit);
  }

  /** While false, the material renders exactly as it did without the plugin. */
  get isEnabled(): boolean {
    return this.showOldSurface !== null;
  }

  set isEnabled(enabled: boolean) {
    checkEnabled(enabled, this.program.name);
    if (this.isDisposed || enabled === this.isEnabled) return;
    this.showOldSurface?.();
    this.showOldSurface = enabled
      ? hideOldSurface(
          this.material,
          () => this.appearance.blending,
          () => this.castsCutOut(),
        )
      : null;
    this.recompile();
  }

  /** Whether the material's own normal map shows under the surface, as the `normalMap` option decides. */
  get keepsNormalMap(): boolean {
    return keepsNormalMap(this.material, this.appearance.normalMap);
  }

  /** @internal */
  get keptCutout(): Cutout | null {
    return cutoutOf(this.material, this.appearance.cutout);
  }

  override dispose(): void {
    if (this.isDisposed) return;
    this.isEnabled = false;
    this.isDisposed = true;
    removePlugin(this.material, this);
    this.handover.release();
    this.geometry.release();
  }

  /**
   * While its material is shelved, it holds nothing on the GPU.
   * @internal
   */
  setResting(isResting: boolean): void {
    this.isResting = isResting;
    if (isResting) for (const holder of [this.handover, this.geometry]) holder.release();
    else this.show(this.appearance);
  }

  override getClassName(): string {
    return this.program.className;
  }

  override isCompatible(): boolean {
    return true;
  }

  override getCustomCode(stage: Stage, language?: ShaderLanguage): Record<string, string> {
    const wgsl = language === ShaderLanguage.WGSL;
    const hasUniformBuffers = this.material.getScene().getEngine().supportsUniformBuffers;
    return customCode(this.program, stage, { wgsl, hasUniformBuffers, lights: this.material.maxSimultaneousLights });
  }

  override getUniforms(): ReturnType<MaterialPluginBase["getUniforms"]> {
    return this.handover.inputs.declareUniforms();
  }

  override getSamplers(samplers: string[]): void {
    samplers.push(...Object.values(this.program.fragment.samplers));
  }

  override getAttributes(attributes: string[], _scene: Scene, mesh: AbstractMesh): void {
    if (!this.isEnabled) return;
    attributes.push(...this.program.fit.attributes);
    if (hasPieceAttribute(drawnMesh(mesh))) attributes.push(PIECE_ATTRIBUTE);
  }

  override isReadyForSubMesh(
    defines: MaterialDefines,
    _scene: Scene,
    _engine: AbstractEngine,
    subMesh: SubMesh,
  ): boolean {
    const mesh = subMesh.getRenderingMesh();
    if (this.isEnabled) this.geometry.ensure(mesh);
    if (this.hasOutgrown(defines, mesh)) defines.markAsUnprocessed();
    if (defines.isDirty) restoreDefines(defines);
    if (!this.isEnabled) return true;
    // Only to register the attribute, which the program depends on. Binding keeps the seeds up to date.
    if (!hasPieceAttribute(mesh)) seedInstances(mesh);
    return this.handover.inputs.isReady();
  }

  override prepareDefines(defines: MaterialDefines, _scene: Scene, mesh: AbstractMesh): void {
    if (!defines.isDirty) return;
    restoreDefines(defines);
    if (!this.isEnabled) return;
    const { material, program, appearance } = this;
    const draw = { material, program, mesh: drawnMesh(mesh), idleSamplers: this.handover.inputs.idleSamplers };
    const losses = overrideDefines(defines, draw, {
      ...appearance,
      ...this.verdictInFrame(),
      isMirrored: originOf(draw.mesh.geometry)?.isMirrored ?? false,
      hasPieces: hasPieceAttribute(draw.mesh),
      isPlain: program.isPlain?.(draw.mesh, appearance) ?? false,
    });
    if (losses.length > 0) this.warnOf(losses);
  }

  // Unlike bindForSubMesh, this runs for every mesh and on a frozen material. It binds while switched off too,
  // because Babylon draws with the previous program until the next one has compiled.
  override hardBindForSubMesh(uniforms: UniformBuffer, scene: Scene, _engine: AbstractEngine, subMesh: SubMesh): void {
    const mesh = subMesh.getRenderingMesh();
    const isInstanced = readsPieceAttribute(subMesh.materialDefines) && !mesh.hasThinInstances;
    if (isInstanced) seedInstances(mesh);
    if (subMesh.effect) keepProgram(subMesh.effect, scene);
    const inputs = this.handover.inputsFor(subMesh.effect);
    if (this.appearance.isOneSheet && this.program.locateSheet)
      inputs.setSheet(sheetBox, this.program.locateSheet(subMesh.getMesh(), this.material, sheetBox));
    const { anchor } = this.appearance;
    if (anchor && this.program.locateAnchor)
      inputs.setAnchor(this.program.locateAnchor(mesh, anchor, this.appearance.isOnObject));
    inputs.bind(uniforms, isInstanced ? 0 : seedOf(subMesh.getMesh()));
    bindCoatRefraction(uniforms, this.material);
    if (subMesh.materialDefines?.[ENABLED]) drawIndexed(this.material);
    // A frozen material is not asked whether it is ready, so it would never see that the mesh was replaced or scaled.
    if (!this.isEnabled || !mesh.geometry) return;
    if (!this.geometry.isCurrent(mesh.geometry) || this.hasOutgrown(subMesh.materialDefines, mesh))
      this.askAfterFrame();
  }

  protected attach(): void {
    this.isDisposed = this.isResting = false;
    this.registerForExtraEvents = true;
    amongUsers(this.material, () => addPlugin(this.material, this));
    activatePlugin(this.material, this);
    this.isEnabled = true;
  }

  protected show(appearance: Appearance): void {
    if (this.isDisposed) return;
    const before = this.isEnabled && this.programInputs();
    if (!this.isResting) this.handover.update(appearance);
    this.appearance = appearance;
    if (!this.isEnabled) return;
    if (before === this.programInputs()) redraw(this.material.getScene());
    else this.recompile();
  }

  /** All of the recipe that the defines may depend on. Where they come out the same, so does the program. */
  private programInputs(): string {
    const { blending, normalMap, cutout, isLow, isOnObject, hasPictures, followsUvs, structures } = this.appearance;
    const idle = [this.appearance.idleLobes, this.handover.inputs.idleSamplers];
    return String([blending, normalMap, cutout, isLow, isOnObject, hasPictures, followsUvs, structures, idle]);
  }

  /** A mesh that shrinks again keeps the fuller program, which draws it the same. */
  private hasOutgrown(defines: MaterialDefines | null, mesh: Mesh): boolean {
    return isPlainProgram(defines) && !this.program.isPlain?.(mesh, this.appearance);
  }

  private warnOf(losses: readonly string[]): void {
    const warning = `${this.program.name}: this device has too few textures, varyings or vertex buffers for all that the material ${describe(this.material.name)} uses, so it is drawn without ${losses.join(", or ")}.`;
    if (warning !== this.warning) Logger.Warn((this.warning = warning));
  }

  /** Every mesh of the material asks, and the answer looks at them all. */
  private verdictInFrame(): typeof this.verdict {
    const renderId = this.material.getScene().getRenderId();
    if (this.verdict.renderId !== renderId)
      this.verdict = { renderId, keepsNormalMap: this.keepsNormalMap, cutout: this.keptCutout };
    return this.verdict;
  }

  /** Babylon's shadows and depth maps can test only the alpha of the albedo texture. */
  private castsCutOut(): boolean {
    const { cutout } = this.verdict;
    return cutout?.channel === "alpha" && cutout.cutoff > 0 && cutout.texture === this.material.albedoTexture;
  }

  /** Not in the middle of a draw, which goes on to use what that clears. */
  private askAfterFrame(): void {
    if (this.willAsk) return;
    this.willAsk = true;
    this.material.getScene().onAfterRenderObservable.addOnce(() => {
      this.willAsk = false;
      askAgain(this.material);
    });
  }

  private recompile(): void {
    askAgain(this.material, { recompile: true });
    // Babylon takes a material that it has checked in this frame for ready, dirty or not.
    this.material.getScene().incrementRenderId();
    redraw(this.material.getScene());
  }
}
