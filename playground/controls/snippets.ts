import type { Scene } from "@babylonjs/core/scene.js";
import type { Finished } from "../snippets/meshes.js";
import { say } from "../status.js";
import { element } from "./dom.js";
import { button } from "./fields.js";

/** Buttons that copy the scene as code. */
export function snippetControls(scene: Scene, objects: readonly Finished[]): HTMLElement {
  const copy = async (carriesLibrary: boolean): Promise<void> => {
    const text = import("../snippets/snippet.js").then(({ writeSnippet }) =>
      writeSnippet(scene, objects, carriesLibrary),
    );
    // Safari takes a write only during the click, so it is handed a promise of the text.
    const blob = text.then((code) => new Blob([code], { type: "text/plain" }));
    await Promise.all([text, navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })])]);
    say(
      carriesLibrary
        ? "Copied. Paste it over the code of a Babylon Playground."
        : "Copied, for a project that has the package.",
    );
  };
  return element(
    "div",
    { className: "actions" },
    button("Copy a Playground snippet", () => copy(true)),
    button("Copy the short form", () => copy(false)),
  );
}
