import type { Scene } from "@babylonjs/core/scene.js";
import { save, sizeInWords } from "../files/save.js";
import type { Exhibit } from "../scenes/exhibit.js";
import type { Page } from "../state/state.js";
import { say } from "../status.js";
import { element } from "./dom.js";
import { button } from "./fields.js";

const LARGE_BYTES = 1e6;

/** A page that is not on HTTPS, such as one that a phone opens over the home network, has no `navigator.clipboard`. */
async function copy(text: Promise<string>): Promise<boolean> {
  // Safari takes a write only during the click, so it is handed a promise of the text.
  const blob = text.then((code) => new Blob([code], { type: "text/plain" }));
  const write = async (): Promise<void> => navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  const [{ status }] = await Promise.allSettled([write(), blob]);
  const code = await text;
  if (status === "fulfilled") return true;
  const fill = (event: ClipboardEvent): void => {
    event.clipboardData?.setData("text/plain", code);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  const isCopied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  return isCopied;
}

/** Buttons that copy the scene as code. */
export function snippetControls(scene: Scene, exhibit: Exhibit, page: Page): HTMLElement {
  async function copySnippet(carriesLibrary: boolean): Promise<void> {
    const text = Promise.all([import("../snippets/snippet.js"), page.change({ compare: undefined })]).then(
      ([{ writeSnippet }]) => writeSnippet(scene, exhibit.objects ?? [], exhibit.loadedModel?.(), carriesLibrary),
    );
    const [isCopied, { length }] = [await copy(text), await text];
    if (!isCopied) return save(new Blob([await text], { type: "text/javascript" }), "snippet.js");
    const use = carriesLibrary
      ? ". Paste it over the code of a Babylon Playground"
      : ", for a project that has the package";
    const remedy = exhibit.loadedModel && !exhibit.loadedModel() ? " Give the model's address to make it smaller." : "";
    const warning = carriesLibrary && length > LARGE_BYTES ? ` That may refuse to save so much.${remedy}` : "";
    say(`Copied ${sizeInWords(length)}${use}.${warning}`);
  }
  return element(
    "div",
    { className: "actions" },
    button("Copy a Playground snippet", () => copySnippet(true)),
    button("Copy the short form", () => copySnippet(false)),
  );
}
