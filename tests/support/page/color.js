// The color that a recipe shows, against that of a plain material; see docs/figures.md.
import * as B from "@babylonjs/core";
import * as N from "babylonjs-natural-materials";
import { differenceEuclidean } from "culori";

const SIDE = 64;
const deltaE = differenceEuclidean("lab65");

/** The same radiance from every side. */
function whiteEnvironment(scene) {
  const faces = Array(6).fill(new Uint8Array(4 * 4 * 4).fill(255));
  const sky = new B.RawCubeTexture(scene, faces, 4, undefined, undefined, true);
  const harmonics = new B.SphericalHarmonics();
  harmonics.l00.setAll(Math.sqrt(4 * Math.PI));
  return Object.assign(sky, { sphericalPolynomial: B.SphericalPolynomial.FromHarmonics(harmonics) });
}

/** Sets the stage with a ball or a flat face. Returns what gives the mean light of a recipe, and of a plain color. */
export function furnace(stage, { isBall, size = {} }) {
  const { scene } = stage;
  for (const light of [stage.key, stage.fill]) light.setEnabled(false);
  scene.environmentTexture = whiteEnvironment(scene);
  scene.clearColor = new B.Color4(0, 0, 0, 0);
  stage.resize(SIDE, SIDE);
  stage.planView(size.width ?? 0.5, size.height ?? 0.5);
  stage.orbit(20, 0, -90, [0, 0, 0]);
  const shape = () => (isBall ? B.CreateSphere("ball", { diameter: 0.5 }, scene) : B.CreateBox("box", size, scene));
  const [dressed, plain] = [shape(), shape()];
  for (const mesh of [dressed, plain]) mesh.material = stage.material({ metallic: 0, roughness: 1 });

  async function lightOf(shown) {
    for (const mesh of [dressed, plain]) mesh.setEnabled(mesh === shown);
    const { meanLight, meanAlpha } = await stage.shot();
    return meanLight.map((value) => value / meanAlpha);
  }
  return {
    ofRecipe: (recipe) => (N.applySurface(dressed, recipe), lightOf(dressed)),
    ofPlain: (hex) => ((plain.material.albedoColor = B.Color3.FromHexString(hex).toLinearSpace(true)), lightOf(plain)),
  };
}

/** CIE76, between two linear colors. */
export const difference = (...colors) => deltaE(...colors.map(([r, g, b]) => ({ mode: "lrgb", r, g, b })));
