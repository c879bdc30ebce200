/** One repeat of an interlacing. The shader draws any of these, of any size. */
export interface Drawdown {
  /** Drawdowns with one key are the same. */
  readonly key: string;
  /** The warp threads, from left to right. */
  readonly ends: number;
  /** The weft threads. */
  readonly picks: number;
  /** Pick by pick, 1 where the warp is on top and 0 where the weft is. */
  readonly warpUp: Uint8Array;
}

export function drawdown(
  key: string,
  ends: number,
  picks: number,
  isWarpUp: (end: number, pick: number) => boolean,
): Drawdown {
  const warpUp = Uint8Array.from({ length: ends * picks }, (_, at) =>
    Number(isWarpUp(at % ends, Math.floor(at / ends))),
  );
  return { key, ends, picks, warpUp };
}

/** 1 where the warp is on top, at any crossing of the endless cloth. */
export function crossingAt({ ends, picks, warpUp }: Drawdown, end: number, pick: number): number {
  const wrap = (index: number, count: number): number => ((index % count) + count) % count;
  return warpUp[wrap(pick, picks) * ends + wrap(end, ends)];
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
  const mean = (valueAt: (end: number, pick: number, up: number) => number): number =>
    weave.warpUp.reduce((sum, up, at) => sum + valueAt(at % weave.ends, Math.floor(at / weave.ends), up), 0) /
    weave.warpUp.length;
  const changes = (right: number, above: number): number =>
    mean((end, pick, up) => up ^ crossingAt(weave, end + right, pick + above));
  const [rising, falling] = [changes(1, 1), changes(1, -1)];
  return {
    warpUp: mean((_end, _pick, up) => up),
    crimp: [changes(0, 1), changes(1, 0)],
    lean: (rising - falling) / (rising + falling || 1),
  };
}
