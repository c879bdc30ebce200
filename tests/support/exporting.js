// What the tests and the figures of the export share: the products, and the comparison of a file with the live scene.
import { validateBytes } from "gltf-validator";

const wood = (species, finish = "oil") => ({ surface: "wood", species, finish });
const cloth = (fabric) => ({ surface: "cloth", fabric });

/** A model gets its recipes by the start of each material's name; "" is any. A finished object gets its options. */
export const PRODUCTS = {
  "sheen-chair": { recipes: { fabric: cloth("linen"), wood: wood("whiteOak") }, heading: 65 },
  "glam-velvet-sofa": {
    recipes: { GlamVelvetSofa_fabric: cloth("wool"), GlamVelvetSofa_legs: wood("walnut") },
    heading: 65,
  },
  "sofa-03": {
    recipes: { "": cloth("herringbone") },
    parts: { sofa_03: { ...wood("walnut"), parts: [3, 5, 6, 7, 8] } },
    heading: 65,
  },
  "wooden-table": { recipes: { "": wood("redOak", "wax") }, heading: 65, elevation: 30 },
  "coffee-table": { recipes: { "": { ...wood("teak", "varnish"), unitsPerMeter: 5 } }, heading: 65, elevation: 30 },
  drapes: { file: "curtain", recipes: { "": cloth("fineLinen") }, heading: -100 },
  "paper-bag": { recipes: { "": { surface: "paper", stock: "kraft" } }, heading: 55 },
  "pizza-box": { recipes: { "": { surface: "paper", stock: "cardstock" } }, heading: 65, elevation: 35 },
  board: { create: "createBoard", options: { species: "keyaki" }, heading: -65, elevation: 42 },
  curtain: { create: "createCurtain", options: { fabric: "linen", autoUpdate: false }, heading: -100, elevation: 5 },
  silk: { create: "createCurtain", options: { fabric: "silk", autoUpdate: false }, heading: -100, elevation: 5 },
  sheet: { create: "createSheet", options: { stock: "washi", curl: 0.4 }, heading: -100, elevation: 5 },
  corduroy: { file: "sheen-chair", recipes: { fabric: cloth("corduroy") }, heading: 65 },
  ribKnit: { file: "sheen-chair", recipes: { fabric: cloth("ribKnit") }, heading: 65 },
  // The fabrics that a bake suits least.
  boucle: { file: "sheen-chair", recipes: { fabric: cloth("boucle") }, heading: 65 },
  taffeta: { file: "sheen-chair", recipes: { fabric: cloth("taffeta") }, heading: 65 },
  velvet: { file: "glam-velvet-sofa", recipes: { GlamVelvetSofa_fabric: cloth("velvet") }, heading: 65 },
  voile: { create: "createCurtain", options: { fabric: "voile", autoUpdate: false }, heading: -100, elevation: 5 },
};

/** Runs in the page, and leaves its helpers there as `X`. */
export function installHelpers() {
  const BLUR = 4;

  /** A Gaussian blur, whose deviation is in pixels. */
  function blur(values, width, height) {
    const taps = Array.from({ length: 6 * BLUR + 1 }, (_, at) => Math.exp(-((at - 3 * BLUR) ** 2) / (2 * BLUR ** 2)));
    const along = (source, step, length) =>
      source.map((_, pixel) => {
        const place = Math.floor(pixel / step) % length;
        let sum = 0;
        for (let by = Math.max(-3 * BLUR, -place); by <= 3 * BLUR && place + by < length; by++) {
          sum += taps[by + 3 * BLUR] * source[pixel + by * step];
        }
        return sum;
      });
    return along(along(values, 1, width), width, height);
  }

  globalThis.X = {
    async build(stage, name, { file = name, recipes, parts = {}, hidden, create, options }) {
      if (create) {
        const made = N[create](name, options, stage.scene);
        made.update?.(7.3);
        // As Babylon's loader will set it. A surface brings back its own setting, but the curtain's rod has none.
        for (const material of stage.scene.materials) material.enableSpecularAntiAliasing = !N.getSurface(material);
        if (create === "createSheet") made.set({ artwork: X.artwork(stage) });
        return made.mesh;
      }
      const { meshes } = await B.ImportMeshAsync(`/models/${file}.glb`, stage.scene);
      meshes.find(({ material }) => hidden && material?.name === hidden)?.setEnabled(false);
      for (const [start, recipe] of Object.entries(recipes)) {
        N.applySurface(
          meshes.filter(({ material }) => material?.name.startsWith(start)),
          recipe,
        );
      }
      for (const [material, recipe] of Object.entries(parts)) {
        N.applySurface(
          meshes.find((mesh) => mesh.material?.name === material),
          recipe,
        );
      }
      return meshes[0];
    },

    artwork: (stage) =>
      stage.drawing((pen, size) => {
        Object.assign(pen, { fillStyle: "#20305a", font: `${size / 2}px serif` });
        pen.fillText("R", 0.3 * size, 0.55 * size);
        pen.fillStyle = "#b03020";
        pen.fillRect(0.15 * size, 0.7 * size, 0.3 * size, 0.1 * size);
      }, 512),

    /** Comes as close as it can with every corner of the product's box in the frame. */
    frame(stage, root, { heading, elevation = 18 }) {
      const { min, max } = root.getHierarchyBoundingVectors(true, (mesh) => mesh.isEnabled());
      const center = B.Vector3.Center(min, max);
      stage.orbit(1, elevation, heading, center.asArray());
      const view = stage.camera.getViewMatrix(true);
      const slope = Math.tan(stage.camera.fov / 2);
      const aspect = stage.engine.getAspectRatio(stage.camera);
      const reaches = new B.BoundingBox(min, max).vectors.map((corner) => {
        const { x, y, z } = B.Vector3.TransformNormal(corner.subtract(center), view);
        return Math.max(Math.abs(x) / aspect, Math.abs(y)) / slope - z;
      });
      stage.camera.radius = Math.max(...reaches);
      // The key comes from over the camera's shoulder.
      const from = B.Tools.ToRadians(heading + 40);
      stage.key.direction.set(-0.7 * Math.cos(from), -0.7, -0.7 * Math.sin(from));
    },

    /** Shows a file in place of what was there. Unless `live`, as a viewer without the plugin would. */
    async open(stage, glb, { live = false } = {}) {
      for (const node of stage.scene.rootNodes) if (node instanceof B.TransformNode) node.setEnabled(false);
      if (live) G.registerSurfaceLoader();
      const gltf = { extensionOptions: { naturalSurface: { enabled: live } } };
      const loaded = await B.ImportMeshAsync(glb, stage.scene, { pluginExtension: ".glb", pluginOptions: { gltf } });
      if (!live && loaded.meshes.some(({ material }) => N.getSurface(material))) throw new Error("It came back live.");
      return loaded;
    },

    /** In gray levels, over the pixels that the product covers in either picture. */
    compare(stage, live, baked) {
      const { width, height } = live;
      const backdrop = stage.scene.clearColor.asArray().slice(0, 3);
      const isCovered = ({ data }, pixel) =>
        backdrop.some((value, at) => Math.abs(data[4 * pixel + at] - 255 * value) > 1.5);
      const mask = live.luma.map((_, pixel) => Number(isCovered(live, pixel) || isCovered(baked, pixel)));
      const differences = mask.map((covered, pixel) => covered * (baked.luma[pixel] - live.luma[pixel]));
      const [sums, weights] = [differences, mask].map((values) => blur(values, width, height));
      const count = mask.reduce((sum, covered) => sum + covered, 0);
      const meanOf = (valueAt) => mask.reduce((sum, covered, pixel) => sum + (covered ? valueAt(pixel) : 0), 0) / count;
      return {
        blurred: Math.sqrt(meanOf((pixel) => (sums[pixel] / weights[pixel]) ** 2)),
        unblurred: Math.sqrt(meanOf((pixel) => differences[pixel] ** 2)),
        bias: meanOf((pixel) => differences[pixel]),
        covered: count / mask.length,
      };
    },

    /** How alike the fine detail of two pictures is, from −1 to 1. */
    likeness(first, second) {
      const { width, height } = first;
      const weights = blur(
        first.luma.map(() => 1),
        width,
        height,
      );
      const [a, b] = [first, second].map(({ luma }) =>
        blur(luma, width, height).map((sum, at) => luma[at] - sum / weights[at]),
      );
      const dot = (left, right) => left.reduce((sum, value, at) => sum + value * right[at], 0);
      return dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
    },

    toText: (bytes) =>
      new Promise((resolve) => {
        const reader = Object.assign(new FileReader(), { onload: () => resolve(reader.result) });
        reader.readAsDataURL(new Blob([bytes]));
      }),
  };
}

/** Runs in the page: a product, live and as a file, under the studio's light. */
export async function measureProduct(stage, name, product, { size = [640, 480], options, pictures } = {}) {
  stage.resize(...size);
  await stage.studio();
  X.frame(stage, await X.build(stage, name, product), product);
  const live = await stage.shot();
  const start = performance.now();
  let [turn, pause] = [start, 0];
  const timer = setInterval(() => ([turn, pause] = [performance.now(), Math.max(pause, performance.now() - turn)]));
  // Unscaled, so that one camera suits both.
  const glb = await G.exportGlb(stage.scene, { unitsPerMeter: 1, ...options });
  clearInterval(timer);
  pause = Math.max(pause, performance.now() - turn) / 1000;
  const seconds = (performance.now() - start) / 1000;
  await X.open(stage, glb);
  const baked = await stage.shot();
  const shots = pictures && [live, baked].map((picture) => picture.toPng());
  await X.open(stage, glb, { live: true });
  const reloaded = X.compare(stage, live, await stage.shot()).unblurred;
  return { ...X.compare(stage, live, baked), reloaded, seconds, pause, shots, file: await X.toText(glb) };
}

export const jsonOf = (glb) =>
  JSON.parse(
    Buffer.from(glb)
      .subarray(20, 20 + Buffer.from(glb).readUInt32LE(12))
      .toString(),
  );

/** What the Khronos validator calls errors, or with a severity of 1 its warnings too. */
export async function validate(glb, severity = 0) {
  const { issues } = await validateBytes(new Uint8Array(glb), { maxIssues: 1000 });
  return issues.messages.filter((each) => each.severity <= severity).map(({ code, pointer }) => `${code} ${pointer}`);
}
