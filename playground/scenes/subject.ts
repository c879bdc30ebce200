import { CLOTH_PARAMETERS, PAPER_PARAMETERS, WOOD_PARAMETERS } from "babylonjs-natural-materials";
import type { AnySurfacePlugin, Parameter, ParameterTable, SurfaceName } from "babylonjs-natural-materials";
import type { Finished } from "../snippets/meshes.js";
import { groupIn, type Changes, type Facet, type State } from "../state/state.js";
import { picturesOf } from "./drawing.js";

export const TABLES: Record<SurfaceName, ParameterTable> = {
  wood: WOOD_PARAMETERS,
  cloth: CLOTH_PARAMETERS,
  paper: PAPER_PARAMETERS,
};

export type Options = Readonly<Record<string, unknown>>;
type Thing = Finished | AnySurfacePlugin;

/** In the state, this gives an option that the scene has set back to the preset. */
const UNSET = "";
/** The key of the hidden layers. */
export const HIDE = "hide";

const pluginOf = (thing: Thing): AnySurfacePlugin => ("plugin" in thing ? thing.plugin : thing);

function optionsOf(thing: Thing): Options {
  const plugin = pluginOf(thing);
  return { ...plugin.recipe, ...Object.fromEntries(picturesOf(plugin)), ...("plugin" in thing && thing.dimensions) };
}

/** A value from its text. A structured one is JSON, unless it is a name. */
export function parseValue(text: string, parameter: Parameter | undefined): unknown {
  if (parameter?.kind === "number") return text.trim() !== "" && !Number.isNaN(Number(text)) ? Number(text) : text;
  const isJson = parameter?.kind === "flag" ? /^(true|false)$/ : /^[[{]/;
  try {
    return isJson.test(text) ? JSON.parse(text) : text;
  } catch {
    return text;
  }
}

/** A value as a recipe keeps it: a draft is packed. */
export function storedForm(value: unknown, parameter: Parameter | undefined): unknown {
  return value !== undefined && parameter?.kind === "data" ? (parameter.read(value) ?? value) : value;
}

export const hiddenIn = (state: State): string[] => state[HIDE]?.split(",") ?? [];

export function showingLayer(layer: string, isShown: boolean, state: State): Changes {
  const others = hiddenIn(state).filter((each) => each !== layer);
  return { [HIDE]: (isShown ? others : [...others, layer]).join() || undefined };
}

/** Things whose surface the visitor changes together. Each has the scene's options, under the state's `name.option`. */
export class Subject implements Facet {
  readonly layers: Readonly<Record<string, Options>>;
  /** Options to have in view, besides the table's first. */
  readonly leading: readonly string[];
  private readonly bases: readonly Options[];
  private shown: Options = {};
  private shownFrom: State = {};

  /** `layers` are parts of the look, each with the options that hide it. */
  constructor(
    readonly name: string,
    readonly label: string,
    private readonly things: readonly Thing[],
    { layers = {}, leading = [] }: Partial<Pick<Subject, "layers" | "leading">> = {},
  ) {
    [this.layers, this.leading, this.bases] = [layers, leading, things.map(optionsOf)];
  }

  get plugin(): AnySurfacePlugin {
    return pluginOf(this.things[0]);
  }

  get isOnObject(): boolean {
    return "plugin" in this.things[0];
  }

  private get table(): ParameterTable {
    return TABLES[this.bases[0].surface as SurfaceName];
  }

  owns(key: string): boolean {
    return key.startsWith(`${this.name}.`);
  }

  /** What gives it these options. Setting one that a hidden layer holds down shows that layer again. */
  changesFor(options: Options, state: State): Changes {
    const entries = Object.entries(options).map(([name, value]) => {
      const stored = storedForm(value, this.table[name]);
      const unset = this.bases.some((base) => base[name] !== undefined) ? UNSET : undefined;
      return [`${this.name}.${name}`, typeof stored === "string" ? stored : (JSON.stringify(stored) ?? unset)];
    });
    const isHeld = (layer: string): boolean => !Object.keys(this.layers[layer] ?? {}).some((name) => name in options);
    return { ...Object.fromEntries(entries), [HIDE]: hiddenIn(state).filter(isHeld).join() || undefined };
  }

  /** What leaves it only its preset. The scene's own choices stay, as does what tells its things apart. */
  changesToPreset(state: State): Changes {
    const [presetKey, ...others] = Object.keys(this.table);
    const isLook = (name: string): boolean =>
      !/choice|flag/.test(this.table[name].kind) && this.bases.every((base) => base[name] !== undefined);
    const own = groupIn(state, this.name).filter(([name]) => name !== presetKey);
    return {
      ...Object.fromEntries(own.map(([name]) => [`${this.name}.${name}`, undefined])),
      ...Object.fromEntries(others.filter(isLook).map((name) => [`${this.name}.${name}`, UNSET])),
      [HIDE]: undefined,
    };
  }

  show(state: State): void {
    const texts: State = Object.fromEntries(groupIn(state, this.name));
    // An unchanged draft stays the same object, so that it is not checked and woven again.
    const valueOf = (name: string): unknown => {
      if (texts[name] === UNSET) return undefined;
      return texts[name] === this.shownFrom[name] ? this.shown[name] : parseValue(texts[name], this.table[name]);
    };
    const hiding: Options = Object.assign({}, ...hiddenIn(state).map((layer) => this.layers[layer]));
    const wanted = { ...Object.fromEntries(Object.keys(texts).map((name) => [name, valueOf(name)])), ...hiding };
    const changed = Object.keys({ ...this.shown, ...wanted }).filter(
      (name) => name in wanted !== name in this.shown || wanted[name] !== this.shown[name],
    );
    if (changed.length > 0)
      this.things.forEach((thing, at) => {
        const options = { ...this.bases[at], ...wanted };
        thing.set(Object.fromEntries(changed.map((name) => [name, options[name]])) as never);
      });
    this.shown = wanted;
    this.shownFrom = Object.fromEntries(Object.entries(texts).filter(([name]) => !(name in hiding)));
  }
}
