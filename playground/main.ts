import { App } from "./app.js";
import "./style.css";

const app = new App();
app.start();

document.addEventListener("submit", (event) => event.preventDefault());
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  event.preventDefault();
  app.open([...(event.dataTransfer?.files ?? [])]);
});
