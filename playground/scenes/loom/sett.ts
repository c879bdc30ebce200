import { CLOTH_PARAMETERS, type ClothPlugin } from "babylonjs-natural-materials";
import { element } from "../../controls/dom.js";
import { labelled } from "../../controls/fields.js";
import { attempt, say } from "../../status.js";
import { SETS, type WorkingDraft } from "./workingDraft.js";

const [CENTIMETER, INCH] = [0.01, 0.0254];
/** The spacings, in meters, that three common programs write when the weaver has set none. */
const PROGRAM_DEFAULTS = [0.000185, 0.00212, 0.00508];
const NOUNS = { warp: "Ends", weft: "Picks" };

const rounded = (value: number): number => Number(value.toPrecision(3));

function sourceOf(cloth: ClothPlugin, { warp }: WorkingDraft): string {
  const { threadPitch, warpPitch, weftPitch } = cloth.recipe;
  if (threadPitch ?? warpPitch ?? weftPitch) return "The sett is the recipe's own.";
  if (!warp.spacing && !warp.spacings) return "The draft gives no sett, so this is the fabric's.";
  const isDefault =
    !warp.spacings && PROGRAM_DEFAULTS.some((usual) => Math.abs((warp.spacing ?? 0) / usual - 1) < 1e-3);
  return `The sett is the draft's${isDefault ? ", and probably only its program's default" : ""}.`;
}

/** The threads to a centimeter, each way. A change keeps the proportions of an unevenly spaced draft. */
export function settControls(cloth: ClothPlugin): { element: HTMLElement; show(draft: WorkingDraft): void } {
  const [fewest, most] = [CLOTH_PARAMETERS.warpPitch.max, CLOTH_PARAMETERS.warpPitch.min].map((pitch) =>
    rounded(CENTIMETER / pitch),
  );
  const inputs = SETS.map((set) => {
    const input = element("input", {
      type: "number",
      name: `${set}Sett`,
      min: `${fewest}`,
      max: `${most}`,
      step: "any",
    });
    input.onchange = () =>
      attempt(() => {
        const count = input.valueAsNumber;
        if (!(count >= fewest && count <= most))
          throw new RangeError(`A sett must be from ${fewest} to ${most} per cm.`);
        cloth.set({ [`${set}Pitch`]: CENTIMETER / count, [`${set}Spacing`]: "drafted" });
        say(`${NOUNS[set]} per cm: ${count}.`);
      });
    return input;
  });
  const note = element("p");
  const fields = SETS.map((set, at) => labelled(`${NOUNS[set]} per cm`, inputs[at]));
  return {
    element: element("div", {}, element("div", { className: "pair" }, ...fields), note),
    show(draft) {
      const pitches = SETS.map((set) => cloth[`${set}Pitch`]);
      pitches.forEach((pitch, at) => (inputs[at].valueAsNumber = rounded(CENTIMETER / pitch)));
      note.textContent = `${pitches.map((pitch) => rounded(INCH / pitch)).join(" × ")} per inch. ${sourceOf(cloth, draft)}`;
    },
  };
}
