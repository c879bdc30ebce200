// Finds the values that no measure gives. Layers of a material add their variances, so a few renders with one value
// changed tell nearly what any mix of such changes would do. The best mix is worked out, tried, and probed anew.
import { Clamp, Lerp } from "@babylonjs/core/Maths/math.scalar.functions.js";
import { meanOf, sumOf } from "../basics/sums.js";
import type { SurfaceRecipe } from "../apply/surfaces.js";
import { stopsBetween, type Bands } from "./likeness.js";
import { bestOf, listOf, rounded } from "./numbers.js";
import { missesOf, type Knob, type Start } from "./plan.js";

/** How far a probe moves a knob in each round, as a share of its range. */
const REACHES = [0.35, 0.25, 0.18, 0.12, 0.08, 0.05];
/** What moving a knob over its whole range must gain, in stops. It keeps what the photo does not tell as in the preset. */
const PRICE = 0.012;
/** A knob whose probes change no band by so many stops is left alone. */
const IDLE = 0.02;
/** Stops within which a miss is squared, so that knobs can gain together what none gains alone. */
const ROUNDING = 0.08;
/** A probe sees one seed, and each has a figure of its own. So earlier rounds count for this share of what it tells. */
const REMEMBERED = 0.5;
const SWEEPS = 12;
const STEPS = 6;

/** What a search may ask for. */
export interface Renders {
  /** The mean over all the seeds. */
  judge(recipe: SurfaceRecipe): Promise<Bands>;
  /** One render, which tells what changes between two recipes. */
  probe(recipe: SurfaceRecipe, round: number): Promise<Bands>;
  /** Whether so many more of each are allowed. */
  allows(judgments: number, probes: number): boolean;
}

/** A knob's place is from 0 to 1 over its range. */
type Places = readonly number[];

const valueAt = ({ low, high }: Knob, place: number): number =>
  low > 0 ? low * (high / low) ** place : low + (high - low) * place;

const placeOf = ({ low, high, start }: Knob): number =>
  Clamp(low > 0 ? Math.log(start / low) / Math.log(high / low) : (start - low) / (high - low));

/** For each of some places that a knob could have, each band's variance against that at its present place. */
type Choices = { place: number; ratios: readonly number[] }[];

/** For each band, the share by which its contrast grows over a knob's whole range. */
type Slopes = readonly number[];

const slopesOf = (step: number, base: Bands, probed: Bands): Slopes =>
  base.map((power, band) => (Math.sqrt((probed[band] + 1e-4) / (power + 1e-4)) - 1) / step);

const blended = (first: Slopes, second: Slopes, share: number): Slopes =>
  first.map((slope, band) => Lerp(slope, second[band], share));

function choicesToward(from: number, to: number, slopes: Slopes): Choices {
  return listOf(STEPS, (step) => {
    const moved = ((step + 1) / STEPS) * (to - from);
    return { place: from + moved, ratios: slopes.map((slope) => Math.max(1 + moved * slope, 0) ** 2) };
  });
}

/** What several knobs add is summed. What they take away is multiplied, since none can take more than is there. */
function predict(bands: Bands, chosen: Choices): Bands {
  return bands.map((power, band) => {
    let [left, added] = [1, 0];
    for (const { ratios } of chosen) {
      if (ratios[band] < 1) left *= ratios[band];
      else added += ratios[band] - 1;
    }
    return power * (left + added * Math.sqrt(left));
  });
}

export class Search {
  private readonly homes: Places;
  private places: Places;
  private bands!: Bands;
  private readonly idle = new Set<number>();
  private readonly slopes = new Map<number, Slopes>();

  constructor(
    private readonly start: Start,
    private readonly renders: Renders,
  ) {
    this.places = this.homes = start.knobs.map(placeOf);
  }

  get recipe(): SurfaceRecipe {
    return this.recipeAt(this.places);
  }

  async run(): Promise<void> {
    this.bands = await this.renders.judge(this.recipe);
    for (const [round, reach] of REACHES.entries()) {
      if (
        this.idle.size === this.places.length ||
        !this.renders.allows(2, 1 + 2 * (this.places.length - this.idle.size))
      )
        return;
      const aim = this.solve(await this.probe(round, reach));
      if (!(await this.moveTo(aim))) await this.moveTo(aim.map((place, at) => (place + this.places[at]) / 2));
    }
  }

  private recipeAt(places: Places): SurfaceRecipe {
    const values = this.start.knobs.map((knob, at) => {
      const moved =
        knob.low > 0 ? rounded(valueAt(knob, places[at]), 2) : Math.round(100 * valueAt(knob, places[at])) / 100;
      return [knob.name, places[at] === this.homes[at] ? knob.start : moved];
    });
    return this.start.recipeWith(Object.fromEntries(values) as Record<string, number>);
  }

  private priceOf(places: Places): number {
    return (
      PRICE * sumOf(places.map((place, at) => (this.start.knobs[at].price ?? 1) * Math.abs(place - this.homes[at])))
    );
  }

  private async probe(round: number, reach: number): Promise<Choices[]> {
    const { places, renders } = this;
    const base = await renders.probe(this.recipe, round);
    const all: Choices[] = [];
    for (const [knob, place] of places.entries()) {
      const choices: Choices = [{ place, ratios: base.map(() => 1) }];
      const [known, sides] = [this.slopes.get(knob), [] as Slopes[]];
      let most = 0;
      for (const to of this.idle.has(knob) ? [] : [Clamp(place - reach), Clamp(place + reach)]) {
        if (Math.abs(to - place) < reach / 4) continue;
        const probed = await renders.probe(this.recipeAt(places.map((each, at) => (at === knob ? to : each))), round);
        most = Math.max(most, ...stopsBetween(base, probed).map(Math.abs));
        const seen = slopesOf(to - place, base, probed);
        sides.push(blended(seen, known ?? seen, REMEMBERED));
        choices.push(...choicesToward(place, to, sides[sides.length - 1]));
      }
      if (sides.length > 0) this.slopes.set(knob, blended(sides[0], sides[sides.length - 1], 0.5));
      if (most < IDLE) this.idle.add(knob);
      all.push(choices);
    }
    return all;
  }

  private solve(all: readonly Choices[]): Places {
    const chosen = all.map(([present]) => present);
    const meritOf = (mix: Choices): number =>
      -meanOf(missesOf(this.start, predict(this.bands, mix)).map((stops) => Math.hypot(stops, ROUNDING))) -
      this.priceOf(mix.map(({ place }) => place));
    // Small steps at first, or the knob that comes first would take what a later one does better.
    for (let sweep = 0; sweep < SWEEPS; sweep++) {
      all.forEach((choices, knob) => {
        const near = choices.filter((_, at) => at === 0 || (at - 1) % STEPS <= sweep);
        chosen[knob] = bestOf(near, (choice) => meritOf(chosen.map((each, at) => (at === knob ? choice : each))));
      });
    }
    return chosen.map(({ place }) => place);
  }

  /** Whether that was better. If not, it stays where it was. */
  private async moveTo(places: Places): Promise<boolean> {
    const bands = await this.renders.judge(this.recipeAt(places));
    const [before, after] = [
      [this.bands, this.places],
      [bands, places],
    ].map(([each, where]) => meanOf(missesOf(this.start, each).map(Math.abs)) + this.priceOf(where));
    if (after < before) [this.places, this.bands] = [places, bands];
    return after < before;
  }
}
