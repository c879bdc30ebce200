// One channel of a photo in coarse cells, and what is left of it when a lamp's light and the material's stripes are set aside.
import { sumOf } from "../../basics/sums.js";
import { dotOf, listOf } from "../numbers.js";
import { LIGHT_OF_LEVEL } from "../pixels.js";
import { Cells } from "./cells.js";
import type { Photo } from "./photo.js";

/** A value for each cell that a channel keeps. */
export type Field = readonly number[];
/** From 0 to 1, a spot's height at a place, which is in the photo's long sides. */
export type Bell = (x: number, y: number) => number;

/** Boards, rings and stripes are much the same all along a line, so this share of its mean is put down to them. */
const STREAKED = 0.8;
/** And this share of a bend in the light is put down to a lamp or a lens. All of it would hide a broad spot. */
const BENT = 0.5;
/** A cell is burnt out if this share of its pixels are at this level; and a channel is, if this share of its cells are. */
const BURNT = { level: 254, pixels: 0.3, cells: 0.03 };
/** The share of a cell that must not be clear. */
const WHOLE = 0.9;

const shareOf = (part: Field, field: Field): number => dotOf(part, field) / (dotOf(part, part) + 1e-12);

export const without = (field: Field, part: Field, share = shareOf(part, field)): Field =>
  field.map((value, at) => value - share * part[at]);

export class Channel {
  /** Where the whole cells are, and the share of them that are burnt out. It keeps the others. */
  readonly wholePlaces: readonly (readonly number[])[];
  readonly burntShare: number;
  private readonly cells: Cells;
  private readonly isBurnt: readonly boolean[];
  private readonly kept: readonly number[];
  private readonly places: readonly (readonly number[])[];
  /** For each way that the material runs, the line that each cell is in. */
  private readonly lines: readonly (readonly number[])[];
  /** A level, two slopes and three bends, none of which has a share of another. */
  private readonly slowLight: Field[] = [];

  /** `ways` are turns from the photo's angle. */
  constructor(photo: Photo, channel: number, ways: readonly number[]) {
    const { data, width, height } = photo.pixels;
    const cells = (this.cells = new Cells(photo, (at) => LIGHT_OF_LEVEL[data[4 * at + channel]]));
    const { size, columns, rows, shares } = cells;
    const burnt = new Cells(photo, (at) => Number(data[4 * at + channel] >= BURNT.level));
    this.isBurnt = Array.from(burnt.means, (share) => share > BURNT.pixels);
    const whole = [...shares.keys()].filter((cell) => shares[cell] > WHOLE);
    this.kept = whole.filter((cell) => !this.isBurnt[cell]);
    this.burntShare = 1 - this.kept.length / whole.length;
    const placeOf = (cell: number): number[] =>
      [cell % columns, Math.floor(cell / columns)].map((index) => ((index + 0.5) * size) / Math.max(width, height));
    [this.wholePlaces, this.places] = [whole.map(placeOf), this.kept.map(placeOf)];
    this.lines = ways.map((way) => this.kept.map((cell) => rows + columns + cells.lineOf(cell, photo.angle + way)));
    const terms = this.places.map(([x, y]) => [1, x, y, x * x, x * y, y * y]);
    for (const term of listOf(6, (at) => terms.map((each) => each[at]))) this.slowLight.push(this.unlit(term, 1));
  }

  /** A channel's light in this one's cells. */
  levelsOf(other: Channel): Field {
    return this.kept.map((cell) => other.cells.means[cell]);
  }

  /** Whether it is burnt out in too many of the cells that another keeps. */
  isBurntIn(other: Channel): boolean {
    return other.kept.filter((cell) => this.isBurnt[cell]).length > BURNT.cells * other.kept.length;
  }

  heightsOf(bell: Bell): Field {
    return this.places.map(([x, y]) => bell(x, y));
  }

  /** A field with no slope, and with little of its bends and of what is the same all along a line. */
  unlit(field: Field, bent = BENT): Field {
    const unstreaked = this.lines.reduce((rest: Field, lines) => {
      const [sums, counts] = [0, 1].map(() => new Float64Array(2 * (this.cells.rows + this.cells.columns)));
      lines.forEach((line, at) => {
        sums[line] += rest[at];
        counts[line]++;
      });
      return lines.map((line, at) => rest[at] - (STREAKED * sums[line]) / counts[line]);
    }, field);
    return this.slowLight.reduce(
      (rest: Field, part, term) => without(rest, part, (term < 3 ? 1 : bent) * shareOf(part, rest)),
      unstreaked,
    );
  }

  /** Its mean light at each height of a spot. */
  profileOf(bell: Bell): (height: number) => number {
    const [levels, heights] = [this.levelsOf(this), this.heightsOf(bell)];
    const [rest, broad, narrow] = [levels, heights, heights.map((height) => height ** 2)].map((field) =>
      this.unlit(field),
    );
    // The top of a spot that burns it out is not seen, and its shoulder would bend the rest.
    const peak = this.burntShare > BURNT.cells ? 0 : shareOf(without(narrow, broad), rest);
    const rise = shareOf(broad, rest) - peak * shareOf(broad, narrow);
    const addedAt = (height: number): number => rise * height + peak * height ** 2;
    const bare = levels.map((level, at) => level - addedAt(heights[at]));
    const base = dotOf(heights, bare) / sumOf(heights) || 1;
    return (height) => Math.max(base + addedAt(height), 0);
  }
}
