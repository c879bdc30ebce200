// Draws the files that bench/export.js left, in three.js, whole and close up, as .cache/exports/three.jpg.
import { readdirSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { launchBrowser, openWatchedPage, serve } from "../tests/support/browser.js";
import { PRODUCTS } from "../tests/support/exporting.js";

const FOLDER = ".cache/exports";

// Runs in the page.
async function draw(products) {
  const { THREE, GLTFLoader, RoomEnvironment } = window;
  const [width, height, columns] = [320, 240, 6];
  const sheet = Object.assign(document.createElement("canvas"), {
    width: columns * width,
    height: Math.ceil((2 * products.length) / columns) * height,
  });
  const pen = Object.assign(sheet.getContext("2d"), { fillStyle: "#d9d3c8" });
  pen.fillRect(0, 0, sheet.width, sheet.height);
  const renderer = new THREE.WebGLRenderer({ antialias: true, alpha: true });
  renderer.setSize(width, height);
  renderer.toneMapping = THREE.NeutralToneMapping;
  const environment = new THREE.PMREMGenerator(renderer).fromScene(new RoomEnvironment()).texture;
  for (const [at, { name, heading, elevation = 18 }] of products.entries()) {
    const { scene: model } = await new GLTFLoader().loadAsync(`${name}.glb`);
    const scene = Object.assign(new THREE.Scene().add(model), { environment, environmentIntensity: 0.6 });
    const { center, radius } = new THREE.Box3().setFromObject(model).getBoundingSphere(new THREE.Sphere());
    const camera = new THREE.PerspectiveCamera(30, width / height, radius / 20, 10 * radius);
    const angles = [90 - elevation, heading - 90].map(THREE.MathUtils.degToRad);
    const key = new THREE.DirectionalLight("white", 1.2);
    key.position.setFromSphericalCoords(1, 0.9, angles[1] + 0.6);
    scene.add(key);
    [3.6, 0.6].forEach((distance, view) => {
      camera.position.setFromSphericalCoords(distance * radius, ...angles).add(center);
      camera.lookAt(center);
      renderer.render(scene, camera);
      const cell = 2 * at + view;
      pen.drawImage(renderer.domElement, (cell % columns) * width, Math.floor(cell / columns) * height);
    });
  }
  return sheet.toDataURL("image/jpeg", 0.88).split(",")[1];
}

const contents = `
  import * as THREE from "three";
  import { RoomEnvironment } from "three/addons/environments/RoomEnvironment.js";
  import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
  Object.assign(window, { THREE, RoomEnvironment, GLTFLoader });`;
await build({ stdin: { contents, resolveDir: "." }, outfile: `${FOLDER}/three.js`, bundle: true, logLevel: "error" });
writeFileSync(`${FOLDER}/index.html`, '<!doctype html><script src="three.js"></script>');
const products = Object.entries(PRODUCTS)
  .filter(([name]) => readdirSync(FOLDER).includes(`${name}.glb`))
  .map(([name, { heading, elevation }]) => ({ name, heading, elevation }));

const [server, browser] = [await serve(FOLDER), await launchBrowser()];
try {
  const { page, problems } = await openWatchedPage(browser, server.url);
  await page.goto(`${server.url}/`);
  writeFileSync(`${FOLDER}/three.jpg`, await page.evaluate(draw, products), "base64");
  for (const problem of problems) console.log(problem);
} finally {
  await browser.close();
  server.close();
}
