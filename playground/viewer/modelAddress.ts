import { refuse } from "../../src/basics/errors.js";
import { element } from "../controls/dom.js";
import { labelled } from "../controls/fields.js";
import type { LoadedModel } from "../snippets/meshes.js";
import type { Facet, Page, State } from "../state/state.js";
import { partsOf, wholesFirst } from "./choices.js";
import type { Wardrobe } from "./wardrobe.js";

/** Where the model is published, so that a snippet need not carry it. The playground itself never goes there. */
export class ModelAddress implements Facet {
  private readonly input = element("input", { type: "url", name: "modelAddress", placeholder: "https://" });
  readonly element = labelled("The model's address, for snippets", this.input);
  private state: State = {};

  constructor(
    private readonly wardrobe: Wardrobe,
    page: Page,
  ) {
    const { input } = this;
    const says = (): string =>
      input.value ? "Snippets now load the model from there." : "Snippets now carry the model.";
    input.onchange = () => page.change({ modelAddress: input.value || undefined }, { says: says() });
  }

  get loadedModel(): LoadedModel | undefined {
    const { product, choices } = this.wardrobe;
    const { modelAddress: address, variant } = this.state;
    if (!address) return undefined;
    const surfaces = wholesFirst(choices).map((choice) => {
      const [thing, kind] = [product.thingAt(choice), "material" in choice ? "materials" : "meshes"] as const;
      const rank = product.model[kind].filter(({ name }) => name === thing.name).findIndex((each) => each === thing);
      return { kind, name: thing.name, rank, parts: partsOf(choice), plugin: product.pluginAt(choice) };
    });
    return { address, variant, meshes: product.model.meshes, surfaces };
  }

  owns(key: string): boolean {
    return key === "modelAddress";
  }

  show(state: State): void {
    const { modelAddress = "" } = state;
    if (!/^(https?:\/\/\S.*)?$/i.test(modelAddress))
      refuse("The model's address", modelAddress, "one that starts with https://");
    if (modelAddress !== (this.state.modelAddress ?? "")) this.input.value = modelAddress;
    this.state = state;
  }
}
