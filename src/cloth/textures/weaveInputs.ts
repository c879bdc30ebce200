// All that the shader needs of a weave and its yarns. It is kept, as every change of any option asks for it again.
import type { Values } from "../../recipe/parameters.js";
import type { CLOTH_PARAMETERS } from "../parameters.js";
import type { CountedOrder } from "../colorOrder.js";
import { UNUSED } from "../../gpu/dataTexture.js";
import { averagesOf } from "../../drafts/drawdown.js";
import { drawdownTexture, picksPerRow } from "./drawdownTexture.js";
import { figureTexture, type Figure } from "./figureTexture.js";
import { orderTexture } from "./orderTexture.js";
import { remembered } from "../../basics/remembered.js";
import { commonPeriod } from "../../drafts/repeats.js";
import type { Structure, YarnRepeats } from "../../drafts/structure.js";
import { MOST_DIFFUSED, threadsOf, withDiffusion, type Threads } from "../threads.js";
import { structureFor } from "../../drafts/weave.js";
import { SIMPLE_WEAVES } from "../../drafts/namedWeaves.js";

const NO_FIGURE: Figure = {
  figure: UNUSED,
  figureRepeat: [1, 1],
  figureTexel: 0,
  figureIsSpaced: [0, 0],
  figureIsDyed: [0, 0],
};

const inputsFor = remembered(({ drawdown, ...drafted }: Structure) => {
  const { crimp: changes, ...averages } = averagesOf(drawdown);
  const crossings = drawdownTexture(drawdown);
  // These hold even while a color or a pitch overrides the draft's, so that neither compiles a program.
  const varies = (key: keyof YarnRepeats): boolean => drafted.warp[key].length > 1 || drafted.weft[key].length > 1;
  const isYarnDrafted = varies("colors") || varies("spacings") || varies("thicknesses");
  return remembered((warp: Threads) =>
    remembered((weft: Threads) => {
      const isSimple = SIMPLE_WEAVES.includes(drawdown.key) && !isYarnDrafted;
      const isTabby = isSimple && drawdown.key === "plain";
      const structures = { orders: isYarnDrafted || warp.isOrdered || weft.isOrdered, spacing: varies("spacings") };
      const { orders, ...ordered } = orderTexture(warp, weft);
      const { figure, ...figured } =
        isTabby && warp.count * weft.count === 1 ? NO_FIGURE : figureTexture(drawdown, averages.warpUp, warp, weft);
      const uniforms = {
        ...averages,
        closest: [warp, weft].map(({ spacings }) => 1 / spacings.reduce((a, b) => Math.min(a, b))),
        changes,
        ...ordered,
        ...figured,
        repeat: [drawdown.ends, drawdown.picks],
        picksPerRow: picksPerRow(drawdown),
        wale: [1, 0].map((axis) => (isSimple ? 2 / changes[axis] : 0)),
      };
      // The threads after which the colors and the spacing repeat too.
      const period = [commonPeriod(drawdown.ends, warp.count), commonPeriod(drawdown.picks, weft.count)];
      return {
        uniforms,
        structures,
        isSimple,
        isTabby,
        period,
        sets: [warp, weft],
        textures: { drawdown: crossings, orders, figure },
      };
    }),
  );
});

type WeaveInputs = ReturnType<ReturnType<ReturnType<typeof inputsFor>>>;

export function weaveInputsOf(values: Values<typeof CLOTH_PARAMETERS>): WeaveInputs {
  const structure = structureFor(values.weave);
  const warp = threadsOf(structure.warp, values.warpOrder as CountedOrder, values.warpSpacing);
  const weft = threadsOf(structure.weft, values.weftOrder as CountedOrder, values.weftSpacing);
  const gain = MOST_DIFFUSED * values.diffusion;
  return inputsFor(structure)(withDiffusion(warp, gain))(withDiffusion(weft, gain));
}
