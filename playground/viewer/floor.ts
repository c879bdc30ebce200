import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Color3, Color4 } from "@babylonjs/core/Maths/math.color.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { CreateGround } from "@babylonjs/core/Meshes/Builders/groundBuilder.js";
import { ShadowOnlyMaterial } from "@babylonjs/materials/shadowOnly/shadowOnlyMaterial.js";
import { skyOver } from "../stage/contactShadow.js";
import type { Studio } from "../stage/studio.js";

const SHADOW = Color3.FromHexString("#2e261e");

/** A plain backdrop, and a floor that is seen only by the shadows on it. */
export function addShadowFloor({ scene, key }: Studio, things: readonly AbstractMesh[], level: number): void {
  scene.clearColor = Color4.FromHexString("#d9d3c8ff");
  scene.imageProcessingConfiguration.vignetteEnabled = false;

  const { texture, corner, side } = skyOver(things, level, (sky) => 0.8 * (1 - sky));
  const [floor, contact] = [4 * key.shadowFrustumSize, side].map((width, alphaIndex) => {
    const ground = CreateGround("floor", { width, height: width }, scene);
    ground.position.set(corner.x + side / 2, level, corner.z + side / 2);
    return Object.assign(ground, { isPickable: false, alphaIndex });
  });
  floor.receiveShadows = true;
  floor.material = Object.assign(new ShadowOnlyMaterial("floor", scene), {
    activeLight: key,
    shadowColor: SHADOW,
    alpha: 0.3,
  });
  contact.material = Object.assign(new StandardMaterial("contact shadow", scene), {
    disableLighting: true,
    emissiveColor: SHADOW,
    opacityTexture: texture,
  });
}
