// The room's light: the sun through the window, the day all round, and the shade that corners keep.
import { DirectionalLight } from "@babylonjs/core/Lights/directionalLight.js";
import { PointLight } from "@babylonjs/core/Lights/pointLight.js";
import { ShadowGenerator } from "@babylonjs/core/Lights/Shadows/shadowGenerator.js";
import { ImageProcessingConfiguration } from "@babylonjs/core/Materials/imageProcessingConfiguration.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { SSAO2RenderingPipeline } from "@babylonjs/core/PostProcesses/RenderPipeline/Pipelines/ssao2RenderingPipeline.js";
import "@babylonjs/core/Rendering/geometryBufferRendererSceneComponent.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { Studio } from "../../stage/studio.js";
import { ROOM, WINDOW } from "./shell.js";

const SUN = new Vector3(-1, 0.8, 0.16);
const MIDDLE = new Vector3(-0.2, 1, 0.3);

function aim(light: DirectionalLight, from: Vector3, size: number): void {
  light.direction = from.normalizeToNew().negate();
  light.position = MIDDLE.subtract(light.direction.scale(6));
  Object.assign(light, { shadowFrustumSize: size, shadowMinZ: 1, shadowMaxZ: 12 });
}

/** `walls` keep the sun out, and `things` shade the rest of the day too. */
export function addDaylight(
  studio: Studio,
  walls: readonly AbstractMesh[],
  things: readonly AbstractMesh[],
  curtain: AbstractMesh,
): void {
  const { scene, key, shadows } = studio;
  studio.light(...walls, ...things);
  aim(key, SUN, 9);
  Object.assign(key, { diffuse: new Color3(1, 0.9, 0.76), intensity: 9 });
  Object.assign(shadows, {
    usePercentageCloserFiltering: true,
    filteringQuality: ShadowGenerator.QUALITY_HIGH,
    bias: 0.0012,
    normalBias: 0.004,
  });

  // A coarse map, filtered widely, stands for the broad light of the room's other windows.
  const day = Object.assign(new DirectionalLight("day", Vector3.Down(), scene), {
    diffuse: new Color3(0.95, 0.97, 1),
    intensity: 2,
  });
  aim(day, new Vector3(0.05, 1, -0.62), 8);
  const soft = Object.assign(new ShadowGenerator(192, day), { usePercentageCloserFiltering: true, bias: 0.008 });
  for (const thing of things) if (thing !== curtain) soft.addShadowCaster(thing);

  // The sky behind the curtains, and what they and the sunlit floor pass on to the room.
  const sky = Object.assign(new PointLight("sky", new Vector3(ROOM.left - 1.3, 1.6, WINDOW.z), scene), {
    intensity: 24,
  });
  sky.includedOnlyMeshes = [curtain, ...curtain.getChildMeshes()];
  const glow = new PointLight("glow", new Vector3(ROOM.left + 1, 1.35, WINDOW.z - 0.3), scene);
  Object.assign(glow, { diffuse: new Color3(1, 0.9, 0.76), specular: Color3.Black(), intensity: 3 });

  scene.environmentIntensity = 0.75;
  Object.assign(scene.imageProcessingConfiguration, {
    toneMappingEnabled: true,
    toneMappingType: ImageProcessingConfiguration.TONEMAPPING_KHR_PBR_NEUTRAL,
    vignetteWeight: 0.5,
  });
}

/** For the camera that the scene is about to get. */
export function addOcclusion(scene: Scene): SSAO2RenderingPipeline {
  const occlusion = new SSAO2RenderingPipeline("occlusion", scene, { ssaoRatio: 0.5, blurRatio: 0.5 }, [], true);
  Object.assign(occlusion, { radius: 0.2, totalStrength: 1.5, base: 0.05, samples: 24, maxZ: 30, textureSamples: 4 });
  scene.onActiveCameraChanged.addOnce(() =>
    scene.postProcessRenderPipelineManager.attachCamerasToRenderPipeline("occlusion", scene.cameras),
  );
  return occlusion;
}
