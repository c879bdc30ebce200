import { FreeCamera } from "@babylonjs/core/Cameras/freeCamera.js";
import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { Scene } from "@babylonjs/core/scene.js";

Logger.LogLevels = Logger.NoneLogLevel;

/** A new scene on a NullEngine for each test. */
export function useNullScene() {
  const world = {
    material: (name = "material") => new PBRMaterial(name, world.scene),
    box: (name = "box", material = null) => Object.assign(CreateBox(name, {}, world.scene), { material }),
  };
  beforeEach(() => {
    world.scene = new Scene(new NullEngine());
    new FreeCamera("camera", new Vector3(0, 0, -5), world.scene);
  });
  afterEach(async () => {
    // Babylon imports shaders as it needs them, and an import must not outlive the test.
    await world.scene.whenReadyAsync();
    world.scene.getEngine().dispose();
  });
  return world;
}
