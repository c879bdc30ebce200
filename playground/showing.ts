import type { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";
import { Scene } from "@babylonjs/core/scene.js";
import { element } from "./controls/dom.js";
import { settingControl, viewControl } from "./controls/settings.js";
import { snippetControls } from "./controls/snippets.js";
import { layerControls, subjectControls } from "./controls/subjects.js";
import type { Exhibit, SceneModule } from "./scenes/exhibit.js";
import { Orbit } from "./stage/orbit.js";
import { Studio } from "./stage/studio.js";
import { areSame, type Facet, type Page, type State } from "./state/state.js";
import { messageOf } from "./status.js";

/** A scene and its controls, which together show one state. */
export class Showing {
  readonly orbit: Orbit;
  readonly controls: readonly HTMLElement[];
  private readonly facets: readonly Facet[];

  private constructor(
    readonly module: SceneModule,
    readonly scene: Scene,
    readonly exhibit: Exhibit,
    private readonly page: Page,
    private shown: State,
  ) {
    const { views, subjects, settings = {}, facets = [] } = exhibit;
    this.orbit = new Orbit(scene, exhibit);
    scene.activeCamera = this.orbit.camera;
    const layers = subjects.flatMap((subject) => Object.keys(subject.layers));
    const ofScene = [
      viewControl(views, this.orbit, page),
      ...Object.entries(settings).map(([name, setting]) => settingControl(name, setting, page)),
      ...facets,
    ];
    const ofSubjects = subjects.length > 0 ? [subjectControls(subjects, scene, page)] : [];
    const ofLayers = layers.length > 0 ? [layerControls(layers, page)] : [];
    const elementsOf = (some: readonly Facet[]): HTMLElement[] => some.flatMap((facet) => facet.element ?? []);
    const snippets = element("section", {}, snippetControls(scene, exhibit, page));
    const [first, last] = [elementsOf(ofSubjects), [...elementsOf(ofLayers), snippets]].map((each) =>
      element("div", {}, ...each),
    );
    const hiding: Facet = {
      show: (state) => void (first.hidden = last.hidden = exhibit.showsSubjects?.(state) === false),
    };
    this.facets = [...subjects, ...ofScene, ...ofSubjects, ...ofLayers, hiding];
    this.controls = exhibit.leadsPanel ? [...elementsOf(ofScene), first, last] : [first, ...elementsOf(ofScene), last];
  }

  /** Throws, and leaves nothing behind, unless it can show the state. */
  static async build(module: SceneModule, engine: AbstractEngine, page: Page, state: State): Promise<Showing> {
    const scene = new Scene(engine);
    try {
      const showing = new Showing(module, scene, await module.build(await Studio.create(scene), page, state), page, {});
      await showing.show(state);
      return showing;
    } catch (error) {
      scene.dispose();
      throw error;
    }
  }

  /** The same, with as much of the state as is good. It adds what is wrong with the rest to `problems`. */
  static async salvage(
    module: SceneModule,
    engine: AbstractEngine,
    page: Page,
    state: State,
    problems: string[],
  ): Promise<Showing> {
    const { builtFrom = [] } = module;
    const basis = Object.fromEntries(Object.entries(state).filter(([key]) => builtFrom.includes(key)));
    const note = (error: unknown): void => void problems.push(messageOf(error));
    const showing = await Showing.build(module, engine, page, basis).catch((error: unknown) => {
      if (areSame(basis, {})) throw error;
      return note(error);
    });
    if (!showing) return Showing.build(module, engine, page, {});
    const owned = Object.entries(state).filter(([key]) => showing.owns(key));
    await showing.at({ ...basis, ...Object.fromEntries(owned) }).catch(async () => {
      for (const [key, value] of owned) await showing.at({ ...showing.state, [key]: value }).catch(note);
    });
    return showing;
  }

  get state(): State {
    return this.shown;
  }

  owns(key: string): boolean {
    return !!this.module.builtFrom?.includes(key) || this.facets.some((facet) => facet.owns?.(key));
  }

  /** This in another state, or a new one where that needs building. If it throws, this is as it was. */
  async at(state: State): Promise<Showing> {
    const { module, scene, page, shown } = this;
    if (!areSame(state, shown, [...(module.builtFrom ?? [])]))
      return Showing.build(module, scene.getEngine(), page, state);
    try {
      await this.show(state);
    } catch (error) {
      await this.show(shown);
      throw error;
    }
    return this;
  }

  private async show(state: State): Promise<void> {
    for (const facet of this.facets) await facet.show(state);
    this.shown = state;
  }
}
