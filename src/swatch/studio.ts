// A hidden scene on the user's engine, in which recipes are put on a shape and seen square on.
import { Camera } from "@babylonjs/core/Cameras/camera.js";
import { TargetCamera } from "@babylonjs/core/Cameras/targetCamera.js";
import type { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";
import { DirectionalLight } from "@babylonjs/core/Lights/directionalLight.js";
import { HemisphericLight } from "@babylonjs/core/Lights/hemisphericLight.js";
import type { Effect } from "@babylonjs/core/Materials/effect.js";
import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { RawCubeTexture } from "@babylonjs/core/Materials/Textures/rawCubeTexture.js";
import { Color3, Color4 } from "@babylonjs/core/Maths/math.color.js";
import { ToLinearSpace } from "@babylonjs/core/Maths/math.constants.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { SphericalHarmonics, SphericalPolynomial } from "@babylonjs/core/Maths/sphericalPolynomial.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { Scene } from "@babylonjs/core/scene.js";
import { setSurface, type SurfaceRecipe } from "../apply/surfaces.js";
import { hashText } from "../basics/seed.js";
import { restoreSeed } from "../geometry/pieces.js";
import { lease } from "../gpu/sharedTextures.js";
import { Offscreen } from "./offscreen.js";
import { LIGHT_OF_LEVEL, type Pixels } from "./pixels.js";
import { createShape, type Shape } from "./shapes.js";

/** What is left out is not in the program, so lightings that name the same lights share theirs. */
export interface Lighting {
  /** The same from all sides: with no highlight, and as an environment. */
  readonly fill?: number;
  readonly sky?: number;
  readonly lamp?: { readonly intensity: number; readonly from: readonly number[] };
}

/** Lengths are in meters. */
export interface Shot {
  readonly shape: Shape;
  /** What the picture spans, and where its middle is on the shape. */
  readonly span: number;
  readonly place?: readonly number[];
  /** In pixels. */
  readonly side: number;
  readonly lighting: Lighting;
}

/** Milliseconds for which a studio outlasts its last user, so that the next finds its programs compiled. */
const LINGER = 5000;
const PIECE_SEED = /* @__PURE__ */ hashText("0 board");

function whiteEnvironment(scene: Scene): RawCubeTexture {
  const faces = new Array<Uint8Array>(6).fill(new Uint8Array(4 * 4 * 4).fill(255));
  const sky = new RawCubeTexture(scene, faces, 4, undefined, undefined, true);
  const harmonics = new SphericalHarmonics();
  harmonics.l00.setAll(Math.sqrt(4 * Math.PI));
  return Object.assign(sky, { sphericalPolynomial: SphericalPolynomial.FromHarmonics(harmonics) });
}

export class Studio {
  /** The light that each level of a render stands for. Babylon's curve is not sRGB's, unless it was asked for that. */
  readonly lightOfLevel: Float64Array;
  private readonly scene: Scene;
  private readonly offscreen: Offscreen;
  private readonly camera: TargetCamera;
  private readonly lamp: DirectionalLight;
  private readonly fill: HemisphericLight;
  private readonly sky: RawCubeTexture;
  private readonly programs = new Set<Effect | null>();
  private model: { readonly mesh: Mesh; readonly key: string } | undefined;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(engine: AbstractEngine) {
    this.lightOfLevel = LIGHT_OF_LEVEL.map((exact, level) =>
      engine.useExactSrgbConversions ? exact : (level / 255) ** ToLinearSpace,
    );
    const scene = (this.scene = new Scene(engine, { virtual: true }));
    scene.detachControl();
    scene.clearColor = new Color4(0, 0, 0, 0);
    this.offscreen = new Offscreen(scene);
    this.camera = Object.assign(new TargetCamera("camera", Vector3.Zero(), scene), {
      mode: Camera.ORTHOGRAPHIC_CAMERA,
    });
    this.lamp = new DirectionalLight("lamp", Vector3.Forward(), scene);
    this.fill = new HemisphericLight("fill", Vector3.Up(), scene);
    Object.assign(this.fill, { groundColor: Color3.White(), specular: Color3.Black() });
    this.sky = whiteEnvironment(scene);
  }

  /** Calls wait their turn. `check` may throw to end one. */
  render(recipe: SurfaceRecipe, shot: Shot, check: () => void): Promise<Pixels> {
    const turn = this.queue.then(() => this.shoot(recipe, shot, check));
    this.queue = turn.catch(() => undefined);
    return turn;
  }

  dispose(): void {
    this.scene.dispose();
  }

  private async shoot(recipe: SurfaceRecipe, shot: Shot, check: () => void): Promise<Pixels> {
    check();
    const mesh = this.meshFor(shot);
    setSurface(mesh.material as PBRMaterial, { ...recipe, unitsPerMeter: 1 });
    this.aim(shot, mesh);
    const pixels = await this.offscreen.draw(mesh, shot.side, check);
    // Babylon frees a program with its last mesh, so the first to need one is put by with it.
    const { effect } = mesh.subMeshes[0];
    if (!this.programs.has(effect)) {
      this.programs.add(effect);
      mesh.setEnabled(false);
      this.model = undefined;
    }
    return pixels;
  }

  private meshFor({ shape, lighting }: Shot): Mesh {
    const key = JSON.stringify([shape, lighting]);
    if (this.model?.key === key) return this.model.mesh;
    const old = this.model?.mesh;
    const mesh = createShape(shape, this.scene);
    restoreSeed(mesh, PIECE_SEED);
    mesh.material = old?.material ?? new PBRMaterial("swatch", this.scene);
    old?.dispose();
    (mesh.material as PBRMaterial).reflectionTexture = lighting.sky ? this.sky : null;
    this.lamp.excludedMeshes = lighting.lamp ? [] : [mesh];
    this.fill.excludedMeshes = lighting.fill ? [] : [mesh];
    this.model = { mesh, key };
    return mesh;
  }

  private aim({ span, place: [x, y] = [0, 0], lighting: { fill, sky, lamp } }: Shot, mesh: Mesh): void {
    const { camera } = this;
    // Babylon finds the view at each point from the camera's place, even with no perspective.
    const distance = 20 * span + 4 * mesh.getBoundingInfo().maximum.z + 1;
    camera.position.set(x, y, -distance);
    Object.assign(camera, { orthoLeft: -span / 2, orthoRight: span / 2, orthoTop: span / 2, orthoBottom: -span / 2 });
    Object.assign(camera, { minZ: distance / 4, maxZ: 2 * distance });
    this.fill.intensity = fill ?? 0;
    this.scene.environmentIntensity = sky ?? 0;
    this.lamp.intensity = lamp?.intensity ?? 0;
    if (lamp) this.lamp.direction.fromArray(lamp.from).negateInPlace();
  }
}

/** Runs some work in the studio of a scene's engine. `check` throws once the scene has gone or the signal says so. */
export async function inStudio<Result>(
  subject: string,
  scene: Scene,
  signal: AbortSignal | undefined,
  work: (studio: Studio, check: () => void) => Promise<Result>,
): Promise<Result> {
  const check = (): void => {
    signal?.throwIfAborted();
    if (scene.isDisposed) throw new Error(`${subject}: the scene has been disposed.`);
  };
  check();
  const engine = scene.getEngine();
  const { held, release } = lease(engine, "natural studio", () => new Studio(engine));
  try {
    return await work(held, check);
  } finally {
    const leave = (): void => {
      clearTimeout(timer);
      observer?.remove(true);
      release();
    };
    const timer = setTimeout(leave, scene.isDisposed ? 0 : LINGER);
    const observer = scene.onDisposeObservable.addOnce(leave);
  }
}
