// The part of a snippet that sets the camera and the lights as they are now.
import type { ArcRotateCamera } from "@babylonjs/core/Cameras/arcRotateCamera.js";
import { DirectionalLight } from "@babylonjs/core/Lights/directionalLight.js";
import type { Light } from "@babylonjs/core/Lights/light.js";
import { PointLight } from "@babylonjs/core/Lights/pointLight.js";
import type { ShadowGenerator } from "@babylonjs/core/Lights/Shadows/shadowGenerator.js";
import type { CubeTexture } from "@babylonjs/core/Materials/Textures/cubeTexture.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { bracketed, construct, literal, propertiesOf, rounded } from "./literal.js";

export function cameraLines(scene: Scene): string[] {
  const camera = scene.activeCamera as ArcRotateCamera;
  const place = [camera.alpha, camera.beta, camera.radius].map(rounded).join(", ");
  const { rotationY } = scene.environmentTexture as CubeTexture;
  return [
    `Object.assign(scene, ${propertiesOf(scene, ["clearColor", "environmentIntensity"])});`,
    `Object.assign(scene.imageProcessingConfiguration, ${propertiesOf(scene.imageProcessingConfiguration, ["vignetteEnabled", "vignetteWeight", "vignetteStretch", "exposure", "toneMappingEnabled", "toneMappingType"])});`,
    "await addStudio(scene);",
    ...(rotationY ? [`scene.environmentTexture.rotationY = ${rounded(rotationY)};`] : []),
    `const target = ${construct(camera.target)};`,
    `const camera = new BABYLON.ArcRotateCamera("camera", ${place}, target, scene);`,
    `Object.assign(camera, ${propertiesOf(camera, ["fov", "maxZ", "lowerRadiusLimit", "wheelDeltaPercentage", "panningSensibility"])});`,
    "camera.onViewMatrixChangedObservable.add(() => (camera.minZ = camera.radius / 20));",
    "camera.attachControl(true);",
    "",
  ];
}

export function litLights(scene: Scene): Light[] {
  return scene.lights.filter((light) => light.isEnabled() && light.intensity > 0);
}

function linesFor(light: Light, name: string, listOf: (meshes: readonly AbstractMesh[]) => string): string[] {
  if (!(light instanceof DirectionalLight || light instanceof PointLight)) return [];
  const where = construct(light instanceof PointLight ? light.position : light.direction);
  const lines = [
    `const ${name} = new BABYLON.${light.getClassName()}(${literal(light.name)}, ${where}, scene);`,
    `Object.assign(${name}, ${propertiesOf(light, ["intensity", "diffuse", "specular"])});`,
  ];
  for (const list of ["includedOnlyMeshes", "excludedMeshes"] as const)
    if (light[list].length > 0) lines.push(`${name}.${list} = ${listOf(light[list])};`);
  const shadows = light.getShadowGenerator() as ShadowGenerator | null;
  if (!shadows || light instanceof PointLight) return lines;
  const settings = propertiesOf(shadows, [
    "filter",
    "filteringQuality",
    "contactHardeningLightSizeUVRatio",
    "bias",
    "normalBias",
  ]);
  return [
    ...lines,
    `Object.assign(${name}, ${propertiesOf(light, ["position", "shadowFrustumSize", "shadowMinZ", "shadowMaxZ"])});`,
    `const ${name}Shadows = Object.assign(new BABYLON.ShadowGenerator(${shadows.mapSize}, ${name}), ${settings});`,
    `${name}Shadows.getShadowMap().renderList = ${listOf(shadows.getShadowMap()?.renderList ?? [])};`,
  ];
}

/** `names` are the variables of the meshes. */
export function lightLines(scene: Scene, names: ReadonlyMap<AbstractMesh, string>): string[] {
  const listOf = (meshes: readonly AbstractMesh[]): string =>
    `${bracketed(
      "[",
      meshes.flatMap((mesh) => names.get(mesh) ?? []),
      "]",
    )}\n  .flatMap((mesh) => [mesh, ...mesh.getChildMeshes()])`;
  return litLights(scene).flatMap((light, at) => linesFor(light, `light${at + 1}`, listOf));
}
