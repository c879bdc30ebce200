import type { ClothPlugin } from "babylonjs-natural-materials";
import type { Address } from "../../address.js";
import { OWN_COLORS, OWN_SETT } from "./draftFiles.js";

/** Keeps what a draft changes in the URL, under the name of the cloth's subject. */
export function keepDraftIn(address: Address, subject: string, cloth: ClothPlugin): void {
  const start = cloth.recipe;
  const textOf = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value));
  cloth.onChangedObservable.add(() => {
    const { recipe } = cloth;
    for (const name of ["fabric", "cover", "weave", ...Object.keys({ ...OWN_COLORS, ...OWN_SETT })]) {
      const key = `${subject}.${name}`;
      const [now, before] = [recipe, start].map((each) => textOf(Reflect.get(each, name)));
      if (now !== before || address.get(key) !== null) address.set(key, now ?? null);
    }
  });
}
