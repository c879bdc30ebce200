import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { BakeOptions } from "babylonjs-natural-materials/gltf";
import { save } from "../files/save.js";
import type { Page } from "../state/state.js";
import { say } from "../status.js";
import { element } from "./dom.js";
import type * as Files from "./exportFiles.js";
import { button } from "./fields.js";
import { Working } from "./working.js";

export interface ExportControlOptions {
  /** False for what belongs to the viewer and not to the product. */
  shouldExport(node: Node): boolean;
  /** The files' name, without an extension. */
  readonly name: string;
  readonly page: Page;
}

type Make = (files: typeof Files, options: BakeOptions) => Promise<Blob>;

/** Buttons that export the product, with a progress bar and a way to cancel. The exporter loads on first use. */
export function exportControls(scene: Scene, { shouldExport, name, page }: ExportControlOptions): HTMLElement {
  async function run(fileName: string, make: Make, pressed: HTMLElement): Promise<void> {
    if (working.isRunning) return;
    const { signal, onProgress } = working.begin();
    say(`Exporting ${fileName}…`);
    try {
      const [files] = await Promise.all([import("./exportFiles.js"), page.change({ compare: undefined })]);
      save(await make(files, { signal, onProgress, shouldExportNode: shouldExport }), fileName);
    } catch (error) {
      if (signal.aborted) say("The export was canceled.");
      else if (scene.isDisposed) page.tell(`${fileName} was not saved, since its model was closed. Export it again.`);
      else throw error;
    } finally {
      working.end(pressed);
      page.wake();
    }
  }

  function saver(label: string, fileName: string, make: Make): HTMLButtonElement {
    const made: HTMLButtonElement = button(label, () => run(fileName, make, made));
    return made;
  }

  const buttons = [
    saver("Export a GLB", `${name}.glb`, (files, options) => files.glbFile(scene, options)),
    saver("Export a USDZ", `${name}.usdz`, (files, options) => files.usdzFile(scene, options)),
    saver("Export with recipes only", `${name}-recipes.glb`, (files, options) =>
      files.glbFile(scene, { ...options, recipesOnly: true }),
    ),
    saver("Export PNG maps", `${name}-maps.zip`, (files, options) => files.mapsFile(scene, options)),
  ];
  const working = new Working("Export", "Cancel", buttons);

  return element("div", { className: "export" }, element("div", { className: "actions" }, ...buttons), working.element);
}
