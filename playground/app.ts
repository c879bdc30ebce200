import type { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";
import { Scene } from "@babylonjs/core/scene.js";
import { Address } from "./address.js";
import { byId, element } from "./controls/dom.js";
import { choiceField } from "./controls/fields.js";
import { fileControl, layerControls, settingControls, textControl } from "./controls/settings.js";
import { snippetControls } from "./controls/snippets.js";
import { restoreSubject, subjectControls } from "./controls/subjects.js";
import type { Exhibit, SceneModule, Setting } from "./scenes/exhibit.js";
import { SCENES } from "./scenes/index.js";
import { DRAFT_FILES } from "./scenes/loom/draftFiles.js";
import { createEngine, ENGINES } from "./stage/engine.js";
import { Lifecycle } from "./stage/lifecycle.js";
import { Orbit } from "./stage/orbit.js";
import { Studio } from "./stage/studio.js";
import { attempt, say } from "./status.js";

/** The page: one engine, one scene on it, and that scene's controls. */
export class App {
  private readonly address = new Address();
  private stage: { engine: AbstractEngine; canvas: HTMLCanvasElement } | null = null;
  private scene: Scene | null = null;
  private exhibit: Exhibit | null = null;
  private lifecycle: Lifecycle | null = null;
  private module = SCENES.find(({ id }) => id === this.address.get("scene")) ?? SCENES[0];
  private files: readonly File[] = [];
  private work = Promise.resolve();

  /** Starts, or starts again, on the engine that the URL names. */
  start(): void {
    this.enqueue(async () => {
      // A canvas keeps its first kind of context, so each engine gets a new one.
      const canvas = element("canvas", {
        role: "img",
        ariaLabel: "The scene. Drag, or use the arrow keys, to turn it.",
      });
      this.stage?.engine.dispose();
      byId("viewport").replaceChildren(canvas);
      const engine = await createEngine(this.address.get("engine"), canvas);
      engine.canvasTabIndex = 0;
      this.stage = { engine, canvas };
      await this.show(this.module, this.files);
    });
  }

  /** Gives files to this scene if it opens any, or else to the loom or the viewer of models. */
  open(files: readonly File[]): void {
    if (files.length === 0) return;
    const fallback = files.every(DRAFT_FILES.takes) ? "loom" : "model";
    const isForThis = files.some((file) => this.module.opens?.takes(file));
    const module = isForThis ? this.module : (SCENES.find(({ id }) => id === fallback) ?? this.module);
    this.enqueue(async () => {
      if (await this.exhibit?.take?.(files)) this.lifecycle?.wake();
      else await this.show(module, files);
    });
  }

  /** Scenes are built one at a time, however fast the visitor asks for them. */
  private enqueue(task: () => Promise<void>): void {
    const stage = byId("stage");
    stage.ariaBusy = "true";
    const work = (this.work = this.work.then(() => attempt(task)));
    void work.then(() => {
      if (work === this.work) stage.ariaBusy = "false";
    });
  }

  /** The scene on screen stays until the next one has been built, and for good if that fails. */
  private async show(module: SceneModule, files: readonly File[]): Promise<void> {
    if (!this.stage) return;
    const { address } = this;
    const { engine, canvas } = this.stage;
    say(files.length > 0 ? `Opening ${files[0].name}…` : "Setting the bench…");
    const scene = new Scene(engine);
    let exhibit: Exhibit;
    try {
      exhibit = await module.build(await Studio.create(scene), files);
    } catch (error) {
      scene.dispose();
      throw error;
    }
    this.scene?.dispose();
    if (module !== this.module) address.moveTo(module.id);
    Object.assign(this, { scene, exhibit, module, files });

    const problems = [...(exhibit.problems ?? [])];
    const restorers = exhibit.subjects.map((subject) => () => restoreSubject(subject, address));
    for (const restore of [...restorers, () => exhibit.restore?.(address)]) {
      try {
        restore();
      } catch (error) {
        problems.push(`In the address, ${(error as Error).message}`);
      }
    }
    const engineName = engine.isWebGPU ? "webgpu" : "webgl2";
    if (address.get("engine") === "webgpu" && !engine.isWebGPU)
      problems.push("This browser has no WebGPU, so this is WebGL2.");

    const orbit = new Orbit(scene, exhibit.closesInOnClick);
    scene.activeCamera = orbit.camera;
    this.showMenu();
    this.showPanel(exhibit, orbit, engineName);
    await scene.whenReadyAsync();
    this.lifecycle = new Lifecycle(scene, canvas, (time, step, isStill) => {
      exhibit.update?.(time);
      return orbit.advance(time, step, isStill);
    });
    this.lifecycle.wake();
    say(problems[0] ?? `${module.title}, drawn with ${ENGINES.get(engineName)}.`, problems.length > 0);
  }

  private showMenu(): void {
    const menu = byId("scenes");
    if (!menu.hasChildNodes()) {
      for (const module of SCENES) {
        const link = menu.appendChild(element("a", { href: `?scene=${module.id}` }, module.title));
        link.onclick = (event) => {
          if (event.ctrlKey || event.metaKey || event.shiftKey) return;
          event.preventDefault();
          this.enqueue(() => this.show(module, module === this.module ? this.files : []));
        };
      }
      menu.append(element("a", { href: "benchmark.html" }, "Benchmark"));
    }
    SCENES.forEach((module, at) => (menu.children[at].ariaCurrent = module === this.module ? "page" : null));
  }

  private showPanel(
    { views, subjects, settings, layers, text, controls, objects = [] }: Exhibit,
    orbit: Orbit,
    engineName: string,
  ): void {
    const { address, module } = this;
    const choices = Object.keys(views);
    const view: Setting = {
      parameter: { kind: "choice", choices, default: choices[0], help: "Where the camera goes." },
      apply: (name: string) => orbit.goTo(views[name]),
    };
    const engine = choiceField("engine", "Engine", ENGINES, (name) => {
      address.set("engine", String(name));
      this.start();
    });
    engine.show(engineName);
    const hadFocus = document.activeElement?.getAttribute("name") === "engine";
    byId("panel").replaceChildren(
      element("h2", {}, module.title),
      element("p", {}, module.introduction),
      ...(module.opens ? [fileControl(module.opens.label, module.opens.accept, (files) => this.open(files))] : []),
      ...(text ? [textControl(text, address)] : []),
      ...settingControls({ view, ...settings }, address),
      ...(controls?.({ address, wake: () => this.lifecycle?.wake() }) ?? []),
      ...(subjects.length > 0 ? [element("section", {}, ...subjectControls(subjects, address))] : []),
      ...(layers ? [element("section", {}, layerControls(layers, address))] : []),
      element("section", {}, snippetControls(orbit.camera.getScene(), objects), engine.element),
    );
    if (hadFocus) engine.element.querySelector<HTMLElement>(":checked")?.focus();
  }
}
