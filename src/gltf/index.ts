export { registerSurfaceLoader, type SurfaceLoaderOptions } from "./loader.js";
