// Draws a mix of Babylon's features with a stock material, and then with a surface on it.
import * as B from "@babylonjs/core";
import * as N from "babylonjs-natural-materials";
import { countTextures, countVaryings } from "../../../dist/plugin/demand.js";
import { FEATURES } from "./features.js";

export const NAMES = Object.keys(FEATURES);

/** All are red, as the stock material is green. */
const RECIPES = {
  wood: () => ({ surface: "wood", species: "cherry" }),
  cloth: () => ({ surface: "cloth", color: "#a03020" }),
  paper: () => ({ surface: "paper", color: "#a03020" }),
  voile: () => ({ surface: "cloth", fabric: "voile", color: "#c02010", sheer: 0.1 }),
  "printed cloth": (picture) => ({ surface: "cloth", color: "#a03020", print: picture }),
  "printed, striped bouclé": (picture) => ({
    ...{ surface: "cloth", fabric: "boucle", weave: "twill", weftColor: "#a03020", print: picture },
    warpOrder: [
      ["#a03020", 3],
      ["#c04020", 2],
    ],
  }),
  "printed paper": (picture) => ({ surface: "paper", color: "#a03020", artwork: picture }),
};
export const SURFACES = Object.keys(RECIPES);

/** In milliseconds, many times what the longest compile takes. */
const PATIENCE = 30_000;

/** The middle of a frame, and all that Babylon or the GPU complained of on the way to it. */
async function attempt(stage) {
  const { _device: device } = stage.engine;
  const { Warn, Error: error } = B.Logger;
  const complaints = [];
  B.Logger.Warn = B.Logger.Error = (message) => complaints.push(String(message).slice(0, 300));
  device?.pushErrorScope("validation");
  const deadline = performance.now() + PATIENCE;
  const hasFailed = () => {
    if (performance.now() > deadline) complaints.push("The scene never became ready.");
    return complaints.some((message) => /Unable to compile|never became/.test(message));
  };
  // Passes such as the pre-pass change the program only once they have run.
  for (let frames = 0; frames < 2; frames++) {
    while (!stage.scene.isReady() && !hasFailed()) await new Promise((resolve) => setTimeout(resolve, 20));
    stage.draw();
  }
  const [red, green, blue] = (await stage.frame()).crop(0.45, 0.45, 0.55, 0.55).meanColor;
  const invalid = await device?.popErrorScope();
  Object.assign(B.Logger, { Warn, Error: error });
  return { red, green, blue, complaints: [...complaints, ...(invalid ? [invalid.message.slice(0, 300)] : [])] };
}

/** What the program that drew a mesh really has, beside what the library counted. Only WGSL declares them plainly. */
function countsOf(mesh) {
  const { effect, defines } = mesh.subMeshes[0]._getDrawWrapper(mesh.getScene().activeCamera.renderPassId);
  const code = effect.fragmentSourceCode;
  const textures = [...code.matchAll(/@binding\(\d+\) var\s+(\w+)\s*:\s*texture_/g)].map(([, name]) => name);
  const varyings = code.match(/struct FragmentInputs \{[^}]*/)[0].split("@location").length - 1;
  return {
    real: [varyings, textures.filter((name) => !/^(nm|tintMap)/.test(name)).length],
    counted: [countVaryings(defines, true), countTextures(defines, true)],
  };
}

/** The stock material is not drawn where it is `known` to work. */
export async function draw(stage, { surface, features, known = false }) {
  const { scene, engine } = stage;
  stage.resize(48, 32);
  stage.orbit(0.3, 50);
  const mesh = stage.board();
  const { material } = mesh;
  Object.assign(material, { albedoColor: new B.Color3(0.05, 0.5, 0.05), metallic: 0, roughness: 0.8 });
  material.maxSimultaneousLights = 6;
  for (const name of NAMES) if (features.includes(name)) await FEATURES[name]({ stage, scene, engine, mesh, material });

  const stock = known ? null : await attempt(stage);
  if (stock && (stock.complaints.length > 0 || stock.green < 1.3 * Math.max(stock.red, stock.blue, 20)))
    return { stock };
  const picture = stage.drawing((pen) => pen.fillRect(0, 0, 1, 1), 8);
  N.applySurface(material, { ...RECIPES[surface](picture), normalMap: "keep" });
  const dressed = await attempt(stage);
  const losses = dressed.complaints.flatMap((message) => message.match(/it is drawn without (.*)\./)?.[1] ?? []);
  dressed.complaints = dressed.complaints.filter((message) => !message.includes("it is drawn without"));
  const isDrawn = engine.isWebGPU && dressed.red > dressed.green;
  return { stock, dressed, losses, ...(isDrawn && countsOf(mesh)) };
}
