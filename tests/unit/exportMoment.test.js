// What an export takes of the scene, and when. Nothing is baked here; tests/render/exportPictures.test.js has pixels.
import { Animation } from "@babylonjs/core/Animations/animation.js";
import { AnimationGroup } from "@babylonjs/core/Animations/animationGroup.js";
import { Constants } from "@babylonjs/core/Engines/constants.js";
import { PointLight } from "@babylonjs/core/Lights/pointLight.js";
import { ShaderMaterial } from "@babylonjs/core/Materials/shaderMaterial.js";
import { Texture } from "@babylonjs/core/Materials/Textures/texture.js";
import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import "@babylonjs/core/Meshes/thinInstanceMesh.js";
import { MorphTarget } from "@babylonjs/core/Morph/morphTarget.js";
import { MorphTargetManager } from "@babylonjs/core/Morph/morphTargetManager.js";
import { NodeIO } from "@gltf-transform/core";
import { applySurface, createCurtain, removeSurface } from "babylonjs-natural-materials";
import { exportGlb } from "babylonjs-natural-materials/gltf";
import { jsonOf, validate } from "../support/exporting.js";
import { useNullScene } from "../support/nullScene.js";

const world = useNullScene();
const exported = (options) => exportGlb(world.scene, { recipesOnly: true, ...options });

describe("the file holds the scene as it was at the call", () => {
  function furnish() {
    const [plank, plain, row] = ["plank", "plain", "row"].map((name) => world.box(name, world.material(name)));
    plain.material.metallic = 0;
    plain.morphTargetManager = new MorphTargetManager(world.scene);
    const target = MorphTarget.FromMesh(plain, "same", 0.5);
    plain.morphTargetManager.addTarget(target);
    row.thinInstanceAdd([1, 2].map((x) => Matrix.Translation(x, 0, 0)));
    const [wood] = applySurface(plank, { surface: "wood", species: "walnut" });
    plain.parent = plank;
    const curtain = createCurtain("curtain", { width: 0.3, height: 0.3, autoUpdate: false }, world.scene);
    return { plank, plain, row, wood, target, curtain, twin: plank.createInstance("twin") };
  }

  test.each([
    ["an option is set", ({ wood }) => (wood.species = "pine")],
    ["the surface is switched off", ({ wood }) => (wood.isEnabled = false)],
    ["the surface is removed", ({ plank }) => removeSurface(plank)],
    ["the surface is replaced", ({ plank }) => applySurface(plank, { surface: "cloth" })],
    ["a plain mesh is dressed", ({ plain }) => applySurface(plain, { surface: "cloth", fabric: "voile" })],
    [
      "two meshes swap materials",
      ({ plank, plain }) => ([plank.material, plain.material] = [plain.material, plank.material]),
    ],
    [
      "a dressed material is changed",
      ({ wood }) => Object.assign(wood.material, { name: "new", backFaceCulling: false }),
    ],
    [
      "a plain material is changed",
      ({ plain }) => Object.assign(plain.material, { alpha: 0.5 }).albedoColor.set(1, 0, 0),
    ],
    ["a lobe is switched on", ({ plain }) => (plain.material.clearCoat.isEnabled = true)],
    ["nodes move", ({ plank, twin }) => [plank.position, twin.scaling, twin.rotation].map((each) => each.set(1, 2, 3))],
    ["a node is renamed and changes parent", ({ plain }) => Object.assign(plain, { name: "new", parent: null })],
    ["a node is hidden, and another made", ({ plank }) => [plank.setEnabled(false), world.box("late")]],
    ["vertices are replaced", ({ plank }) => plank.bakeTransformIntoVertices(Matrix.Scaling(-2, 1, 1))],
    ["the curtain blows", ({ curtain }) => curtain.update(5)],
    [
      "a morph and a thin instance move",
      ({ target, row }) => [(target.influence = 1), row.thinInstanceSetMatrixAt(0, Matrix.Identity())],
    ],
    ["all is disposed", () => [...world.scene.meshes].map((mesh) => mesh.dispose(false, true))],
  ])("although %s", async (_, change) => {
    const things = furnish();
    const before = await exported();
    const exporting = exported();
    change(things);
    const after = await exporting;
    expect(jsonOf(after)).toEqual(jsonOf(before));
    expect(Buffer.compare(after, before)).toBe(0);
    expect(jsonOf(after).materials[0].extras.naturalSurface.species).toBe("walnut");
  });
});

describe("a mesh that never becomes ready", () => {
  const namesIn = (glb) => jsonOf(glb).nodes.map(({ name }) => name);
  const TROUBLES = {
    shader: (mesh) =>
      (mesh.material = Object.assign(new ShaderMaterial("broken", world.scene, {}), { isReady: () => false })),
    texture: (mesh) => (mesh.material.albedoTexture = Object.assign(new Texture(null, world.scene), { name: "blank" })),
    vertices: (mesh) => (mesh.delayLoadState = Constants.DELAYLOADSTATE_LOADING),
  };

  async function outcomeOf(trouble, options) {
    applySurface(world.box("sound"), { surface: "wood" });
    const stuck = world.box("stuck", world.material("paint"));
    TROUBLES[trouble](stuck);
    expect(stuck.isReady(true)).toBe(false);
    return exported(options)
      .then(namesIn, ({ message }) => message)
      .finally(() => stuck.dispose(false, true));
  }

  test.each(Object.keys(TROUBLES))("for its %s is not waited for when it is left out", async (trouble) => {
    expect(await outcomeOf(trouble, { shouldExportNode: ({ name }) => name !== "stuck" })).toEqual(["sound"]);
  });

  test.each([
    ["shader", ["sound", "stuck"]],
    ["texture", expect.stringMatching(/^The albedoTexture "blank" cannot be exported: .* material "paint"/)],
    ["vertices", 'The mesh "stuck" cannot be exported: its vertices have not loaded.'],
  ])("for its %s goes out, or is named", async (trouble, outcome) => {
    expect(await outcomeOf(trouble)).toEqual(outcome);
  });
});

describe("an animation of a model's root goes out, and the root has no mirror", () => {
  const KEYS = {
    position: new Vector3(1, 2, 3),
    "position.x": 4,
    rotationQuaternion: Quaternion.FromEulerAngles(0.3, 1, -0.5),
    scaling: new Vector3(2, 3, -4),
  };
  const cases = ["unmoved", "moved"].flatMap((place) =>
    ["in a group", "on the node", "on the node, beside a group"].map((owner) => [place, owner]),
  );

  describe.each(cases)("%s, %s", (place, owner) =>
    test.each(Object.keys(KEYS))("%s", async (property) => {
      // As Babylon's loader makes it.
      const root = Object.assign(new Mesh("__root__", world.scene), { rotationQuaternion: new Quaternion(0, 1, 0, 0) });
      root.scaling.z = -1;
      if (place === "moved") root.rotate(Vector3.Right(), 0.4).position.set(0.5, 1, 0);
      const seat = Object.assign(world.box("seat", world.material()), { parent: root });
      seat.position.set(0.1, 0.2, 0.3);
      const end = KEYS[property];
      const type = { number: "FLOAT", object: end.w ? "QUATERNION" : "VECTOR3" }[typeof end];
      const animation = new Animation("move", property, 30, Animation[`ANIMATIONTYPE_${type}`]);
      animation.setKeys([0, 30].map((frame) => ({ frame, value: end })));
      if (owner !== "on the node") new AnimationGroup("move", world.scene);
      if (owner === "in a group") world.scene.animationGroups[0].addTargetedAnimation(animation, root);
      else root.animations.push(animation);

      const glb = await exported();
      expect(await validate(glb)).toEqual([]);
      const file = (await new NodeIO().readBinary(glb)).getRoot();
      const [writtenRoot, writtenSeat] = ["__root__", "seat"].map((name) =>
        file.listNodes().find((node) => node.getName() === name),
      );
      const expectSamePlace = () => {
        const live = seat.computeWorldMatrix(true).multiply(Matrix.Scaling(-1, 1, 1));
        expect(writtenSeat.getWorldMatrix()).toEqual([...live.m].map((value) => expect.closeTo(value, 4)));
        expect(Math.min(...writtenRoot.getScale())).toBeGreaterThan(0);
      };
      expectSamePlace();

      const [channel, ...others] = file.listAnimations().flatMap((each) => each.listChannels());
      expect([channel.getTargetNode() === writtenRoot, others.length]).toEqual([true, 0]);
      const setter = { translation: "setTranslation", rotation: "setRotation", scale: "setScale" }[
        channel.getTargetPath()
      ];
      writtenRoot[setter](channel.getSampler().getOutput().getElement(1, []));
      if (property === "position.x") root.position.x = end;
      else root[property] = end;
      expectSamePlace();
    }),
  );

  test("but not one of a node that is left out", async () => {
    const [, hidden] = ["shown", "hidden"].map((name) => world.box(name, world.material()));
    const animation = new Animation("move", "position", 30, Animation.ANIMATIONTYPE_VECTOR3);
    animation.setKeys([0, 30].map((frame) => ({ frame, value: KEYS.position })));
    new AnimationGroup("move", world.scene).addTargetedAnimation(animation, hidden);
    hidden.setEnabled(false);
    expect(jsonOf(await exported()).animations).toBeUndefined();
  });
});

test("what the serializer writes besides the surfaces stays in the file, and nothing unused does", async () => {
  const plain = world.box("plain", Object.assign(world.material("lacquer"), { metallic: 0, roughness: 0.5 }));
  plain.material.clearCoat.isEnabled = plain.material.iridescence.isEnabled = true;
  plain.thinInstanceAdd([1, 2].map((x) => Matrix.Translation(x, 0, 0)));
  new PointLight("bulb", Vector3.Up(), world.scene).parent = plain;
  const row = world.row("row", world.material());
  row.setVerticesData("color", Array(4 * row.getTotalVertices()).fill(1));
  applySurface(row, { surface: "wood" });

  const glb = await exported();
  const { materials, nodes, accessors, extensions, extensionsUsed } = jsonOf(glb);
  // glTF-Transform has no class for the second.
  const lobes = ["KHR_materials_clearcoat", "KHR_materials_coat", "KHR_materials_iridescence"];
  expect(Object.keys(materials.find(({ name }) => name === "lacquer").extensions).sort()).toEqual(lobes);
  expect(extensionsUsed.sort()).toEqual(["EXT_mesh_gpu_instancing", "KHR_lights_punctual", ...lobes]);
  expect(extensions.KHR_lights_punctual.lights).toMatchObject([{ type: "point" }]);
  const { attributes } = nodes.find(({ name }) => name === "plain").extensions.EXT_mesh_gpu_instancing;
  expect(accessors[attributes.TRANSLATION]).toMatchObject({ type: "VEC3", count: 2 });
  // The row's colors are hidden by its wood.
  expect(accessors.filter(({ type }) => type === "VEC4")).toEqual([]);
  expect(await validate(glb)).toEqual([]);
});
