import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { BakeOptions } from "babylonjs-natural-materials/gltf";
import { save } from "../files/save.js";
import type { Page } from "../state/state.js";
import { say } from "../status.js";
import { element } from "./dom.js";
import type * as Files from "./exportFiles.js";
import { button } from "./fields.js";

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
  let running: AbortController | null = null;
  const bar = element("progress", { max: 1, ariaLabel: "Export" });
  const cancel = button("Cancel", () => running?.abort());
  const working = element("div", { className: "working", hidden: true }, bar, cancel);

  async function run(fileName: string, make: Make, pressed: HTMLElement): Promise<void> {
    if (running) return;
    const { signal } = (running = new AbortController());
    show(true);
    say(`Exporting ${fileName}…`);
    try {
      const onProgress = (done: number): void => void (bar.value = done);
      const [files] = await Promise.all([import("./exportFiles.js"), page.change({ compare: undefined })]);
      save(await make(files, { signal, onProgress, shouldExportNode: shouldExport }), fileName);
    } catch (error) {
      if (signal.aborted) say("The export was canceled.");
      else if (scene.isDisposed) page.tell(`${fileName} was not saved, since its model was closed. Export it again.`);
      else throw error;
    } finally {
      running = null;
      if (document.activeElement === cancel) pressed.focus();
      show(false);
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

  function show(isRunning: boolean): void {
    bar.value = 0;
    working.hidden = !isRunning;
    for (const each of buttons) each.ariaDisabled = String(isRunning);
  }

  return element("div", { className: "export" }, element("div", { className: "actions" }, ...buttons), working);
}
