/** One repeat of an interlacing. The shader draws any of these, of any size. */
export interface Drawdown {
  /** Drawdowns with one key are the same. */
  readonly key: string;
  /** The warp threads, from left to right. */
  readonly ends: number;
  /** The weft threads, from the bottom up. */
  readonly picks: number;
  /** Each kind of end, with a bit for each pick that is 1 where the warp is on top. */
  readonly columns: readonly Uint32Array[];
  /** The kind of each end. */
  readonly kinds: readonly number[];
}

/** More crossings than this are averaged from a sample. */
const MOST_AVERAGED = 2 ** 15;

export function emptyColumn(picks: number): Uint32Array {
  return new Uint32Array(Math.ceil(picks / 32));
}

export function setBit(column: Uint32Array, pick: number): void {
  column[pick >> 5] |= 1 << (pick & 31);
}

export function bitAt(column: Uint32Array, pick: number): number {
  return (column[pick >> 5] >>> (pick & 31)) & 1;
}

export function drawdown(
  key: string,
  ends: number,
  picks: number,
  isWarpUp: (end: number, pick: number) => boolean,
): Drawdown {
  const kinds = Array.from({ length: ends }, (_, end) => end);
  const columns = kinds.map((end) => {
    const column = emptyColumn(picks);
    for (let pick = 0; pick < picks; pick++) if (isWarpUp(end, pick)) setBit(column, pick);
    return column;
  });
  return { key, ends, picks, columns, kinds };
}

export function wrap(index: number, count: number): number {
  return ((index % count) + count) % count;
}

/** 1 where the warp is on top, at any crossing of the endless cloth. */
export function crossingAt({ ends, picks, columns, kinds }: Drawdown, end: number, pick: number): number {
  return bitAt(columns[kinds[wrap(end, ends)]], wrap(pick, picks));
}

/** What is left of a drawdown from far away. */
export interface Averages {
  /** The share of the crossings that have the warp on top. */
  readonly warpUp: number;
  /** How often, per crossing, an end and a pick go from one face to the other. */
  readonly crimp: readonly [number, number];
  /** 1 for wales that fall to the right, −1 for those that rise, and 0 where they do neither or both. */
  readonly lean: number;
}

export function averagesOf(weave: Drawdown): Averages {
  const crossings = weave.ends * weave.picks;
  const samples = Math.min(crossings, MOST_AVERAGED);
  const mean = (valueAt: (end: number, pick: number) => number): number => {
    let sum = 0;
    for (let sample = 0; sample < samples; sample++) {
      // The golden ratio keeps the samples out of step with any repeat.
      const at = samples === crossings ? sample : Math.floor(((sample * 0.6180339887498949) % 1) * crossings);
      sum += valueAt(at % weave.ends, Math.floor(at / weave.ends));
    }
    return sum / samples;
  };
  const changes = (right: number, above: number): number =>
    mean((end, pick) => crossingAt(weave, end, pick) ^ crossingAt(weave, end + right, pick + above));
  const [rising, falling] = [changes(1, 1), changes(1, -1)];
  return {
    warpUp: mean((end, pick) => crossingAt(weave, end, pick)),
    crimp: [changes(0, 1), changes(1, 0)],
    lean: (rising - falling) / (rising + falling || 1),
  };
}
