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

/** The share of the crossings that have the warp on top. */
export function warpShare({ warpUp }: Drawdown): number {
  return warpUp.reduce((sum, up) => sum + up, 0) / warpUp.length;
}
