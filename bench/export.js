// Prints the figures of docs/export.md: `node bench/export.js [engine] [product…]`, after `npm run build`.
// The files are left in .cache/exports, where bench/exportThree.js finds them.
import { mkdirSync, writeFileSync } from "node:fs";
import { ENGINES } from "../tests/support/browser.js";
import { installHelpers, measureProduct, PRODUCTS, validate } from "../tests/support/exporting.js";
import { bytesFrom } from "../tests/support/pngs.js";
import { bundleLab, hasShared, openLab } from "../tests/support/lab.js";

const chosen = (all) => {
  const named = all.filter((name) => process.argv.includes(name));
  return named.length > 0 ? named : all;
};

mkdirSync(".cache/exports", { recursive: true });
const lab = await openLab(await bundleLab());
try {
  await lab.run(ENGINES[0], installHelpers);
  console.log(
    "| Product | Engine | Blurred | Unblurred | With the loader | MB | Seconds | Longest pause | Validator |",
  );
  for (const name of chosen(Object.keys(PRODUCTS).filter((each) => hasShared || PRODUCTS[each].create))) {
    for (const engine of chosen(ENGINES)) {
      const { blurred, unblurred, reloaded, seconds, pause, file } = await lab.run(
        engine,
        measureProduct,
        name,
        PRODUCTS[name],
      );
      const glb = bytesFrom(file);
      writeFileSync(`.cache/exports/${name}.glb`, glb);
      const figures = [blurred, unblurred, reloaded, glb.length / 1e6, seconds, pause].map((figure) =>
        figure.toFixed(1),
      );
      const problems = await validate(glb, 1);
      console.log(`| ${[name, engine, ...figures, problems.join(", ") || "clean"].join(" | ")} |`);
    }
  }
} finally {
  await lab.close();
}
