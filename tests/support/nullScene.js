import { FreeCamera } from "@babylonjs/core/Cameras/freeCamera.js";
import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox, CreateBoxVertexData } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { Scene } from "@babylonjs/core/scene.js";

Logger.LogLevels = Logger.NoneLogLevel;

/** A new scene on a NullEngine for each test. */
export function useNullScene() {
  const world = {
    material: (name = "material") => new PBRMaterial(name, world.scene),
    box: (name = "box", material = null) => Object.assign(CreateBox(name, {}, world.scene), { material }),
    /** The textures that the library bakes. */
    fields: () => world.scene.textures.filter(({ name }) => /^natural .* field$/.test(name)),
    /** Four boxes in a row along x, as one mesh. */
    row(name, material) {
      const boxes = [0, 1, 2, 3].map((at) => CreateBoxVertexData({}).transform(Matrix.Translation(2 * at, 0, 0)));
      const mesh = Object.assign(new Mesh(name, world.scene), { material });
      boxes[0].merge(boxes.slice(1)).applyToMesh(mesh);
      return mesh;
    },
  };
  beforeEach(() => {
    world.scene = new Scene(new NullEngine());
    // Without this, a mesh takes no thin instances.
    world.scene.getEngine().getCaps().instancedArrays = true;
    new FreeCamera("camera", new Vector3(0, 0, -5), world.scene);
  });
  afterEach(async () => {
    // Babylon imports shaders as it needs them, and an import must not outlive the test.
    await world.scene.whenReadyAsync();
    world.scene.getEngine().dispose();
  });
  return world;
}
