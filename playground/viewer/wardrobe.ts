import { listParts, WOOD_PARAMETERS, type SurfaceName } from "babylonjs-natural-materials";
import type { Scene } from "@babylonjs/core/scene.js";
import { refuse } from "../../src/basics/errors.js";
import { checkChoice, valueOfSetting } from "../controls/settings.js";
import { storedForm, TABLES, type Options } from "../scenes/subject.js";
import type { Changes, Facet, State } from "../state/state.js";
import { dressed, recipeAt, withRecipes, type Choice, type Recipe, type Target } from "./choices.js";
import { Pictures } from "./pictures.js";
import type { Product } from "./product.js";
import { choicesIn, toRecipeFile } from "./recipeFile.js";

const KEYS = ["recipes", "variant", "units", "chosen", "compare"];

/** What another model does without. */
export const NO_CHOICES: Changes = Object.fromEntries(KEYS.map((key) => [key, undefined]));

function parsed(key: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return refuse(key, text, "JSON");
  }
}

/** Dresses the product as the state says, and works out the state that an edit leads to. */
export class Wardrobe implements Facet {
  readonly pictures: Pictures;
  /** Those that are worn, in the units that are in force. */
  choices: readonly Choice[] = [];
  target: Target;
  units = 1;
  private readonly first: readonly Choice[];
  private read: { text: string | undefined; choices: readonly Choice[] };

  /** `recipes` are its first ones, where it does not come with its own. */
  constructor(
    readonly product: Product,
    scene: Scene,
    recipes?: unknown,
  ) {
    this.pictures = new Pictures(scene);
    this.first = recipes ? choicesIn(recipes, product) : product.readChoices((each) => this.pictures.adopt(each));
    this.read = { text: undefined, choices: this.first };
    this.target = this.targetIn(undefined);
  }

  get recipe(): Recipe | null {
    return recipeAt(this.choices, this.target, this.product);
  }

  owns(key: string): boolean {
    return KEYS.includes(key);
  }

  async show({ recipes: text, variant, units, chosen, compare }: State): Promise<void> {
    const { product, pictures } = this;
    if (variant !== undefined) checkChoice("variant", variant, product.model.variants?.names ?? []);
    if (text !== this.read.text)
      this.read = { text, choices: text === undefined ? this.first : choicesIn(parsed("recipes", text), product) };
    let { choices } = this.read;
    const unitsPerMeter = units && Number(valueOfSetting("units", units, WOOD_PARAMETERS.unitsPerMeter));
    if (unitsPerMeter) choices = withRecipes(choices, (recipe) => ({ ...recipe, unitsPerMeter }));
    await pictures.load(choices);
    product.showOriginal(false);
    product.wear(choices, variant, (recipe) => pictures.resolve(recipe));
    if (compare !== undefined) product.showOriginal(true);
    this.choices = choices;
    this.units =
      unitsPerMeter || Number([...choices, ...this.first].find(({ recipe }) => recipe)?.recipe?.unitsPerMeter ?? 1);
    this.target = this.targetIn(chosen);
  }

  /** A material is noted with one of its meshes, so that the choice follows that into another variant. */
  choosing(target: Target): Changes {
    const on = "material" in target ? this.product.meshesWith(target.material)[0]?.[0] : undefined;
    return { chosen: JSON.stringify({ ...target, on: this.product.model.variants && on }) };
  }

  changesTo(choices: readonly Choice[]): Changes {
    const [text, first] = [choices, this.first].map((each) => JSON.stringify(toRecipeFile(each)));
    return { recipes: text === first ? undefined : text, compare: undefined };
  }

  dressing(recipe: Recipe | null, target = this.target): Changes {
    return this.changesTo(dressed(this.choices, target, recipe, this.product));
  }

  /** Changes some options of the chosen surface. A target that has another surface gets this one. */
  tuning(surface: SurfaceName, options: Options, target = this.target): Changes {
    const own = recipeAt(this.choices, target, this.product);
    const base = own?.surface === surface ? own : { surface, unitsPerMeter: this.units === 1 ? undefined : this.units };
    const stored = Object.entries(options).map(([name, value]) => [name, storedForm(value, TABLES[surface][name])]);
    return this.dressing({ ...base, ...Object.fromEntries(stored) }, target);
  }

  /** The first material, unless the text names something that shows. */
  private targetIn(text: string | undefined): Target {
    const { product } = this;
    const { material, on, mesh, parts } = Object(text && parsed("chosen", text)) as Record<string, unknown>;
    if (typeof material === "string" && product.meshesWith(material).length > 0) return { material };
    const own = product.meshes.get(mesh as string);
    const ids = own && Array.isArray(parts) ? listParts(own).flatMap(({ id }) => (parts.includes(id) ? id : [])) : [];
    if (ids.length > 0) return { mesh: mesh as string, parts: ids };
    return {
      material: product.materialNameOf(String(on)) ?? product.materialNameOf([...product.meshes.keys()][0]) ?? "",
    };
  }
}
