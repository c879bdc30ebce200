import { DirectionalLight } from "@babylonjs/core/Lights/directionalLight.js";
import { ShadowGenerator } from "@babylonjs/core/Lights/Shadows/shadowGenerator.js";
import "@babylonjs/core/Lights/Shadows/shadowGeneratorSceneComponent.js";
import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { Color3, Color4 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateGround } from "@babylonjs/core/Meshes/Builders/groundBuilder.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { CreatePlane } from "@babylonjs/core/Meshes/Builders/planeBuilder.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { CubeTexture } from "@babylonjs/core/Materials/Textures/cubeTexture.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { addContactShadow } from "./contactShadow.js";
import { addEnvironment, WINDOW_DIRECTION } from "./environment.js";

const SHADOW_TEXELS = 2048;

/** The light that every scene starts with: a room with a window, and the sun through it. */
export class Studio {
  readonly key: DirectionalLight;
  readonly shadows: ShadowGenerator;
  private center = Vector3.Zero();

  private constructor(readonly scene: Scene) {
    scene.clearColor = Color4.FromHexString("#29241fff");
    this.key = new DirectionalLight("key", WINDOW_DIRECTION.negate(), scene);
    this.key.diffuse = new Color3(1, 0.96, 0.9);
    this.key.intensity = 2.7;
    this.key.autoUpdateExtends = false;
    this.shadows = new ShadowGenerator(SHADOW_TEXELS, this.key);
    this.shadows.useContactHardeningShadow = true;
    this.shadows.contactHardeningLightSizeUVRatio = 0.12;
    this.shadows.filteringQuality = ShadowGenerator.QUALITY_MEDIUM;
    this.shadows.bias = 0.001;
    scene.environmentIntensity = 0.75;
    Object.assign(scene.imageProcessingConfiguration, {
      vignetteEnabled: true,
      vignetteWeight: 0.9,
      vignetteStretch: 1,
    });
  }

  static async create(scene: Scene): Promise<Studio> {
    await addEnvironment(scene);
    return new Studio(scene);
  }

  /** Has meshes, and their children, cast and receive shadows, and fits the shadow map round them. */
  light(...meshes: AbstractMesh[]): void {
    const all = meshes.flatMap((mesh) => [mesh, ...mesh.getChildMeshes()]);
    for (const mesh of all) {
      this.shadows.addShadowCaster(mesh, false);
      if (!mesh.isAnInstance) mesh.receiveShadows = true;
    }
    const { min, max } = this.scene.getWorldExtends((mesh) => all.includes(mesh) && mesh.getTotalVertices() > 0);
    const size = Vector3.Distance(min, max);
    this.center = Vector3.Center(min, max);
    Object.assign(this.key, { shadowFrustumSize: 1.1 * size, shadowMinZ: 0.4 * size, shadowMaxZ: 4 * size });
    this.shadows.normalBias = size / 500;
    this.shineFrom(this.key.direction.negate());
  }

  /** Moves the key light. */
  shineFrom(direction: Vector3): void {
    this.key.direction = direction.normalizeToNew().negate();
    this.key.position = this.center.subtract(this.key.direction.scale(this.key.shadowFrustumSize));
  }

  /** A floor at a height, with the shadows of the things on it. */
  addFloor(color: string, level: number, things: readonly AbstractMesh[]): void {
    const side = 40 * this.key.shadowFrustumSize;
    const floor = CreateGround("floor", { width: side, height: side, subdivisions: 16 }, this.scene);
    floor.position.set(this.center.x, level, this.center.z);
    floor.material = Object.assign(this.paint("floor", color), { metallicF0Factor: 0.2 });
    this.restOn(floor, things);
  }

  /** Has a level surface take the shadows of the things on it. */
  restOn(support: Mesh, things: readonly AbstractMesh[]): void {
    support.receiveShadows = true;
    addContactShadow(support, things);
  }

  /** A wall at a depth, facing the visitor. */
  addWall(color: string, z: number): Mesh {
    const wall = CreatePlane("wall", { size: 20 * this.key.shadowFrustumSize }, this.scene);
    wall.position.set(this.center.x, this.center.y, z);
    wall.material = Object.assign(this.paint("wall", color), { metallicF0Factor: 0.2 });
    wall.receiveShadows = true;
    return wall;
  }

  /** Turns the room, and its window with it. */
  turnEnvironment(angle: number): void {
    (this.scene.environmentTexture as CubeTexture).rotationY = -angle;
  }

  /** A plain, matte material. */
  paint(name: string, color: string): PBRMaterial {
    const material = new PBRMaterial(name, this.scene);
    material.albedoColor = Color3.FromHexString(color).toLinearSpace(true);
    material.metallic = 0;
    material.roughness = 0.9;
    return material;
  }
}
