import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CLOTH_PARAMETERS, createCurtain } from "babylonjs-natural-materials";
import type { SceneModule, View } from "./exhibit.js";
import { createLabel } from "./label.js";

const COLUMNS = 8;
const SWATCH = { width: 0.27, height: 0.34, foldWidth: 0.11, wind: 0.5, autoUpdate: false };
const PITCH = { across: 0.29, down: 0.49 };

export const swatchBook: SceneModule = {
  id: "fabrics",
  title: "Swatch book",
  group: "Cloth",
  introduction:
    "Every fabric, as it comes with no option set. Turn the view to see the taffeta change color and the velvet catch the light.",

  build(studio) {
    const views: Record<string, View> = { book: { target: [0, -0.01, 0], distance: 3.5, heading: 0, elevation: 3 } };
    const swatches = CLOTH_PARAMETERS.fabric.choices.map((fabric, at) => {
      const swatch = createCurtain(fabric, { ...SWATCH, fabric }, studio.scene);
      const [x, y] = [
        PITCH.across * ((at % COLUMNS) - (COLUMNS - 1) / 2),
        PITCH.down * (0.5 - Math.floor(at / COLUMNS)),
      ];
      swatch.mesh.position = new Vector3(x, y, -0.035);
      createLabel(studio, fabric, 0.14).position = new Vector3(x, y - SWATCH.height / 2 - 0.06, -0.001);
      views[fabric] = { target: [x, y - 0.09, -0.04], distance: 0.36, heading: -10, elevation: 5 };
      return swatch;
    });
    studio.shineFrom(new Vector3(-0.6, 0.45, -0.7));
    studio.light(...swatches.map(({ mesh }) => mesh));
    studio.addWall("#57514a", 0);
    return {
      views,
      objects: swatches,
      subjects: [],
      update: (time) => swatches.forEach((swatch, at) => swatch.update(time + 0.3 * at)),
    };
  },
};
