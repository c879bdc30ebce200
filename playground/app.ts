import { byId } from "./controls/dom.js";
import { choiceField } from "./controls/fields.js";
import { addMenu, showPanel } from "./controls/frame.js";
import { HistoryControls } from "./controls/history.js";
import { openFiles } from "./files/opening.js";
import { sortFiles } from "./files/sorting.js";
import type { SceneModule } from "./scenes/exhibit.js";
import { SCENES } from "./scenes/index.js";
import { Showing } from "./showing.js";
import { Display } from "./stage/display.js";
import { ENGINES } from "./stage/engine.js";
import { Address } from "./state/address.js";
import { listed, queryFor, stateIn } from "./state/link.js";
import { nameIn } from "./state/references.js";
import { withChanges, type Page, type State } from "./state/state.js";
import { findFile, keepFile } from "./state/storage.js";
import type { Work } from "./state/work.js";
import { Works } from "./state/works.js";
import { attempt, say } from "./status.js";

const sceneIn = (query = new URLSearchParams(location.search)): SceneModule =>
  SCENES.find(({ id }) => id === query.get("scene")) ?? SCENES[0];

/** The page: one scene on show, and every scene's work. */
export class App {
  private readonly address = new Address();
  private readonly display = new Display();
  private readonly works = new Works((id) => id === this.showing?.module.id);
  private readonly history = new HistoryControls({
    undo: () => this.step((work) => work.undone(), "Undone.", "There is nothing to undo."),
    redo: () => this.step((work) => work.redone(), "Redone.", "There is nothing to redo."),
    startAfresh: () => this.step((work) => work.after({}), "As it was at first. Undo brings your work back."),
  });
  private readonly engines = choiceField("engine", "Engine", ENGINES, (name) =>
    this.enqueue(() => this.display.start(String(name)).then(() => this.visit(this.showing.module))),
  );
  private showing!: Showing;
  /** A link that waits for files, and their references. */
  private awaited: { query: URLSearchParams; missing: readonly string[] } | undefined;
  private queue = Promise.resolve();

  start(): void {
    const goTo = (module: SceneModule): Promise<void> =>
      this.enqueue(async () => (module === this.showing?.module ? undefined : this.visit(module)));
    addMenu((module) => {
      // At once, so that Back works while the scene loads.
      if (module !== sceneIn()) this.address.push(queryFor(module.id, this.display.asked, {}));
      void goTo(module);
    });
    addEventListener("pagehide", () => this.address.flush());
    // Each scene has one state, whatever that was when the entry was made.
    addEventListener("popstate", () => {
      this.address.forget();
      void goTo(sceneIn());
    });
    // Closing a color picker ends its gesture.
    byId("panel").addEventListener("change", ({ target }) => {
      if ((target as HTMLInputElement).type === "color")
        void this.enqueue(() => this.moveTo(this.work.at(this.work.present)));
    });
    const query = new URLSearchParams(location.search);
    void this.enqueue(async () => {
      await Promise.all([this.works.load([...query.values()].join(" ")), this.display.start(query.get("engine"))]);
      await (this.works.isAheadOfAddress(sceneIn(query).id) ? this.visit(sceneIn(query)) : this.followLink(query));
    });
  }

  /** Gives files to the scene that takes them. `at` is where on the canvas they fell. */
  open(all: readonly File[], at?: readonly number[]): void {
    void this.enqueue(async () => {
      const files = await this.giveToLink(all);
      if (files.length === 0) return;
      const { module, dropped, others } = await sortFiles(files, this.showing.module, SCENES);
      say(`Opening ${files[0].name}…`);
      const isHere = module === this.showing.module;
      const first = isHere ? this.showing : await this.build(module, this.works.of(module.id).present, []);
      const { showing, names, problems } = await openFiles(first, dropped, others, isHere ? at : undefined);
      if (!isHere && (showing !== first || names.length === 0)) first.scene.dispose();
      if (!isHere && names.length > 0) this.address.push(queryFor(module.id, this.display.asked, {}));
      if (names.length > 0) await this.adopt(showing, this.works.of(module.id).after(showing.state));
      const faults = [...problems, ...((showing !== first && showing.exhibit.problems) || [])];
      say([...(names.length > 0 ? [`Opened ${listed(names)}.`] : []), ...faults].join(" "), faults.length > 0);
    });
  }

  private get work(): Work {
    return this.works.of(this.showing.module.id);
  }

  /** One thing is done at a time, however fast the visitor asks. */
  private enqueue(task: () => Promise<void>): Promise<void> {
    const stage = byId("stage");
    stage.ariaBusy = "true";
    const queue = (this.queue = this.queue.then(() => attempt(task)));
    void queue.then(async () => {
      await this.works.saved;
      if (queue !== this.queue) return;
      if (this.showing) this.history.show(this.work);
      stage.ariaBusy = "false";
    });
    return queue;
  }

  /** A link that has a state of its own is one more step, so Undo brings back what the scene had. */
  private async followLink(query: URLSearchParams): Promise<void> {
    const module = sceneIn(query);
    const work = this.works.of(module.id);
    const { state, missing, lacking } = await stateIn(query, work, async (reference) => !!(await findFile(reference)));
    this.awaited = missing.length > 0 ? { query, missing } : undefined;
    const problems = lacking.length > 0 ? [`A link cannot carry ${listed(lacking)}. Drop what is missing here.`] : [];
    const lacksBasis = module.builtFrom?.some((key) => query.has(key) && !(key in state));
    if (lacksBasis || Object.keys(state).length === 0) return this.visit(module, problems);
    const showing = await this.build(module, state, problems);
    if (Object.keys(state).some((key) => showing.owns(key)))
      return this.arrive(showing, work.after(showing.state), problems);
    showing.scene.dispose();
    await this.visit(module, problems);
  }

  /** Gives back the files that no link waits for. */
  private async giveToLink(files: readonly File[]): Promise<readonly File[]> {
    const { query, missing = [] } = this.awaited ?? {};
    const referenceFor = ({ name }: File): string | undefined => missing.find((each) => nameIn(each) === name);
    if (!query || sceneIn(query) !== this.showing.module || !files.some(referenceFor)) return files;
    for (const file of files.filter(referenceFor)) await keepFile(file, referenceFor(file));
    await this.followLink(query);
    return files.filter((file) => !referenceFor(file));
  }

  private build(module: SceneModule, state: State, problems: string[]): Promise<Showing> {
    const page: Page = {
      wake: () => this.display.wake(),
      tell: (problem) => void this.enqueue(async () => say(problem, true)),
      change: (changes, { says, gesture } = {}) => {
        const time = performance.now();
        return this.enqueue(async () => {
          if (module !== this.showing.module) return;
          const { work } = this;
          const next = withChanges(work.present, typeof changes === "function" ? changes(work.present) : changes);
          await this.moveTo(work.after(next, gesture ? { name: gesture, time } : undefined));
          if (says) say(says);
        });
      },
    };
    return Showing.salvage(module, this.display.engine, page, state, problems);
  }

  private async visit(module: SceneModule, problems: string[] = []): Promise<void> {
    say("Setting the bench…");
    const work = this.works.of(module.id);
    const showing = await this.build(module, work.present, problems);
    await this.arrive(showing, work.at(showing.state), problems);
  }

  private async arrive(showing: Showing, work: Work, problems: readonly string[]): Promise<void> {
    const { asked, engineName } = this.display;
    this.engines.show(engineName);
    await this.adopt(showing, work);
    const faults = [...problems, ...(showing.exhibit.problems ?? [])].slice(0, 3);
    if (asked === "webgpu" && engineName !== asked) faults.push("This browser has no WebGPU, so this is WebGL2.");
    say(faults.join(" ") || `${showing.module.title}, drawn with ${ENGINES.get(engineName)}.`, faults.length > 0);
  }

  private step(take: (work: Work) => Work, says: string, idle = says): void {
    void this.enqueue(async () => {
      const before = this.work;
      const work = take(before);
      if (work !== before) await this.moveTo(work);
      say(work === before ? idle : says);
    });
  }

  private async moveTo(work: Work): Promise<void> {
    await this.adopt(await this.showing.at(work.present), work);
  }

  /** The one place where a state becomes the scene's. The scene on screen stays until the next has been built. */
  private async adopt(showing: Showing, work: Work): Promise<void> {
    const { module } = showing;
    const before: Showing | undefined = this.showing;
    this.showing = showing;
    this.works.keep(module.id, work);
    // The visitor may have pressed Back meanwhile, and that entry is not ours to write.
    if (sceneIn() === module) this.address.replace(queryFor(module.id, this.display.asked, work.present));
    this.history.show(this.work);
    if (showing !== before) {
      if (before && !before.scene.isDisposed) before.scene.dispose();
      showPanel(showing, this.history.element, this.engines.element, (files) => this.open(files));
      await this.display.draw(showing);
    }
    this.display.wake();
  }
}
