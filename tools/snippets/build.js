import { generateCarriedCode } from "./generate.js";

generateCarriedCode();
