import type { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";
import { byId, element } from "./controls/dom.js";
import { choiceField } from "./controls/fields.js";
import { addMenu, showPanel } from "./controls/frame.js";
import { HistoryControls } from "./controls/history.js";
import { openFiles } from "./files/opening.js";
import { sortFiles } from "./files/sorting.js";
import type { SceneModule } from "./scenes/exhibit.js";
import { SCENES } from "./scenes/index.js";
import { Showing } from "./showing.js";
import { createEngine, ENGINES } from "./stage/engine.js";
import { Lifecycle } from "./stage/lifecycle.js";
import { Address } from "./state/address.js";
import { listed, queryFor, stateIn } from "./state/link.js";
import { withChanges, type Page } from "./state/state.js";
import { findFile, loadWorks, saveWork } from "./state/storage.js";
import { Work } from "./state/work.js";
import { attempt, say } from "./status.js";

const sceneIn = (query: URLSearchParams): SceneModule =>
  SCENES.find(({ id }) => id === query.get("scene")) ?? SCENES[0];

/** The page: one engine, one scene on it, and every scene's work. */
export class App {
  private readonly address = new Address();
  private readonly history = new HistoryControls({
    undo: () => this.step((work) => work.undone(), "Undone.", "There is nothing to undo."),
    redo: () => this.step((work) => work.redone(), "Redone.", "There is nothing to redo."),
    startAfresh: () => this.step((work) => work.after({}), "As it was at first. Undo brings your work back."),
  });
  private readonly engines = choiceField("engine", "Engine", ENGINES, (name) =>
    this.enqueue(async () => {
      await this.startEngine(String(name));
      await this.visit(this.showing.module);
    }),
  );
  private works = new Map<string, Work>();
  private engineName: string | null = null;
  private engine!: AbstractEngine;
  private showing!: Showing;
  private lifecycle: Lifecycle | undefined;
  private queue = Promise.resolve();
  private saving = Promise.resolve();

  start(): void {
    addMenu((module) =>
      this.enqueue(async () =>
        module === this.showing?.module ? undefined : this.visit(module, { isNewEntry: true }),
      ),
    );
    addEventListener("pagehide", () => this.address.flush());
    addEventListener("popstate", () => {
      this.address.forget();
      // Each scene has one state, whatever it was when this entry was made.
      void this.enqueue(() => this.visit(sceneIn(new URLSearchParams(location.search))));
    });
    // Closing a color picker ends its gesture.
    byId("panel").addEventListener("change", ({ target }) => {
      if ((target as HTMLInputElement).type !== "color") return;
      void this.enqueue(async () => void this.works.set(this.showing.module.id, this.work.at(this.work.present)));
    });
    void this.enqueue(() => this.followLink(new URLSearchParams(location.search)));
  }

  /** Gives files to the scene that takes them. `at` is where on the canvas they fell. */
  open(files: readonly File[], at?: readonly number[]): void {
    if (files.length === 0) return;
    void this.enqueue(async () => {
      const { module, dropped, others } = await sortFiles(files, this.showing.module, SCENES);
      say(`Opening ${files[0].name}…`);
      const isHere = module === this.showing.module;
      const first = isHere ? this.showing : await this.build(module, []);
      const { showing, names, problems } = await openFiles(first, dropped, others, isHere ? at : undefined);
      if (!isHere && (showing !== first || names.length === 0)) first.scene.dispose();
      if (names.length > 0) await this.adopt(showing, this.workOf(module).after(showing.state), !isHere);
      const all = [...problems, ...((showing !== first && showing.exhibit.problems) || [])];
      say([...(names.length > 0 ? [`Opened ${listed(names)}.`] : []), ...all].join(" "), all.length > 0);
    });
  }

  private get work(): Work {
    return this.workOf(this.showing.module);
  }

  private workOf({ id }: SceneModule): Work {
    return this.works.get(id) ?? new Work();
  }

  /** One thing is done at a time, however fast the visitor asks. */
  private enqueue(task: () => Promise<void>): Promise<void> {
    const stage = byId("stage");
    stage.ariaBusy = "true";
    const queue = (this.queue = this.queue.then(() => attempt(task)));
    void queue.then(async () => {
      await this.saving;
      if (queue === this.queue) stage.ariaBusy = "false";
    });
    return queue;
  }

  /** A link that has a state of its own is one more step, so Undo brings back what the scene had. */
  private async followLink(query: URLSearchParams): Promise<void> {
    const module = sceneIn(query);
    [this.works] = await Promise.all([loadWorks([...query.values()].join(" ")), this.startEngine(query.get("engine"))]);
    const work = this.workOf(module);
    const { state, lacking } = await stateIn(query, work, async (reference) => !!(await findFile(reference)));
    const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
    const isReturn = arrival?.type === "back_forward" && this.works.has(module.id);
    if (!state || isReturn) return this.visit(module);
    this.works.set(module.id, work.after(state));
    await this.visit(module, {
      problems: lacking.length > 0 ? [`A link cannot carry ${listed(lacking)}: drop the file here.`] : [],
    });
  }

  private async startEngine(name: string | null): Promise<void> {
    // A canvas keeps its first kind of context, so each engine gets a new one.
    const canvas = element("canvas", { role: "img", ariaLabel: "The scene. Drag, or use the arrow keys, to turn it." });
    this.engine?.dispose();
    byId("viewport").replaceChildren(canvas);
    this.engineName = name !== null && ENGINES.has(name) ? name : null;
    this.engine = await createEngine(this.engineName, canvas);
    this.engine.canvasTabIndex = 0;
    this.engines.show(this.engine.isWebGPU ? "webgpu" : "webgl2");
  }

  private build(module: SceneModule, problems: string[]): Promise<Showing> {
    const page: Page = {
      wake: () => this.lifecycle?.wake(),
      change: (changes, { says, gesture } = {}) => {
        const time = performance.now();
        return this.enqueue(async () => {
          if (module !== this.showing.module) return;
          const { work } = this;
          const state = withChanges(work.present, typeof changes === "function" ? changes(work.present) : changes);
          await this.moveTo(work.after(state, gesture ? { name: gesture, time } : undefined));
          if (says) say(says);
        });
      },
    };
    return Showing.salvage(module, this.engine, page, this.workOf(module).present, problems);
  }

  private async visit(module: SceneModule, { problems = [] as string[], isNewEntry = false } = {}): Promise<void> {
    say("Setting the bench…");
    const showing = await this.build(module, problems);
    await this.adopt(showing, this.workOf(module).at(showing.state), isNewEntry);
    const drawnWith = ENGINES.get(this.engine.isWebGPU ? "webgpu" : "webgl2");
    if (this.engineName === "webgpu" && !this.engine.isWebGPU)
      problems.push("This browser has no WebGPU, so this is WebGL2.");
    const all = [...problems, ...(showing.exhibit.problems ?? [])];
    say(all.slice(0, 3).join(" ") || `${module.title}, drawn with ${drawnWith}.`, all.length > 0);
  }

  private step(take: (work: Work) => Work, says: string, idle = says): void {
    void this.enqueue(async () => {
      const work = take(this.work);
      if (work === this.work) return say(idle);
      await this.moveTo(work);
      say(says);
    });
  }

  private async moveTo(work: Work): Promise<void> {
    await this.adopt(await this.showing.at(work.present), work);
  }

  /** The one place where a state becomes the scene's. The scene on screen stays until the next has been built. */
  private async adopt(showing: Showing, work: Work, isNewEntry = false): Promise<void> {
    const { module, scene, exhibit, orbit } = showing;
    const before: Showing | undefined = this.showing;
    this.showing = showing;
    this.works.set(module.id, work);
    this.saving = saveWork(module.id, work);
    const query = queryFor(module.id, this.engineName, work.present);
    // The visitor may have pressed Back meanwhile, and that entry is not ours to write.
    if (isNewEntry) this.address.push(query);
    else if (sceneIn(new URLSearchParams(location.search)) === module) this.address.replace(query);
    this.history.show(work);
    if (showing !== before) {
      if (before && !before.scene.isDisposed) before.scene.dispose();
      document.title = `${module.title} · Natural Materials for Babylon.js`;
      showPanel(showing, this.history.element, this.engines.element, (files) => this.open(files));
      await scene.whenReadyAsync();
      this.lifecycle = new Lifecycle(
        scene,
        this.engine.getRenderingCanvas() as HTMLCanvasElement,
        (time, step, isStill) => {
          exhibit.update?.(time);
          return orbit.advance(time, step, isStill);
        },
      );
    }
    this.lifecycle?.wake();
  }
}
