export { registerSurfaceLoader, type SurfaceLoaderOptions } from "./load/loader.js";
export type { Factors, MapName } from "./bake/materialMaps.js";
export { exportGlb, exportMaps, type MaterialMaps } from "./export/exportGlb.js";
export type { BakeOptions, ExportOptions, UsdzOptions } from "./export/options.js";
export { exportUsdz } from "./usdz/exportUsdz.js";
