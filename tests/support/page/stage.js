import * as B from "@babylonjs/core";
import { BOARD, FILL_INTENSITY, KEY_LIGHT, LENS_DEGREES, VIEWS } from "../../../playground/benchmark/stage.ts";
import { addEnvironment } from "../../../playground/stage/environment.ts";
import { forgetFields } from "./keptFields.js";
import { Picture } from "./picture.js";

const BACKDROP = new B.Color4(0, 0.25, 0.5, 1);

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** "webgl2" or "webgpu", with "+msaa" or "+mac" after it or not; or "webgl1". */
export async function createEngine(name) {
  const canvas = document.createElement("canvas");
  const antialias = name.endsWith("+msaa");
  if (name.startsWith("webgl")) {
    const engine = new B.Engine(canvas, antialias, { disableWebGL2Support: name === "webgl1" });
    // As Babylon sets it in Chrome on a Mac.
    engine.disableUniformBuffers ||= name.endsWith("+mac");
    return engine;
  }
  const engine = new B.WebGPUEngine(canvas, { antialias });
  await engine.initAsync();
  return engine;
}

/** A scene with a 35° lens, a key light and a dim fill. */
export class Stage {
  constructor(engine, rightHanded = false) {
    this.engine = engine;
    this.resize(240, 160);
    this.scene = new B.Scene(engine);
    this.scene.useRightHandedSystem = rightHanded;
    this.scene.clearColor = BACKDROP;
    this.camera = new B.ArcRotateCamera("camera", 0, 0, 1, B.Vector3.Zero(), this.scene);
    Object.assign(this.camera, { fov: (LENS_DEGREES * Math.PI) / 180, minZ: 0.005, maxZ: 50 });
    this.key = new B.DirectionalLight("key", new B.Vector3(...KEY_LIGHT.direction), this.scene);
    this.key.intensity = KEY_LIGHT.intensity;
    this.fill = new B.HemisphericLight("fill", B.Vector3.Up(), this.scene);
    this.fill.intensity = FILL_INTENSITY;
    this.view("full");
  }

  /** Another stage on the same engine. */
  anotherScene() {
    return new Stage(this.engine);
  }

  rightHanded() {
    return new Stage(this.engine, true);
  }

  /** Another stage on an engine of its own, which is disposed with this one. */
  async onNewEngine(name) {
    const engine = await createEngine(name);
    this.scene.onDisposeObservable.addOnce(() => engine.isDisposed || engine.dispose());
    return new Stage(engine);
  }

  resize(width, height) {
    this.engine.setSize(width, height);
  }

  view(name) {
    this.orbit(...VIEWS[name]);
  }

  orbit(distance, elevation, heading = -90, target = [0, BOARD.height / 2, 0]) {
    this.camera.target.fromArray(target);
    Object.assign(this.camera, {
      radius: distance,
      alpha: B.Tools.ToRadians(heading),
      beta: B.Tools.ToRadians(90 - elevation),
    });
  }

  /** Adds the playground's image-based light, in place of the fill. */
  async studio() {
    await addEnvironment(this.scene);
    this.fill.setEnabled(false);
    this.key.intensity = 1.9;
    this.scene.environmentIntensity = 0.75;
  }

  /** Draws the same picture by way of a frame graph. */
  async useFrameGraph() {
    const { scene, camera } = this;
    const graph = new B.FrameGraph(scene);
    const clear = Object.assign(new B.FrameGraphClearTextureTask("clear", graph), {
      ...{ color: BACKDROP, clearDepth: true },
      ...{ targetTexture: B.backbufferColorTextureHandle, depthTexture: B.backbufferDepthStencilTextureHandle },
    });
    const draw = Object.assign(new B.FrameGraphObjectRendererTask("draw", graph, scene), {
      ...{ camera, objectList: { meshes: null, particleSystems: null } },
      ...{ targetTexture: clear.outputTexture, depthTexture: clear.outputDepthTexture },
    });
    for (const task of [clear, draw]) graph.addTask(task);
    scene.frameGraph = graph;
    await graph.buildAsync();
  }

  /** Looks straight down on so many meters, with no perspective. */
  planView(width, depth) {
    Object.assign(this.camera, {
      mode: B.Camera.ORTHOGRAPHIC_CAMERA,
      orthoLeft: -width / 2,
      orthoRight: width / 2,
      orthoTop: depth / 2,
      orthoBottom: -depth / 2,
    });
    this.orbit(20, 89.9);
  }

  /** A close view, lit by the key, its "glare", the key from "behind", or the "environment" alone. */
  async lightFrom(source) {
    this.orbit(0.06, 48);
    if (source === "glare") this.key.direction.set(0, -0.75, -0.66);
    if (source === "behind") this.key.direction.set(0.2, 1, 0);
    if (source === "environment") {
      await this.studio();
      this.key.setEnabled(false);
    }
  }

  material(properties) {
    return Object.assign(new B.PBRMaterial("material", this.scene), properties);
  }

  board(size) {
    const mesh = B.CreateBox("board", { ...BOARD, ...size }, this.scene);
    mesh.material = this.material();
    return mesh;
  }

  /** An open, two-sided sheet where the top of the board would be. */
  sheet(size) {
    const mesh = B.CreateGround("sheet", { width: BOARD.width, height: BOARD.depth, ...size }, this.scene);
    mesh.position.y = BOARD.height / 2;
    mesh.material = this.material({ backFaceCulling: false });
    return mesh;
  }

  /** A clear canvas as a texture, with something drawn on it. */
  drawing(draw, size = 256) {
    const texture = new B.DynamicTexture("drawing", size, this.scene);
    draw(texture.getContext(), size);
    texture.update();
    return texture;
  }

  /** For comparing drivers: each filters a slanted pixel in its own way. */
  withoutAnisotropy() {
    for (const texture of this.scene.textures) texture.anisotropicFilteringLevel = 1;
  }

  /** As soon as it is so. `whenReadyAsync` looks only ten times a second. */
  async ready() {
    let failure;
    const observer = this.engine.onEffectErrorObservable.add(({ errors }) => (failure = errors));
    // Asking without a rest would take a core from the compiler.
    for (let asked = 0; !this.scene.isReady(false) && !failure; asked++) await pause(Math.min(asked, 25));
    observer.remove();
    if (failure) throw new Error(`A program did not compile: ${failure}`);
  }

  draw() {
    this.engine.beginFrame();
    this.scene.render();
    this.engine.endFrame();
  }

  /** Frames, as a render loop would draw them, until one passes a check or it is plain that none will. */
  async framesUntil(check) {
    for (let frames = 1; ; frames++) {
      const picture = await this.frame();
      if (check(picture) || frames === 150) return picture;
      await pause(20);
    }
  }

  /** The very next frame, whatever is or is not ready. */
  async frame() {
    const { engine } = this;
    const [width, height] = [engine.getRenderWidth(), engine.getRenderHeight()];
    this.draw();
    const read = await engine.readPixels(0, 0, width, height);
    const raw = new Uint8Array(read.buffer, read.byteOffset, 4 * width * height);
    const data = new Uint8Array(raw.length);
    const swapsRed = engine.isWebGPU && navigator.gpu.getPreferredCanvasFormat() === "bgra8unorm";
    for (let row = 0; row < height; row++) {
      const from = 4 * width * (engine.isWebGPU ? row : height - 1 - row);
      data.set(raw.subarray(from, from + 4 * width), 4 * width * row);
    }
    if (swapsRed) for (let at = 0; at < data.length; at += 4) [data[at], data[at + 2]] = [data[at + 2], data[at]];
    return new Picture(data, width, height);
  }

  /** A frame once the scene is ready. Throws if nothing was drawn. */
  async shot() {
    await this.ready();
    const picture = await this.frame();
    if (this.coverage(picture) < 0.002 || picture.mean === 0) throw new Error("The frame is blank.");
    return picture;
  }

  /** The share of a picture that is not the backdrop. */
  coverage({ data }) {
    const [red, green, blue] = this.scene.clearColor.scale(255).asArray();
    const differs = (at, level) => Math.abs(data[at] - level) > 1.5;
    let covered = 0;
    for (let at = 0; at < data.length; at += 4) {
      if (differs(at, red) || differs(at + 1, green) || differs(at + 2, blue)) covered++;
    }
    return covered / (data.length / 4);
  }

  /** Counts the programs asked for from now on that no mesh has yet, even if an earlier test has compiled them. */
  countNewPrograms() {
    const { engine, scene } = this;
    const known = new Set(scene.meshes.flatMap((mesh) => mesh.subMeshes ?? []).map(({ effect }) => effect));
    const counter = { count: 0 };
    const { createEffect } = engine;
    engine.createEffect = (...args) => {
      const effect = createEffect.apply(engine, args);
      if (!known.has(effect)) counter.count++;
      return effect;
    };
    scene.onDisposeObservable.addOnce(() => delete engine.createEffect);
    return counter;
  }

  /** For a test of baking or freeing: without this, fields are left over from earlier tests, and outlive this one. */
  withoutKeptFields() {
    forgetFields(this.engine);
  }

  /** The textures that the library bakes. */
  get fields() {
    return this.scene.textures.filter(({ name }) => /^natural .* field$/.test(name));
  }

  /** Calls back after each draw into one of the library's textures. */
  watchBakes(listener) {
    const { engine, scene } = this;
    const { unBindFramebuffer } = engine;
    engine.unBindFramebuffer = (target, ...rest) => {
      unBindFramebuffer.call(engine, target, ...rest);
      if (target.label?.startsWith("natural")) listener();
    };
    scene.onDisposeObservable.addOnce(() => delete engine.unBindFramebuffer);
  }

  /** Counts the programs that are compiled from now on. */
  countCompiles() {
    const counter = { count: 0 };
    const observer = this.engine.onBeforeShaderCompilationObservable.add(() => counter.count++);
    this.scene.onDisposeObservable.addOnce(() => observer.remove());
    return counter;
  }
}
