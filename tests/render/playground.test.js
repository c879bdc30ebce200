// One file, so that all of these share one page, and the programs that it has compiled.
import { bundlePlayground } from "../support/bundlePlayground.js";
import { usePlayground } from "../support/playground.js";
import { testControls } from "./playground/controls.js";
import { testLoom } from "./playground/loom.js";
import { testPages } from "./playground/pages.js";

const playground = usePlayground(bundlePlayground);

describe("the pages", () => testPages(playground));
describe("the controls", () => testControls(playground));
describe("the loom", () => testLoom(playground));
