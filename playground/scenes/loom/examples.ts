import { CLOTH_PATTERNS, type ClothOptions, type Draft } from "babylonjs-natural-materials";

const single = (numbers: readonly number[]): number[][] => numbers.map((number) => [number]);
/** Out to a point and back, without repeating either turn. */
const pointed = (half: readonly number[]): number[] => [...half, ...half.slice(1, -1).reverse()];
const dyed = (color: string, threads: number): string[] => new Array<string>(threads).fill(color);

/** Blocks of pattern floats over a plain ground, treadled as it is threaded. */
function overshot(): Draft {
  // Each block takes turns on two shafts, and shares its last end with the next.
  const threading = pointed([1, 2, 1, 2, 1, 2, 3, 2, 3, 4, 1, 2, 3, 4, 3, 4, 3, 4, 1, 4, 1, 4, 1, 4, 1]);
  const blocks = threading.map((shaft, at) => {
    const next = threading[(at + 1) % threading.length];
    return (shaft % 4) + 1 === next ? shaft : next;
  });
  const treadling = blocks.flatMap((block, at) => [block, 5 + (at % 2)]);
  return {
    title: "Overshot",
    ends: threading.length,
    picks: treadling.length,
    threading: single(threading),
    tieup: [[3, 4], [1, 4], [1, 2], [2, 3], [1, 3], [2, 4]], // prettier-ignore
    treadling: single(treadling),
    warp: { colors: dyed("#e2d9c4", threading.length), spacing: 0.00125 },
    weft: {
      colors: treadling.map((treadle) => (treadle > 4 ? "#e2d9c4" : "#1f3058")),
      spacings: treadling.map((treadle) => (treadle > 4 ? 0.00016 : 0.00109)),
    },
  };
}

/** A twill on eight shafts that turns both ways. */
export function gooseEye(): Draft {
  const order = pointed([1, 2, 3, 4, 5, 6, 7, 8, 1, 2, 3, 4, 5, 6, 7, 8, 1]);
  const tieup = Array.from({ length: 8 }, (_, treadle) => [0, 1, 2, 5].map((step) => ((treadle + step) % 8) + 1));
  return {
    title: "Goose eye",
    ends: order.length,
    picks: order.length,
    threading: single(order),
    tieup,
    treadling: single(order),
    warp: { colors: dyed("#ddd2ba", order.length), spacing: 0.0011 },
    weft: { colors: dyed("#9a3b26", order.length), spacing: 0.0011 },
  };
}

/** Squares of warp-faced and weft-faced satin, on a dobby loom. */
function damask(): Draft {
  const blocks = [0, 0, 0, 0, 1, 0, 1, 1, 1, 1, 0, 1].flatMap((block) => new Array<number>(5).fill(block));
  const liftplan = blocks.map((block, pick) =>
    Array.from({ length: 10 }, (_, at) => at + 1).filter((shaft) => {
      const isWarpFaced = Number(shaft > 5) === block;
      // The two satins mirror each other, so that their floats stop cleanly at the border.
      const isBound = (2 * (shaft > 5 ? 10 - shaft : shaft - 1) + (block ? 4 - (pick % 5) : pick)) % 5 === 3;
      return isWarpFaced !== isBound;
    }),
  );
  return {
    title: "Damask",
    ends: blocks.length,
    picks: blocks.length,
    threading: single(blocks.map((block, end) => 5 * block + (end % 5) + 1)),
    liftplan,
    warp: { colors: dyed("#b98f3e", blocks.length), spacing: 0.0006 },
    weft: { colors: dyed("#6d5a2c", blocks.length), spacing: 0.0006 },
  };
}

/** What the loom offers. The first is on it at the start. */
export const EXAMPLES: Readonly<Record<string, ClothOptions>> = {
  overshot: { fabric: "linen", cover: 0.96, weave: overshot() },
  gooseEye: { fabric: "herringbone", weave: gooseEye() },
  damask: { fabric: "silk", weave: damask() },
  stripes: { fabric: "canvas", threadPitch: 0.0008, ...CLOTH_PATTERNS.stripes },
  boldStripe: { fabric: "canvas", ...CLOTH_PATTERNS.boldStripe },
  gingham: { fabric: "fineLinen", ...CLOTH_PATTERNS.gingham },
  houndstooth: { fabric: "wool", threadPitch: 0.0014, ...CLOTH_PATTERNS.houndstooth },
  glenCheck: { fabric: "herringbone", ...CLOTH_PATTERNS.glenCheck },
  logCabin: { fabric: "linen", ...CLOTH_PATTERNS.logCabin },
  tartan: { fabric: "wool", threadPitch: 0.0009, ...CLOTH_PATTERNS.tartan },
};
