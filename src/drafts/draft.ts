/** The most that a draft may hold. The largest seen in use has 1285 ends and 3058 picks, in 366 kB. */
export const DRAFT_LIMITS = { threads: 10_000, shafts: 256, treadles: 10_000, bytes: 16 * 2 ** 20 } as const;

/** The yarns of a warp or a weft. Lists have an entry for each thread, and `null` where the draft says nothing. */
export interface DraftYarns {
  /** As `"#rrggbb"`. Three digits will do, and the `#` may be left out. */
  colors?: (string | null)[];
  /** The meters from one thread to the next, unless `spacings` says otherwise. */
  spacing?: number;
  spacings?: (number | null)[];
  /** A thread's width in meters, unless `thicknesses` says otherwise. */
  thickness?: number;
  thicknesses?: (number | null)[];
}

/** A weaver's draft, as plain JSON. Shafts and treadles are numbered from 1, as they are on a loom. */
export interface Draft {
  title?: string;
  /** The warp threads that it declares, used or not. */
  ends: number;
  /** The weft threads that it declares. */
  picks: number;
  /** The loom that it declares. The lists below may use more. */
  shafts?: number;
  treadles?: number;
  /** Whether the shafts that a pick names rise, as they do by default, or sink. */
  risingShed?: boolean;
  /** For each end, its shafts. */
  threading: number[][];
  /** For each pick, its shafts. A draft has either this, or a tie-up and a treadling. */
  liftplan?: number[][];
  /** For each treadle, its shafts. */
  tieup?: number[][];
  /** For each pick, its treadles. */
  treadling?: number[][];
  warp?: DraftYarns;
  weft?: DraftYarns;
}

/** The lists of shafts that a pick moves. */
export function liftsOf({ liftplan, tieup, treadling }: Draft, pick: number): readonly (readonly number[])[] {
  return liftplan ? [liftplan[pick]] : (treadling?.[pick].map((treadle) => tieup?.[treadle - 1] ?? []) ?? []);
}
