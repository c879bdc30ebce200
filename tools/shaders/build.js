import { embedLibraries } from "../embed.js";
import { generateShaders } from "./generate.js";

generateShaders();
await embedLibraries();
