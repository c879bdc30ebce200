// The room's light: the sun through the window, the day all round, and the shade that corners keep.
import { DirectionalLight } from "@babylonjs/core/Lights/directionalLight.js";
import { PointLight } from "@babylonjs/core/Lights/pointLight.js";
import { ShadowGenerator } from "@babylonjs/core/Lights/Shadows/shadowGenerator.js";
import { ImageProcessingConfiguration } from "@babylonjs/core/Materials/imageProcessingConfiguration.js";
import { RenderTargetTexture } from "@babylonjs/core/Materials/Textures/renderTargetTexture.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { SSAO2RenderingPipeline } from "@babylonjs/core/PostProcesses/RenderPipeline/Pipelines/ssao2RenderingPipeline.js";
import "@babylonjs/core/Rendering/geometryBufferRendererSceneComponent.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { Studio } from "../../stage/studio.js";
import { createBranches } from "./greenery.js";
import { ROOM } from "./shell.js";

const SUN = new Vector3(-1, 0.4, -0.44);
const BEHIND = new Vector3(-1, 0.2, 0.45);
const DAY = new Vector3(-0.7, 0.85, -0.55);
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
  // The coarser its map, the broader a light seems.
  const lightFrom = (name: string, from: Vector3, texels: number, casters: AbstractMesh[]): DirectionalLight => {
    const light = new DirectionalLight(name, Vector3.Down(), scene);
    aim(light, from, 7);
    const soft = new ShadowGenerator(texels, light);
    Object.assign(soft, { usePercentageCloserFiltering: true, bias: 0.004, normalBias: 0.012 });
    for (const caster of casters) soft.addShadowCaster(caster);
    // None of these casters moves.
    Object.assign(soft.getShadowMap() ?? {}, { refreshRate: RenderTargetTexture.REFRESHRATE_RENDER_ONCE });
    return light;
  };
  studio.light(...walls, ...things);
  aim(key, SUN, 9);
  Object.assign(key, { diffuse: new Color3(1, 0.9, 0.76), intensity: 7.5 });
  Object.assign(shadows, {
    usePercentageCloserFiltering: true,
    filteringQuality: ShadowGenerator.QUALITY_HIGH,
    bias: 0.0012,
    normalBias: 0.004,
  });

  const tree = createBranches(studio, [[0, 1.3, -1.1], [0.2, 1.9, -0.6]], 0.15); // prettier-ignore
  Object.assign(tree, { position: new Vector3(ROOM.left - 1.2, 1.1, 0.2), layerMask: 0, isPickable: false });
  shadows.addShadowCaster(tree);

  // The curtains glow with all of the window's light, and what gets through lies softly round the sun's patches.
  const cloth = [curtain, ...curtain.getChildMeshes()];
  key.excludedMeshes = [...cloth];
  const behind = lightFrom("behind", BEHIND, 256, [...walls]);
  Object.assign(behind, { diffuse: key.diffuse, intensity: 5.2, includedOnlyMeshes: cloth });
  const through = lightFrom("through", SUN, 160, [...walls]);
  Object.assign(through, {
    diffuse: key.diffuse,
    specular: Color3.Black(),
    intensity: 2.2,
    excludedMeshes: [...cloth],
  });

  // The sky's light, from the window's side.
  const day = lightFrom(
    "day",
    DAY,
    320,
    things.filter((thing) => thing !== curtain),
  );
  Object.assign(day, { diffuse: new Color3(0.93, 0.96, 1), intensity: 2.7 });

  // What the sunlit floor and wall pass on.
  const glow = new PointLight("glow", new Vector3(0.1, 1.2, -1.3), scene);
  Object.assign(glow, { diffuse: new Color3(1, 0.88, 0.72), specular: Color3.Black(), intensity: 4 });

  scene.environmentIntensity = 0.55;
  Object.assign(scene.imageProcessingConfiguration, {
    toneMappingEnabled: true,
    toneMappingType: ImageProcessingConfiguration.TONEMAPPING_KHR_PBR_NEUTRAL,
    exposure: 1.1,
    vignetteWeight: 0.5,
  });
}

/** For the camera that the scene is about to get. What glows with the light behind it neither takes nor gives any. */
export function addOcclusion(scene: Scene, glowing: readonly AbstractMesh[]): SSAO2RenderingPipeline {
  const occlusion = new SSAO2RenderingPipeline("occlusion", scene, { ssaoRatio: 0.5, blurRatio: 1 }, [], true);
  Object.assign(occlusion, { radius: 0.2, totalStrength: 1.5, base: 0.05, samples: 24, maxZ: 30, textureSamples: 4 });
  Object.assign(scene.geometryBufferRenderer ?? {}, {
    renderList: scene.meshes.filter((mesh) => mesh.layerMask && !glowing.includes(mesh)),
  });
  scene.onActiveCameraChanged.addOnce(() =>
    scene.postProcessRenderPipelineManager.attachCamerasToRenderPipeline("occlusion", scene.cameras),
  );
  return occlusion;
}
