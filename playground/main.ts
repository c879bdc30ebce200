import { Effect } from "@babylonjs/core/Materials/effect.js";
import { App } from "./app.js";
import "./style.css";

// The scenes have most of their programs in common, so one that is left does not take them with it.
Effect.PersistentMode = true;

const app = new App();
app.start();

document.addEventListener("submit", (event) => event.preventDefault());
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  event.preventDefault();
  const isOnScene = event.target instanceof HTMLCanvasElement && !!event.target.closest("#viewport");
  app.open([...(event.dataTransfer?.files ?? [])], isOnScene ? [event.offsetX, event.offsetY] : undefined);
});
