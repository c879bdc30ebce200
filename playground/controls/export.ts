import { Tools } from "@babylonjs/core/Misc/tools.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { BakeOptions } from "babylonjs-natural-materials/gltf";
import { attempt, say } from "../status.js";
import { element } from "./dom.js";
import type * as Files from "./exportFiles.js";
import "./export.css";

export interface ExportControlOptions {
  /** False for what belongs to the viewer and not to the product. */
  shouldExport(node: Node): boolean;
  /** The files' name, without an extension. */
  readonly name: string;
  /** Called before an export starts, and asks for a frame when it has ended. */
  wake(): void;
}

type Make = (files: typeof Files, options: BakeOptions) => Promise<Blob>;

/** Buttons that export the product, with a progress bar and a way to cancel. The exporter loads on first use. */
export function exportControls(scene: Scene, { shouldExport, name, wake }: ExportControlOptions): HTMLElement {
  let running: AbortController | null = null;
  const bar = element("progress", { max: 1, ariaLabel: "Export" });
  const cancel = element("button", { type: "button", onclick: () => running?.abort() }, "Cancel");
  const working = element("div", { className: "working", hidden: true }, bar, cancel);

  async function save(fileName: string, make: Make, pressed: HTMLElement): Promise<void> {
    if (running) return;
    const { signal } = (running = new AbortController());
    show(true);
    say(`Exporting ${fileName}…`);
    wake();
    try {
      const onProgress = (done: number): void => void (bar.value = done);
      const file = await make(await import("./exportFiles.js"), { signal, onProgress, shouldExportNode: shouldExport });
      Tools.Download(file, fileName);
      say(`Saved ${fileName}, ${(file.size / 1e6).toFixed(1)} MB.`);
    } catch (error) {
      if (signal.aborted) say("The export was canceled.");
      else if (!scene.isDisposed) throw error;
    } finally {
      running = null;
      if (document.activeElement === cancel) pressed.focus();
      show(false);
      wake();
    }
  }

  function button(label: string, fileName: string, make: Make): HTMLButtonElement {
    const made = element("button", { type: "button" }, label);
    made.onclick = () => attempt(() => save(fileName, make, made));
    return made;
  }

  const buttons = [
    button("Export a GLB", `${name}.glb`, (files, options) => files.glbFile(scene, options)),
    button("GLB, recipes only", `${name}-recipes.glb`, (files, options) =>
      files.glbFile(scene, { ...options, recipesOnly: true }),
    ),
    button("PNG maps", `${name}-maps.zip`, (files, options) => files.mapsFile(scene, options)),
  ];

  function show(isRunning: boolean): void {
    bar.value = 0;
    working.hidden = !isRunning;
    for (const each of buttons) each.ariaDisabled = String(isRunning);
  }

  return element("div", { className: "export" }, element("div", { className: "actions" }, ...buttons), working);
}
