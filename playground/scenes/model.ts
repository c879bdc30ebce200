import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateCylinder } from "@babylonjs/core/Meshes/Builders/cylinderBuilder.js";
import { CreateSphere } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { applySurface } from "babylonjs-natural-materials";
import type { Studio } from "../stage/studio.js";
import type { SceneModule, Subject } from "./exhibit.js";

/** Something to try surfaces on until the visitor brings a model. */
function addStool(studio: Studio): void {
  const { scene } = studio;
  const frame = studio.paint("Frame", "#8a8580");
  const seat = CreateCylinder("seat", { diameter: 0.34, height: 0.032, tessellation: 96 }, scene);
  seat.position.y = 0.42;
  seat.material = frame;
  for (let index = 0; index < 3; index++) {
    const angle = 0.5 + (2 * Math.PI * index) / 3;
    const leg = CreateCylinder(`leg ${index}`, { diameterTop: 0.042, diameterBottom: 0.028, height: 0.43 }, scene);
    leg.position = new Vector3(0.14 * Math.sin(angle), 0.21, 0.14 * Math.cos(angle));
    leg.rotation = new Vector3(-0.17, angle, 0);
    leg.material = frame;
  }
  const cushion = CreateSphere("cushion", { diameter: 0.3, diameterY: 0.07, slice: 0.5, segments: 48 }, scene);
  cushion.position.y = 0.434;
  cushion.material = studio.paint("Cushion", "#b5b0a8");
  applySurface(frame, { surface: "wood", species: "kuri" });
  applySurface(cushion, { surface: "cloth", transmission: "off" });
}

function subjectsOf(scene: Scene): Subject[] {
  const used = new Set(scene.meshes.filter((mesh) => mesh.getTotalVertices() > 0).map(({ material }) => material));
  const materials = [...used].filter((material) => material instanceof PBRMaterial);
  return materials.map((material, at) => {
    const isUnique = material.name && materials.filter(({ name }) => name === material.name).length === 1;
    const name = isUnique ? material.name : `${material.name} ${at + 1}`;
    return { name, label: name, materials: [material], isSwitchable: true };
  });
}

export const model: SceneModule = {
  id: "model",
  title: "Your model",
  introduction:
    "Drop a glTF file anywhere on the page, choose one of its materials, and give it a surface. The file stays on your device.",
  opens: { label: "A .glb, or a .gltf with its files", accept: ".glb,.gltf,.bin,image/*", takes: () => true },

  async build(studio, files) {
    const { scene } = studio;
    if (files.length === 0) addStool(studio);
    else {
      const { loadModel } = await import("./gltfFiles.js");
      (await loadModel(files, scene)).addAllToScene();
      // A glTF model faces +z, so it is turned to the visitor.
      scene.getMeshByName("__root__")?.rotate(Vector3.Up(), Math.PI);
    }
    const subjects = subjectsOf(scene);
    const meshes = scene.meshes.filter((mesh) => mesh.getTotalVertices() > 0);
    if (meshes.length === 0) throw new Error(`Could not open ${files[0].name}: it has no meshes.`);
    const { min, max } = scene.getWorldExtends((mesh) => meshes.includes(mesh));
    const size = Vector3.Distance(min, max);
    const center = Vector3.Center(min, max);
    studio.light(...meshes);
    studio.addFloor("#7b7269", min.y, meshes);
    const target = center.asArray();
    return {
      views: {
        whole: { target, distance: 1.9 * size, heading: -25, elevation: 20 },
        near: { target, distance: 0.9 * size, heading: -35, elevation: 30 },
      },
      subjects,
    };
  },
};
