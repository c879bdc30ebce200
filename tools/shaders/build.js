import { generateUnwrapper } from "../unwrapper.js";
import { generateShaders } from "./generate.js";

generateShaders();
await generateUnwrapper();
