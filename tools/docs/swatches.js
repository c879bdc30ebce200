// The picture of docs/swatches.md.
import { writeFileSync } from "node:fs";
import { bundleLab, openLab } from "../../tests/support/lab.js";
import { bytesFrom } from "../../tests/support/pngs.js";

/** Runs in the page. Each row is one surface's recipes. */
async function thumbnails(stage, rows) {
  const [size, gap] = [144, 6];
  const canvas = Object.assign(document.createElement("canvas"), {
    width: rows[0].length * (size + gap) - gap,
    height: rows.length * (size + gap) - gap,
  });
  const pen = Object.assign(canvas.getContext("2d"), { fillStyle: "#fff" });
  pen.fillRect(0, 0, canvas.width, canvas.height);
  for (const [row, recipes] of rows.entries())
    for (const [column, recipe] of recipes.entries())
      pen.drawImage(
        await createImageBitmap(await S.renderSwatch(recipe, { size }, stage.scene)),
        column * (size + gap),
        row * (size + gap),
      );
  return canvas.toDataURL("image/jpeg", 0.9);
}

const presets = (surface, key, names) => names.map((name) => ({ surface, [key]: name }));

export async function writeThumbnails() {
  const lab = await openLab(await bundleLab());
  try {
    const rows = [
      presets("wood", "species", ["whiteOak", "walnut", "cherry", "ash", "teak", "rosewood"]),
      presets("cloth", "fabric", ["linen", "denim", "herringbone", "velvet", "corduroy", "boucle"]),
      presets("paper", "stock", ["washi", "cottonRag", "kraft", "laid", "watercolor", "cardstock"]),
    ];
    writeFileSync("docs/images/swatch-thumbnails.jpg", bytesFrom(await lab.run("webgl2", thumbnails, rows)));
  } finally {
    await lab.close();
  }
}
