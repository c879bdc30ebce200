import { DirectionalLight } from "@babylonjs/core/Lights/directionalLight.js";
import { ShadowGenerator } from "@babylonjs/core/Lights/Shadows/shadowGenerator.js";
import "@babylonjs/core/Lights/Shadows/shadowGeneratorSceneComponent.js";
import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { Color3, Color4 } from "@babylonjs/core/Maths/math.color.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { addEnvironment, WINDOW_DIRECTION } from "./environment.js";

const SHADOW_TEXELS = 2048;

/** The light that every scene starts with: a room with a window, and the sun through it. */
export class Studio {
  readonly key: DirectionalLight;
  readonly shadows: ShadowGenerator;

  private constructor(readonly scene: Scene) {
    scene.clearColor = Color4.FromHexString("#29241fff");
    this.key = new DirectionalLight("key", WINDOW_DIRECTION.negate(), scene);
    this.key.diffuse = new Color3(1, 0.96, 0.9);
    this.key.intensity = 2;
    this.key.autoCalcShadowZBounds = true;
    this.shadows = new ShadowGenerator(SHADOW_TEXELS, this.key);
    this.shadows.usePercentageCloserFiltering = true;
    this.shadows.bias = 0.004;
    this.shadows.normalBias = 0.0006;
  }

  static async create(scene: Scene): Promise<Studio> {
    await addEnvironment(scene);
    return new Studio(scene);
  }

  /** Has meshes, and their children, cast and receive shadows. */
  light(...meshes: AbstractMesh[]): void {
    for (const mesh of meshes) {
      this.shadows.addShadowCaster(mesh);
      for (const each of [mesh, ...mesh.getChildMeshes()]) if (!each.isAnInstance) each.receiveShadows = true;
    }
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
