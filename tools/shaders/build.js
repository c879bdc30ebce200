import { generateShaders } from "./generate.js";

generateShaders();
