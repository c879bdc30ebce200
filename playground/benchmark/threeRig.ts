import { WoodNodeMaterial } from "three/addons/materials/WoodNodeMaterial.js";
import * as THREE from "three/webgpu";
import * as stage from "./stage.js";

function tiledMap(): object {
  return Object.assign(new THREE.DataTexture(stage.MAP_TEXELS, stage.MAP_SIZE, stage.MAP_SIZE), {
    wrapS: THREE.RepeatWrapping,
    wrapT: THREE.RepeatWrapping,
    magFilter: THREE.LinearFilter,
    minFilter: THREE.LinearMipmapLinearFilter,
    generateMipmaps: true,
    // Babylon's default.
    anisotropy: 4,
    needsUpdate: true,
  });
}

/** On WebGPU only, because `WoodNodeMaterial` is written partly in WGSL. */
export async function openThreeRig(): Promise<stage.Rig> {
  const { FRAME, BOARD, KEY_LIGHT } = stage;
  const canvas = document.createElement("canvas");
  const renderer = new THREE.WebGPURenderer({ canvas });
  await renderer.init();
  const { device } = renderer.backend;
  const camera = new THREE.PerspectiveCamera(stage.LENS_DEGREES, FRAME.width / FRAME.height, 0.005, 50);

  function sceneOf(material: object): Promise<stage.Draw> {
    const scene = new THREE.Scene();
    const key = new THREE.DirectionalLight(0xffffff, KEY_LIGHT.intensity);
    key.position.set(...KEY_LIGHT.direction).negate();
    const board = new THREE.Mesh(new THREE.BoxGeometry(BOARD.width, BOARD.height, BOARD.depth), material);
    scene.add(key, new THREE.HemisphereLight(0xffffff, 0, Math.PI * stage.FILL_INTENSITY), board);
    return Promise.resolve(() => renderer.render(scene, camera));
  }

  const rig: stage.Rig = {
    canvas,
    aim(view, scale) {
      renderer.setSize(scale * FRAME.width, scale * FRAME.height, false);
      camera.position.set(...stage.eyeOf(view));
      camera.lookAt(0, BOARD.height / 2, 0);
    },
    procedural: () => sceneOf(WoodNodeMaterial.fromPreset("white_oak", "semigloss")),
    tiled() {
      const maps = { map: tiledMap(), normalMap: tiledMap(), roughnessMap: tiledMap() };
      return sceneOf(new THREE.MeshPhysicalMaterial({ ...maps, clearcoat: 1, clearcoatRoughness: 0.4 }));
    },
    finish: () => device.queue.onSubmittedWorkDone(),
    dispose() {
      renderer.dispose();
      device.destroy();
    },
  };
  rig.aim("full", 1);
  return rig;
}
