import type { SceneModule } from "./exhibit.js";
import { model } from "./model.js";
import { showroom } from "./showroom.js";

/** Every scene. The menu, the reference images and the pictures in the docs all come from this list. */
export const SCENES: readonly SceneModule[] = [showroom, model];
