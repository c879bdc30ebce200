// What the viewer shows until it is given a model. Like a file, it is a few meshes, each with several parts.
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { Studio } from "../stage/studio.js";
import { cushion, pad, rod, turned } from "./shapes.js";

const TABLE = { x: 0.74, z: 0.02, radius: 0.23, height: 0.47 };
const SEAT_TILT = 0.1;
const BACK_TILT = 0.33;

/** The surfaces that it starts with, as a saved file has them. */
export const FURNITURE_RECIPES = {
  materials: {
    Frame: { surface: "wood", species: "walnut" },
    Cushions: { surface: "cloth", fabric: "linen", warpColor: "#3d5467", weftColor: "#6d8290" },
    Table: { surface: "wood", species: "whiteOak" },
    Shade: { surface: "paper", stock: "washi" },
  },
};

function placed(mesh: Mesh, position: readonly number[], tilt = 0): Mesh {
  mesh.position = Vector3.FromArray(position);
  mesh.rotation.x = tilt;
  return mesh;
}

function frame(scene: Scene): Mesh[] {
  const sides = [-1, 1].flatMap((side) => {
    const x = 0.315 * side;
    return [
      rod([1.07 * x, 0, -0.33], [x, 0.535, -0.27], [0.012, 0.022, 0.016], scene),
      rod([1.07 * x, 0, 0.4], [x, 0.505, 0.22], [0.012, 0.022, 0.016], scene),
      placed(pad([0.062, 0.024, 0.66], 0.011, 0, scene), [x, 0.527, -0.03], 0.06),
      placed(pad([0.022, 0.056, 0.6], 0.005, 0, scene), [1.03 * x, 0.262, 0.005], SEAT_TILT),
      rod([0.86 * x, 0.22, 0.29], [0.86 * x, 0.78, 0.48], [0.017, 0.018, 0.013], scene),
    ];
  });
  const spindles = [-2, -1, 0, 1, 2].map((at) =>
    rod([0.085 * at, 0.24, 0.297], [0.09 * at, 0.76, 0.474], [0.007, 0.009, 0.006], scene),
  );
  return [
    ...sides,
    ...spindles,
    placed(pad([0.65, 0.056, 0.022], 0.005, 0, scene), [0, 0.29, -0.295], SEAT_TILT),
    placed(pad([0.65, 0.056, 0.026], 0.005, 0, scene), [0, 0.232, 0.297], SEAT_TILT),
    placed(pad([0.6, 0.06, 0.026], 0.011, 0, scene), [0, 0.775, 0.479], BACK_TILT),
  ];
}

function cushions(scene: Scene): Mesh[] {
  return [
    placed(cushion([0.58, 0.105, 0.58], scene), [0, 0.347, -0.045], SEAT_TILT),
    placed(cushion([0.56, 0.09, 0.48], scene), [0, 0.61, 0.335], BACK_TILT - Math.PI / 2),
  ];
}

function table(scene: Scene): Mesh[] {
  const { x, z, radius, height } = TABLE;
  // Each pair is the distance in from the rim, and down from the top.
  const edge = [
    [radius, 0.026],
    [0.04, 0.026],
    [0.03, 0.025],
    [0.003, 0.012],
    [0, 0.007],
    [0.001, 0.002],
    [0.005, 0],
    [0.01, 0],
    [radius, 0],
  ];
  const top = turned(
    edge.map(([inward, down]) => [radius - inward, height - down]),
    56,
    scene,
  );
  const legs = [0.4, 2.5, 4.6].map((angle) => {
    const at = (reach: number, y: number): number[] => [x + reach * Math.sin(angle), y, z + reach * Math.cos(angle)];
    return rod(at(0.21, 0), at(0.12, height - 0.02), [0.01, 0.016, 0.018], scene);
  });
  const foot = turned(
    [
      [0, 0],
      [0.05, 0],
      [0.055, 0.004],
      [0.055, 0.012],
      [0.045, 0.02],
      [0.016, 0.035],
      [0.01, 0.07],
      [0.009, 0.2],
      [0, 0.2],
    ],
    32,
    scene,
  );
  return [placed(top, [x, 0, z]), ...legs, placed(foot, [x + 0.03, height, z + 0.03])];
}

function shade(scene: Scene): Mesh[] {
  const cone = turned(
    [
      [0.135, 0],
      [0.085, 0.2],
    ],
    64,
    scene,
  );
  return [placed(cone, [TABLE.x + 0.03, TABLE.height + 0.15, TABLE.z + 0.03])];
}

export function addFurniture(studio: Studio): Mesh[] {
  return Object.entries({ Frame: frame, Cushions: cushions, Table: table, Shade: shade }).map(([name, build]) => {
    const mesh = Mesh.MergeMeshes(build(studio.scene)) as Mesh;
    mesh.name = mesh.id = name;
    mesh.material = Object.assign(studio.paint(name, "#9a948c"), {
      backFaceCulling: build !== shade,
      twoSidedLighting: build === shade,
    });
    return mesh;
  });
}
