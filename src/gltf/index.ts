export { registerSurfaceLoader, type SurfaceLoaderOptions } from "./loader.js";
export type { Factors, MapName } from "./bake/look.js";
export { exportGlb, exportMaps, type MaterialMaps } from "./export/exportGlb.js";
export type { BakeOptions, ExportOptions } from "./export/options.js";
