import { DirectionalLight } from "@babylonjs/core/Lights/directionalLight.js";
import { ShadowGenerator } from "@babylonjs/core/Lights/Shadows/shadowGenerator.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { applySurface, createCurtain, CURTAIN_PARAMETERS } from "babylonjs-natural-materials";
import { optionsFromDraft } from "../files/draft.js";
import { DRAFT } from "../files/kinds.js";
import type { Studio } from "../stage/studio.js";
import type { SceneModule } from "./exhibit.js";
import { Subject } from "./subject.js";
import { viewOn } from "./viewOnCurtain.js";

const WALL_Z = 0.16;
const FLOOR_Y = -1.12;
const WINDOW = { width: 1.2, height: 1.4, x: 0.42, y: 0.1 };
const DAYLIGHT = new Color3(1, 0.95, 0.85);

const LAYERS = {
  relief: { relief: 0 },
  unevenYarn: { unevenness: 0, heather: 0, slubs: 0 },
  sheen: { sheen: 0, luster: 0, fuzz: 0 },
  mottling: { mottling: 0, streaks: 0 },
  creases: { creases: 0 },
  transmission: { transmission: "off" },
  folds: { fullness: 0 },
  edges: { edges: false },
  stitches: { stitches: false },
};

/** A wall with a window in it. Returns what casts the window's shadow, and the bright pane. */
function addWindow(studio: Studio): { frame: Mesh[]; pane: Mesh } {
  const box = (width: number, height: number, depth: number, x: number, y: number, z: number): Mesh =>
    Object.assign(CreateBox("window", { width, height, depth }, studio.scene), {
      position: new Vector3(WINDOW.x + x, WINDOW.y + y, WALL_Z + z),
      receiveShadows: true,
    });
  const { width, height } = WINDOW;
  const plaster = studio.paint("plaster", "#cdd0c6");
  const wall = [-1, 1].flatMap((side) => [
    box(6, height + 0.02, 0.1, side * (3 + width / 2), 0, 0.05),
    box(12, 4, 0.1, 0, side * (2 + height / 2), 0.05),
  ]);
  for (const piece of wall) piece.material = plaster;
  const bars = [-1, 0, 1].flatMap((at) => [
    box(0.05, height + 0.05, 0.04, (at * width) / 2, 0, 0.015),
    box(width, 0.05, 0.036, 0, (at * height) / 2, 0.015),
  ]);
  applySurface(bars, { surface: "wood", species: "walnut", sapwood: 0 });
  const pane = box(width, height, 0.001, 0, 0, 0.09);
  pane.material = studio.paint("sky", "#000000");
  return { frame: [...wall, ...bars], pane };
}

export const curtain: SceneModule = {
  id: "curtain",
  title: "Curtain",
  group: "Cloth",
  introduction:
    "A curtain in the wind, before a window. Raise the backlight to see the day come through, and go close to see the yarn.",
  opens: [DRAFT],

  build(studio) {
    const { scene } = studio;
    const hanging = createCurtain("curtain", { autoUpdate: false }, scene);
    const cloth = new Subject("cloth", "Curtain", [hanging], { layers: LAYERS });

    const { frame, pane } = addWindow(studio);

    studio.key.diffuse = new Color3(1, 0.89, 0.76);
    studio.shineFrom(new Vector3(-0.85, 0.22, -0.48));
    studio.light(hanging.mesh);
    studio.addFloor("#a48c70", FLOOR_Y, [hanging.mesh]);
    scene.environmentIntensity = 1.5;
    const fill = new DirectionalLight("fill", new Vector3(-0.7, -0.2, 0.6), scene);
    Object.assign(fill, { diffuse: new Color3(0.7, 0.8, 1), intensity: 0.7 });

    const sun = new DirectionalLight("sun", new Vector3(-0.15, -0.22, -1).normalize(), scene);
    Object.assign(sun, {
      diffuse: DAYLIGHT,
      position: sun.direction.scale(-2),
      shadowFrustumSize: 5,
      shadowMinZ: 0.5,
      shadowMaxZ: 9,
    });
    // A small map, filtered widely, stands for the breadth of the sky.
    const sunShadows = Object.assign(new ShadowGenerator(256, sun), {
      usePercentageCloserFiltering: true,
      bias: 0.003,
    });
    for (const piece of frame) sunShadows.addShadowCaster(piece);

    return {
      views: {
        wide: { target: [0.1, 0, 0], distance: 4.7, heading: -12, elevation: 3 },
        macro: viewOn(hanging, 0.83, 1, { distance: 0.08, heading: -8, elevation: 3 }),
        hem: viewOn(hanging, 0.1, 0.02, { distance: 0.36, heading: -28, elevation: 8 }),
        seam: viewOn(hanging, 1.235, 0.9, { distance: 0.17, heading: 10, elevation: 3 }),
        tabs: viewOn(hanging, 0.5, 1.93, { distance: 0.8, heading: -25, elevation: 5 }),
      },
      objects: [hanging],
      subjects: [cloth],
      settings: {
        wind: { parameter: CURTAIN_PARAMETERS.wind, apply: (wind: number) => hanging.set({ wind }) },
        backlight: {
          parameter: { kind: "number", min: 0, max: 2, default: 0.6, help: "The daylight in the window." },
          apply(amount: number) {
            sun.intensity = 5 * amount;
            Object.assign(pane.material ?? {}, { emissiveColor: DAYLIGHT.scale(0.05 + 1.1 * amount) });
          },
        },
      },
      take: async ({ file }, state) => cloth.changesFor(await optionsFromDraft(file), state),
      update: (time) => hanging.update(time),
    };
  },
};
