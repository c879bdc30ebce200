export { applySurface, applySurfaces, removeSurface, type SurfacesByName } from "./apply/applySurface.js";
export type { Applied, Undoable } from "./apply/change.js";
export { inspectSurfaces } from "./apply/inspector.js";
export { offsetAt } from "./apply/offsets.js";
export { listParts, partAt, pointAt, type Part } from "./apply/parts.js";
export { getSurface, registerSurfaces } from "./apply/surfaces.js";
export type { AnySurfacePlugin, SurfaceName, SurfaceRecipe } from "./apply/surfaces.js";
export type { SurfaceTarget } from "./apply/targets.js";
export { ClothPlugin, type ClothOptions, type ClothRecipe } from "./cloth/clothPlugin.js";
export { CLOTH_PARAMETERS } from "./cloth/parameters.js";
export type { ColorOrder } from "./cloth/colorOrder.js";
export { DRAFT_LIMITS, type Draft, type DraftYarns } from "./drafts/draft.js";
export { formatWif } from "./drafts/formatWif.js";
export type { Grid } from "./drafts/grid.js";
export type { PackedDraft } from "./drafts/packedDraft.js";
export { CLOTH_PATTERNS, type ClothPattern } from "./cloth/patterns.js";
export { isWarpUp, toDraft, type Weave } from "./drafts/weave.js";
export type { WeaveName } from "./drafts/namedWeaves.js";
export { parseWif } from "./drafts/wif.js";
export { PaperPlugin, type PaperOptions, type PaperRecipe } from "./paper/paperPlugin.js";
export { PAPER_PARAMETERS } from "./paper/parameters.js";
export type { ColorInput } from "./recipe/color.js";
export type {
  ChoiceParameter,
  ColorParameter,
  DataParameter,
  NumberParameter,
  Parameter,
  ParameterTable,
} from "./recipe/parameters.js";
export type { Quality } from "./recipe/quality.js";
export { RECIPE_VERSION } from "./recipe/recipe.js";
export { SurfacePlugin } from "./plugin/surfacePlugin.js";
export { WOOD_PARAMETERS } from "./wood/parameters.js";
export { WoodPlugin, type WoodOptions, type WoodRecipe } from "./wood/woodPlugin.js";
export { BOARD_PARAMETERS, createBoard, type Board, type BoardOptions } from "./wood/board.js";
export { createCurtain, CURTAIN_PARAMETERS, type Curtain, type CurtainOptions } from "./cloth/curtain/curtain.js";
export { createSheet, SHEET_PARAMETERS, type Sheet, type SheetOptions } from "./paper/sheet/sheet.js";
