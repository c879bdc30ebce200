// Eases the strain out of flattened panels: as rigid as possible (Liu, Zhang, Xu, Gotsman and Gortler 2008).
import type { Panels, Places } from "./panels.js";
import { nextCorner } from "../triangles.js";

/** Visits to a face in all, which bounds the time. A dense mesh gets fewer steps. */
const MOST_VISITS = 3e6;
/** Fewer would not repay the time to set them up. */
const FEWEST_STEPS = 8;
const MOST_STEPS = 240;
const STEPS_A_ROUND = 20;
/** Keeps a sliver from making the equations stiff. */
const STIFFEST = 50;

/** The faces' sides as springs, each as stiff as the cotangent of the angle opposite. */
class Springs {
  readonly stiffness: Float64Array;
  /** For each coordinate, the reciprocal of the stiffness of all its springs. */
  readonly give: Float64Array;
  private readonly ends: Uint32Array;

  constructor(
    private readonly panels: Panels,
    private readonly faces: ArrayLike<number>,
  ) {
    const { shapes, corners } = panels;
    this.stiffness = new Float64Array(3 * faces.length);
    this.ends = new Uint32Array(6 * faces.length);
    const totals = new Float64Array(2 * panels.islands.of.length);
    for (let spring = 0; spring < this.stiffness.length; spring++) {
      const face = faces[(spring / 3) | 0];
      const from = 3 * face + (spring % 3);
      const to = nextCorner(from);
      const apex = nextCorner(to);
      let dot = 0;
      for (let axis = 0; axis < 2; axis++)
        dot += (shapes[2 * from + axis] - shapes[2 * apex + axis]) * (shapes[2 * to + axis] - shapes[2 * apex + axis]);
      const stiffness = Math.min(Math.max(dot / (shapes[6 * face + 2] * shapes[6 * face + 5]), 0), STIFFEST);
      this.stiffness[spring] = stiffness;
      this.ends[2 * spring] = 2 * corners[from];
      this.ends[2 * spring + 1] = 2 * corners[to];
      for (let axis = 0; axis < 2; axis++) {
        totals[2 * corners[from] + axis] += stiffness;
        totals[2 * corners[to] + axis] += stiffness;
      }
    }
    this.give = totals.map((total) => (total > 0 ? 1 / total : 0));
  }

  /** The pull on each vertex toward where its faces, turned as they best fit, would have it. */
  pulls(places: Places): Float64Array {
    const { panels, faces, stiffness, ends } = this;
    const { shapes } = panels;
    const pulls = new Float64Array(places.length);
    const [map, turn] = [new Float64Array(4), new Float64Array(2)];
    for (let at = 0; at < faces.length; at++) {
      if (!(panels.work.lies?.[panels.islandOf(faces[at])].isBorder && panels.guide(faces[at], turn, 0))) {
        panels.mapOf(faces[at], places, map);
        const length = Math.sqrt((map[0] + map[3]) ** 2 + (map[1] - map[2]) ** 2) || 1;
        turn[0] = (map[0] + map[3]) / length || 0;
        turn[1] = (map[1] - map[2]) / length || 0;
      }
      const cosine = turn[0];
      const sine = turn[1];
      for (let spring = 3 * at, side = 3 * faces[at]; spring < 3 * at + 3; spring++, side++) {
        const x = shapes[2 * nextCorner(side)] - shapes[2 * side];
        const y = shapes[2 * nextCorner(side) + 1] - shapes[2 * side + 1];
        for (let axis = 0; axis < 2; axis++) {
          const from = ends[2 * spring] + axis;
          const to = ends[2 * spring + 1] + axis;
          const wanted = axis === 0 ? cosine * x - sine * y : sine * x + cosine * y;
          const pull = stiffness[spring] * (wanted - places[to] + places[from]);
          pulls[to] += pull;
          pulls[from] -= pull;
        }
      }
    }
    return pulls;
  }

  /** Fills in how much of the pull a move would take up. */
  respond(move: Float64Array, response: Float64Array): void {
    const { stiffness, ends } = this;
    response.fill(0);
    for (let spring = 0; spring < stiffness.length; spring++) {
      const from = ends[2 * spring];
      const to = ends[2 * spring + 1];
      const x = stiffness[spring] * (move[to] - move[from]);
      const y = stiffness[spring] * (move[to + 1] - move[from + 1]);
      response[to] += x;
      response[to + 1] += y;
      response[from] -= x;
      response[from + 1] -= y;
    }
  }
}

/** Some steps of conjugate gradients toward the places where the pulls balance. */
function settle(springs: Springs, places: Places, steps: number): void {
  const { give } = springs;
  const pulls = springs.pulls(places);
  const move = new Float64Array(places.length);
  const response = new Float64Array(places.length);
  for (let step = 0, before = Infinity, first = 0; step < steps; step++) {
    let strain = 0;
    for (let at = 0; at < pulls.length; at++) strain += give[at] * pulls[at] * pulls[at];
    first ||= strain;
    // Past this, only rounding is left to follow.
    if (!(strain > 1e-12 * first)) return;
    for (let at = 0; at < move.length; at++) move[at] = give[at] * pulls[at] + (strain / before) * move[at];
    before = strain;
    springs.respond(move, response);
    let resistance = 0;
    for (let at = 0; at < move.length; at++) resistance += move[at] * response[at];
    if (!(resistance > 0)) return;
    for (let at = 0; at < move.length; at++) {
      places[at] += (strain / resistance) * move[at];
      pulls[at] -= (strain / resistance) * response[at];
    }
  }
}

export function relax(panels: Panels, faces: ArrayLike<number>, places: Places): void {
  const steps = Math.min(Math.ceil(MOST_VISITS / (faces.length + places.length / 4)), MOST_STEPS);
  if (steps < FEWEST_STEPS) return;
  const springs = new Springs(panels, faces);
  for (let left = steps; left > 0; left -= STEPS_A_ROUND) settle(springs, places, Math.min(left, STEPS_A_ROUND));
}
