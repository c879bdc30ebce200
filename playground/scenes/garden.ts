import { DirectionalLight } from "@babylonjs/core/Lights/directionalLight.js";
import { ShadowGenerator } from "@babylonjs/core/Lights/Shadows/shadowGenerator.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateCylinder } from "@babylonjs/core/Meshes/Builders/cylinderBuilder.js";
import { CreateSphere } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { Studio } from "../stage/studio.js";
import { scattered } from "./scattered.js";

const BAMBOO_Z = 0.25;
const CANOPY_Z = 0.6;

function bamboo(scene: Scene): Mesh[] {
  return [
    [-0.062, 0.05, 0.011],
    [0.045, -0.04, 0.016],
    [0.088, 0.1, 0.006],
  ].flatMap(([x, lean, diameter], culm) => {
    const at = (y: number): Vector3 => new Vector3(x - lean * y, y, BAMBOO_Z);
    const stem = Object.assign(CreateCylinder("stem", { diameter, height: 0.8 }, scene), { position: at(0) });
    stem.rotation.z = lean;
    return [-0.13, -0.02, 0.09, 0.2]
      .flatMap((height, joint) => {
        const position = at(height + 0.03 * culm);
        const node = Object.assign(
          CreateSphere("node", { diameter: 1.35 * diameter, diameterY: 0.005, segments: 4 }, scene),
          { position },
        );
        const leaves = (joint === 1 ? [] : [0, 1, 2]).map((index) => {
          const angle = (joint + culm) % 2 ? -0.15 - 0.45 * index : Math.PI + 0.1 + 0.4 * index;
          const leaf = CreateSphere(
            "leaf",
            { diameterX: 0.056, diameterY: 0.007, diameterZ: 0.001, segments: 6 },
            scene,
          );
          leaf.position = position.add(new Vector3(Math.cos(angle), Math.sin(angle), 0).scale(0.038 + 0.004 * index));
          leaf.rotation.z = angle;
          return leaf;
        });
        return [node, ...leaves];
      })
      .concat(stem);
  });
}

function canopy(scene: Scene): Mesh[] {
  return Array.from({ length: 34 }, (_, index) => {
    const position = new Vector3(0.2 * scattered(index, 0.618), 0.24 * scattered(index, 0.414), CANOPY_Z);
    return Object.assign(
      CreateSphere("foliage", { diameter: 0.06 + 0.03 * scattered(index, 0.732), segments: 4 }, scene),
      { position },
    );
  });
}

/** A garden that is seen only by the light it sends through some meshes: sky, patches of sun, and bamboo. */
export function addGarden(studio: Studio, lit: AbstractMesh[]): (brightness: number) => void {
  const { scene } = studio;
  const [plants, foliage] = [bamboo(scene), canopy(scene)].map((meshes) => Mesh.MergeMeshes(meshes) as Mesh);
  // No camera sees this layer, but shadow maps draw it.
  plants.material = foliage.material = studio.paint("plants", "#000000");
  plants.layerMask = foliage.layerMask = 0x10000000;
  const lightFrom = (name: string, diffuse: Color3, texels: number, casters: Mesh[]): DirectionalLight => {
    const light = new DirectionalLight(name, new Vector3(0, 0, -1), scene);
    Object.assign(light, {
      diffuse,
      includedOnlyMeshes: [...lit],
      position: new Vector3(0, 0, 1),
      shadowFrustumSize: 0.5,
      shadowMinZ: 0.1,
      shadowMaxZ: 2,
    });
    const shadows = Object.assign(new ShadowGenerator(texels, light), { usePercentageCloserFiltering: true });
    for (const caster of casters) shadows.addShadowCaster(caster);
    return light;
  };
  // The coarser the map, the softer the shadow, as from something farther off.
  const sky = lightFrom("sky", new Color3(0.88, 0.95, 1), 512, [plants]);
  const sun = lightFrom("sun", new Color3(1, 0.72, 0.36), 96, [plants, foliage]);
  return (brightness) => {
    sky.intensity = 4.2 * brightness;
    sun.intensity = 4.5 * brightness;
  };
}
