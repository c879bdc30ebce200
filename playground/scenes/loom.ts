import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { createCurtain } from "babylonjs-natural-materials";
import type { SceneModule } from "./exhibit.js";
import { loomControls } from "./loom/controls.js";
import { keepDraftIn } from "./loom/draftAddress.js";
import { DRAFT_FILES, weaveFile } from "./loom/draftFiles.js";
import { EXAMPLES } from "./loom/examples.js";
import { viewOn } from "./viewOnCurtain.js";

const LENGTH = { width: 0.62, height: 0.6, foldWidth: 0.2, fullness: 0.85, wind: 0.35, autoUpdate: false };

export const loom: SceneModule = {
  id: "loom",
  title: "Loom",
  introduction: "Drop a weaver's draft here, or choose an example. Change it, and the cloth follows thread for thread.",
  opens: DRAFT_FILES,

  async build(studio, files) {
    const length = createCurtain("cloth", { ...LENGTH, ...Object.values(EXAMPLES)[0] }, studio.scene);
    const cloth = length.plugin;
    await weaveFile(cloth, files);
    studio.shineFrom(new Vector3(-0.62, 0.42, -0.66));
    studio.light(length.mesh);
    studio.addWall("#57514a", 0.14);

    return {
      views: {
        draped: { target: [0, 0.01, 0], distance: 1.3, heading: -10, elevation: 4 },
        close: viewOn(length, 0.3, 0.3, { distance: 0.26, heading: -8, elevation: 3 }),
        macro: viewOn(length, 0.3, 0.3, { distance: 0.06, heading: -8, elevation: 3 }),
        back: viewOn(length, 0.3, 0.3, { distance: 0.5, heading: 172, elevation: 3 }),
      },
      subjects: [{ name: "cloth", label: "Cloth", materials: [cloth.material] }],
      objects: [length],
      controls({ address }) {
        keepDraftIn(address, "cloth", cloth);
        return loomControls(cloth);
      },
      take: (dropped) => weaveFile(cloth, dropped),
      update: (time) => length.update(time),
    };
  },
};
