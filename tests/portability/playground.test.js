// The viewer, and the work that the browser keeps, on the site as it is published. They share one page.
import { buildSite, usePlayground } from "../support/playground.js";
import { testExporting } from "./playground/exporting.js";
import { testKeeping } from "./playground/keeping.js";
import { testMatching } from "./playground/matching.js";
import { testProducts } from "./playground/products.js";
import { testViewer } from "./playground/viewer.js";

const playground = usePlayground(buildSite);

describe("the viewer", () => {
  testViewer(playground);
  testProducts(playground);
  testMatching(playground);
  testExporting(playground);
});
describe("a visitor's work", () => testKeeping(playground));
