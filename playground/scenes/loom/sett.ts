import { CLOTH_PARAMETERS, type ClothPlugin } from "babylonjs-natural-materials";
import { meanOf } from "../../../src/basics/sums.js";
import { element } from "../../controls/dom.js";
import { labelled, rounded } from "../../controls/fields.js";
import { defaultSpacingOf } from "../../files/draft.js";
import type { ChangeOptions } from "../../state/state.js";
import { attempt } from "../../status.js";
import type { Options } from "../subject.js";
import { SETS, type WorkingDraft } from "./workingDraft.js";

const [CENTIMETER, INCH] = [0.01, 0.0254];
const NOUNS = { warp: "Ends", weft: "Picks" };

function sourceOf({ recipe }: ClothPlugin, draft: WorkingDraft): string {
  const usual = defaultSpacingOf(draft);
  if (recipe.threadPitch ?? recipe.warpPitch ?? recipe.weftPitch)
    return usual ? `The draft says ${rounded(CENTIMETER / usual)} per cm, probably only its program's default.` : "";
  if (!draft.warp.spacing && !draft.warp.spacings) return "The draft gives no sett, so this is the fabric's.";
  return `The sett is the draft's${usual ? ", and probably only its program's default" : ""}.`;
}

/** The draft at the sett that is seen. */
export function withSett(draft: WorkingDraft, cloth: ClothPlugin): WorkingDraft {
  const { recipe } = cloth;
  const [warp, weft] = SETS.map((set) => {
    const { colors, spacing, spacings, thickness, thicknesses } = draft[set];
    if (!(recipe[`${set}Pitch`] ?? recipe.threadPitch) && (spacing || spacings)) return draft[set];
    const pitch = cloth[`${set}Pitch`];
    const known = spacings?.filter((each) => each !== null) ?? [];
    const scale = pitch / (meanOf(known) || spacing || pitch);
    const scaled = (lengths: (number | null)[]): (number | null)[] => lengths.map((length) => length && scale * length);
    return {
      colors,
      spacing: pitch,
      ...(spacings && cloth[`${set}Spacing`] === "drafted" && { spacings: scaled(spacings) }),
      ...(thickness && { thickness: scale * thickness }),
      ...(thicknesses && { thicknesses: scaled(thicknesses) }),
    };
  });
  return { ...draft, warp, weft };
}

/** The threads to a centimeter, each way. A change keeps the proportions of an unevenly spaced draft. */
export function settControls(
  cloth: ClothPlugin,
  tune: (options: Options, how: ChangeOptions) => unknown,
): { element: HTMLElement; show(draft: WorkingDraft): void } {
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
        if (!(count >= fewest && count <= most)) {
          const typed = input.value;
          input.valueAsNumber = rounded(CENTIMETER / cloth[`${set}Pitch`]);
          throw new RangeError(`${NOUNS[set]} per cm is "${typed}"; it must be from ${fewest} to ${most}.`);
        }
        const options = { [`${set}Pitch`]: CENTIMETER / count, [`${set}Spacing`]: "drafted" };
        return tune(options, { says: `${NOUNS[set]} per cm: ${count}.` });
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
