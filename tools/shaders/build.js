import { generateWorkers } from "../workers.js";
import { generateShaders } from "./generate.js";

generateShaders();
await generateWorkers();
