import type { ArcRotateCamera } from "@babylonjs/core/Cameras/arcRotateCamera.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { createCurtain } from "babylonjs-natural-materials";
import { optionsFromDraft } from "../files/draft.js";
import { DRAFT } from "../files/kinds.js";
import type { SceneModule } from "./exhibit.js";
import { loomControls } from "./loom/controls.js";
import { EXAMPLES } from "./loom/examples.js";
import { Subject } from "./subject.js";
import { viewOn } from "./viewOnCurtain.js";

const LENGTH = { width: 0.62, height: 0.6, foldWidth: 0.2, fullness: 0.85, wind: 0.35, autoUpdate: false };
const WALL_Z = 0.14;
const LAMP = new Vector3(-0.62, 0.42, -0.66);

export const loom: SceneModule = {
  id: "loom",
  title: "Loom",
  group: "Cloth",
  introduction: "Drop a weaver's draft here, or choose an example. Change it, and the cloth follows thread for thread.",
  opens: [DRAFT],

  build(studio, page) {
    const length = createCurtain("cloth", { ...LENGTH, ...Object.values(EXAMPLES)[0] }, studio.scene);
    const cloth = new Subject("cloth", "Cloth", [length]);
    studio.shineFrom(LAMP);
    studio.light(length.mesh);
    const wall = studio.addWall("#57514a", WALL_Z);
    // The lamp, the window and the wall go round with the visitor, so the back is lit as the face is.
    let side = 1;
    studio.scene.onBeforeAnimationsObservable.add(() => {
      const wanted = Math.sin((studio.scene.activeCamera as ArcRotateCamera).alpha) > 0 ? -1 : 1;
      if (wanted === side) return;
      side = wanted;
      studio.shineFrom(LAMP.multiplyByFloats(side, 1, side));
      studio.turnEnvironment((wall.rotation.y = side > 0 ? 0 : Math.PI));
      wall.position.z = side * WALL_Z;
      // It runs along the normals, which are the face's.
      studio.shadows.normalBias *= -1;
    });

    return {
      views: {
        draped: { target: [0, 0.01, 0], distance: 1.3, heading: -10, elevation: 4 },
        close: viewOn(length, 0.3, 0.3, { distance: 0.26, heading: -8, elevation: 3 }),
        macro: viewOn(length, 0.3, 0.3, { distance: 0.06, heading: -8, elevation: 3 }),
        back: viewOn(length, 0.3, 0.3, { distance: 0.5, heading: 172, elevation: 3 }),
      },
      subjects: [cloth],
      leadsPanel: true,
      objects: [length],
      facets: [loomControls(cloth, page)],
      take: async ({ file }, state) => cloth.changesFor(await optionsFromDraft(file), state),
      update: (time) => length.update(time),
    };
  },
};
