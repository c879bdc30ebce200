import { bench } from "./bench.js";
import { curtain } from "./curtain.js";
import type { SceneModule } from "./exhibit.js";
import { joinery } from "./joinery.js";
import { loom } from "./loom.js";
import { model } from "./model.js";
import { sampleWall } from "./sampleWall.js";
import { sheet } from "./sheet.js";
import { room } from "./room.js";
import { stationery } from "./stationery.js";
import { swatchBook } from "./swatchBook.js";

/** Every scene. The menu, the reference images and the pictures in the docs all come from this list. */
export const SCENES: readonly SceneModule[] = [
  room,
  bench,
  sampleWall,
  joinery,
  curtain,
  swatchBook,
  loom,
  sheet,
  stationery,
  model,
];
