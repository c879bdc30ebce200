import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { CubeTexture } from "@babylonjs/core/Materials/Textures/cubeTexture.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { button } from "../controls/fields.js";
import type { Facet, Page } from "../state/state.js";
import { fileAt } from "../state/storage.js";

/** The most light that falls on any of the six sides of a box. */
function strongestLightOf({ sphericalPolynomial: light }: BaseTexture): number {
  return light
    ? Math.max(light.xx.y + Math.abs(light.x.y), light.yy.y + Math.abs(light.y.y), light.zz.y + Math.abs(light.z.y))
    : 0;
}

/** The visitor's own light, and the way back to the studio's. */
export function lightControl(scene: Scene, page: Page): Facet {
  const studio = scene.environmentTexture as CubeTexture;
  const back = button("Back to the studio's light", () =>
    page.change({ light: undefined }, { says: "The studio's light." }),
  );
  let shown: string | undefined;
  return {
    element: back,
    owns: (key) => key === "light",
    async show({ light }) {
      if (light !== shown) {
        let texture: BaseTexture = studio;
        if (light !== undefined) {
          texture = await (await import("./environmentFile.js")).loadEnvironment(await fileAt(light), scene);
          // Its file may be in any units, and more than the studio has would burn paper white.
          const level = Math.min(strongestLightOf(studio) / strongestLightOf(texture), 1);
          Object.assign(texture, { level, rotationY: studio.rotationY });
        }
        const before = scene.environmentTexture;
        [scene.environmentTexture, shown] = [texture, light];
        if (before !== studio) before?.dispose();
      }
      back.hidden = light === undefined;
    },
  };
}
