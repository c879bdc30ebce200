import { TargetCamera } from "@babylonjs/core/Cameras/targetCamera.js";
import type { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";
import { Engine } from "@babylonjs/core/Engines/engine.js";
import { DirectionalLight } from "@babylonjs/core/Lights/directionalLight.js";
import { HemisphericLight } from "@babylonjs/core/Lights/hemisphericLight.js";
import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { RawTexture } from "@babylonjs/core/Materials/Textures/rawTexture.js";
import { Texture } from "@babylonjs/core/Materials/Textures/texture.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { Scene } from "@babylonjs/core/scene.js";
import { applySurface, type SurfaceRecipe } from "babylonjs-natural-materials";
import { anisotropyOn } from "../../src/gpu/drivers.js";
import * as stage from "./stage.js";

export class BabylonRig implements stage.Rig {
  readonly scene: Scene;
  private readonly camera: TargetCamera;
  private maps: Texture[] = [];
  private spread = stage.spreadOf("full");

  private constructor(
    readonly engine: AbstractEngine,
    readonly canvas: HTMLCanvasElement,
  ) {
    this.scene = new Scene(engine);
    this.camera = new TargetCamera("camera", Vector3.Zero(), this.scene);
    Object.assign(this.camera, { fov: (stage.LENS_DEGREES * Math.PI) / 180, minZ: 0.005, maxZ: 50 });
    const { direction, intensity } = stage.KEY_LIGHT;
    new DirectionalLight("key", new Vector3(...direction), this.scene).intensity = intensity;
    new HemisphericLight("fill", Vector3.Up(), this.scene).intensity = stage.FILL_INTENSITY;
    this.aim("full", 1);
  }

  static async open(api: stage.Api): Promise<BabylonRig> {
    const canvas = document.createElement("canvas");
    if (api === "webgl2") return new BabylonRig(new Engine(canvas, false, { loseContextOnDispose: true }), canvas);
    const { WebGPUEngine } = await import("../stage/webgpu.js");
    return new BabylonRig(await WebGPUEngine.CreateAsync(canvas, { antialias: false }), canvas);
  }

  get renderer(): string {
    const { vendor, renderer } = (this.engine as Engine).getInfo();
    return this.engine.isWebGPU ? `${vendor} ${renderer}` : renderer;
  }

  /** It is the one driver on which the library gives up anisotropic reads. */
  get isOnMesa(): boolean {
    return anisotropyOn(this.engine, 2) === 1;
  }

  aim(view: stage.View, scale: number): void {
    this.engine.setSize(scale * stage.FRAME.width, scale * stage.FRAME.height);
    this.camera.position.set(...stage.eyeOf(view));
    this.camera.setTarget(new Vector3(0, stage.BOARD.height / 2, 0));
    this.spread = stage.spreadOf(view);
    // The top of a box has its U along the depth.
    for (const map of this.maps) [map.vScale, map.uScale] = this.spread;
  }

  board(): Mesh {
    return CreateBox("board", stage.BOARD, this.scene);
  }

  procedural(recipe: SurfaceRecipe): Promise<stage.Draw> {
    const board = this.board();
    applySurface(board, recipe);
    return this.alone(board);
  }

  tiled({ surface }: SurfaceRecipe, isPlain = false): Promise<stage.Draw> {
    const { MAP_TEXELS, MAP_SIZE } = stage;
    while (this.maps.length < 3) {
      const map = RawTexture.CreateRGBATexture(MAP_TEXELS, MAP_SIZE, MAP_SIZE, this.scene, true);
      map.wrapU = map.wrapV = Texture.WRAP_ADDRESSMODE;
      // Babylon compiles another program for a map that is not scaled.
      map.uOffset = 1;
      this.maps.push(map);
    }
    const material = Object.assign(new PBRMaterial("tiled", this.scene), { metallic: 0, roughness: 1 });
    [material.albedoTexture, material.bumpTexture, material.metallicTexture] = this.maps;
    material.clearCoat.isEnabled = !isPlain && surface === "wood";
    material.anisotropy.isEnabled = !isPlain && surface !== "paper";
    material.sheen.isEnabled = material.subSurface.isTranslucencyEnabled = !isPlain && surface !== "wood";
    return this.alone(Object.assign(this.board(), { material }));
  }

  /** Draws whatever is enabled. */
  readonly draw = (): void => {
    this.engine.beginFrame();
    this.scene.render();
    this.engine.endFrame();
    // Or a GPU might drop a frame that the next one clears.
    if (!this.engine.isWebGPU) this.engine.flushFramebuffer();
  };

  finish(): Promise<unknown> {
    return this.engine.readPixels(0, 0, 1, 1);
  }

  /** As soon as it is so. `whenReadyAsync` looks only ten times a second. */
  async ready(): Promise<void> {
    while (!this.scene.isReady()) await new Promise((resolve) => setTimeout(resolve));
  }

  dispose(): void {
    this.engine.dispose();
  }

  private async alone(board: Mesh): Promise<stage.Draw> {
    await this.ready();
    // Anisotropic reads would make the baseline twenty times as slow there. Our own textures do without them too.
    if (this.isOnMesa)
      for (const map of [...this.maps, this.scene.environmentBRDFTexture]) if (map) map.anisotropicFilteringLevel = 1;
    return () => {
      for (const mesh of this.scene.meshes) mesh.setEnabled(mesh === board);
      board.scaling.set(this.spread[0], 1, this.spread[1]);
      this.draw();
    };
  }
}
