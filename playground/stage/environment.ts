import { Constants } from "@babylonjs/core/Engines/constants.js";
import "@babylonjs/core/Materials/Textures/baseTexture.polynomial.js";
import { HDRFiltering } from "@babylonjs/core/Materials/Textures/Filtering/hdrFiltering.js";
import { RawCubeTexture } from "@babylonjs/core/Materials/Textures/rawCubeTexture.js";
import { SmoothStep } from "@babylonjs/core/Maths/math.scalar.functions.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CubeMapToSphericalPolynomialTools } from "@babylonjs/core/Misc/HighDynamicRange/cubemapToSphericalPolynomial.js";
import { ToHalfFloat } from "@babylonjs/core/Misc/textureTools.js";
import type { Scene } from "@babylonjs/core/scene.js";

const FACE_TEXELS = 64;
const FILTER_SAMPLES = 64;

/** Where the window is, seen from the bench. The key light comes from there too. */
export const WINDOW_DIRECTION = new Vector3(-0.78, 0.58, -0.2).normalize();

/** Bright panels in a dim room: their directions, half sizes at a distance of 1, and radiance. */
const PANELS = [
  { direction: WINDOW_DIRECTION, width: 0.42, height: 0.36, light: [4.2, 4.1, 3.9] },
  { direction: new Vector3(0.25, 0.62, 0.75).normalize(), width: 0.5, height: 0.14, light: [3.4, 3.4, 3.5] },
  { direction: new Vector3(0.6, 0.25, -0.75).normalize(), width: 0.6, height: 0.5, light: [0.9, 0.95, 1.05] },
  // A low window of two lights, for a finish to mirror at a grazing angle.
  ...[-0.62, -0.98].map((x) => ({
    direction: new Vector3(x, 0.3, 0.8).normalize(),
    width: 0.11,
    height: 0.17,
    light: [3, 3.1, 3.3],
  })),
].map((panel) => {
  const right = Vector3.Cross(Vector3.Up(), panel.direction).normalize();
  return { ...panel, right, up: Vector3.Cross(panel.direction, right) };
});
const FLOOR = [0.13, 0.115, 0.1];
const CEILING = [0.2, 0.2, 0.2];

/** For each face, in the order +x, −x, +y, −y, +z, −z, the direction of a texel. */
const FACES: ((u: number, v: number) => Vector3)[] = [
  (u, v) => new Vector3(1, -v, -u),
  (u, v) => new Vector3(-1, -v, u),
  (u, v) => new Vector3(u, 1, v),
  (u, v) => new Vector3(u, -1, -v),
  (u, v) => new Vector3(u, -v, 1),
  (u, v) => new Vector3(-u, -v, -1),
];

function radiance(direction: Vector3): number[] {
  const light = FLOOR.map((floor, at) => SmoothStep(floor, CEILING[at], 0.5 + direction.y));
  for (const panel of PANELS) {
    const facing = direction.dot(panel.direction);
    if (facing <= 0) continue;
    const inside = (axis: Vector3, half: number): number =>
      SmoothStep(0, 1, (half - Math.abs(direction.dot(axis)) / facing) / 0.05);
    const share = inside(panel.right, panel.width) * inside(panel.up, panel.height);
    panel.light.forEach((value, at) => (light[at] += share * value));
  }
  return light;
}

/** Gives the scene a studio for its image-based light, computed here so that nothing is downloaded. */
export async function addEnvironment(scene: Scene): Promise<void> {
  const faces = FACES.map((directionAt) => {
    const texels = new Float32Array(4 * FACE_TEXELS ** 2);
    const coordinate = (texel: number): number => (2 * texel + 1) / FACE_TEXELS - 1;
    for (let at = 0; at < FACE_TEXELS ** 2; at++) {
      const direction = directionAt(coordinate(at % FACE_TEXELS), coordinate(Math.floor(at / FACE_TEXELS)));
      texels.set([...radiance(direction.normalize()), 1], 4 * at);
    }
    return texels;
  });
  const format = Constants.TEXTUREFORMAT_RGBA;
  const halves = faces.map((face) => Uint16Array.from(face, ToHalfFloat));
  const texture = new RawCubeTexture(scene, halves, FACE_TEXELS, format, Constants.TEXTURETYPE_HALF_FLOAT, true);
  texture.gammaSpace = false;
  texture.lodGenerationScale = 0.8;
  await new HDRFiltering(scene.getEngine(), { quality: FILTER_SAMPLES }).prefilter(texture);
  const [right, left, up, down, front, back] = faces;
  texture.sphericalPolynomial = CubeMapToSphericalPolynomialTools.ConvertCubeMapToSphericalPolynomial({
    ...{ right, left, up, down, front, back },
    size: FACE_TEXELS,
    format,
    type: Constants.TEXTURETYPE_FLOAT,
    gammaSpace: false,
  });
  scene.environmentTexture = texture;
}
