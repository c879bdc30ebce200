// Each thread's color, width and place, as shaders/orders.glsl reads them.
import type { TextureSource } from "../../gpu/sharedTextures.js";
import { dataTexture, toHalf, UNUSED, type Texels } from "../../gpu/dataTexture.js";
import type { Threads } from "../threads.js";
import { ORDER_ROW } from "../shaders/cloth.fragment.generated.js";

/** A row of threads has the next one too, to blend with. */
const WIDTH = ORDER_ROW + 1;
/** A pixel that spans this many repeats sees only their mean. */
const REPEATS_TO_MEAN = 4;
/** Uneven spacing is tabled in cells, this many to the narrowest thread if there is room. */
const CELLS_PER_THREAD = 4;
const MOST_CELLS = 2 ** 17;

/** Where a set is in the texture: its threads (0 if it is left out), first row, levels of blur, and cells. */
type Rows = readonly [count: number, row: number, levels: number, cells: number];

function rowsOf({ count, isOrdered, isEven, spacings }: Threads, row: number): Rows {
  if (count === 1 && !isOrdered) return [0, row, 0, 0];
  const narrowest = spacings.reduce((a, b) => Math.min(a, b));
  const cells = isEven ? 0 : Math.min(Math.ceil((CELLS_PER_THREAD * count) / narrowest), MOST_CELLS);
  return [count, row, Math.ceil(2 * Math.log2(REPEATS_TO_MEAN * count)) + 1, cells];
}

const firstCellRow = ([count, row, levels]: Rows): number => row + Math.ceil(count / ORDER_ROW) * levels;
const rowAfter = (rows: Rows): number => firstCellRow(rows) + Math.ceil(rows[3] / ORDER_ROW);

/** The running sums of some values, from 0. */
function runningSums(values: readonly number[]): number[] {
  let sum = 0;
  return [0, ...values.map((value) => (sum += value))];
}

/** The threads that lie before a place, with the fraction of the one that it is on. A place counts mean spacings. */
function threadAt(edges: readonly number[], place: number): number {
  const count = edges.length - 1;
  const repeats = Math.floor(place / count);
  const within = place - repeats * count;
  let [low, high] = [0, count];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (edges[middle] > within) high = middle;
    else low = middle;
  }
  return repeats * count + low + (within - edges[low]) / (edges[low + 1] - edges[low]);
}

/** Every level has a texel for each thread, averaged over √2 times the width of the last, so that none aliases. */
function fillLevels(data: Uint16Array, { colors, spacings, fills }: Threads, [count, row, levels]: Rows): void {
  const edges = runningSums(spacings);
  const sums = [0, 1, 2, 3].map((channel) =>
    runningSums(fills.map((fill, at) => fill * spacings[at] * (channel < 3 ? colors[at][channel] : 1))),
  );
  const sumTo = (sum: readonly number[], thread: number): number => {
    const repeats = Math.floor(thread / count);
    const whole = Math.min(Math.floor(thread - repeats * count), count - 1);
    return repeats * sum[count] + sum[whole] + (thread - repeats * count - whole) * (sum[whole + 1] - sum[whole]);
  };
  for (let line = 0; line * ORDER_ROW < count; line++) {
    for (let x = 0; x <= Math.min(ORDER_ROW, count - line * ORDER_ROW); x++) {
      const thread = (line * ORDER_ROW + x) % count;
      const middle = edges[thread] + spacings[thread] / 2;
      for (let level = 0; level < levels; level++) {
        const width = level === 0 ? spacings[thread] : level === levels - 1 ? count : Math.SQRT2 ** level;
        const [from, to] = [threadAt(edges, middle - width / 2), threadAt(edges, middle + width / 2)];
        const texel = (row + line * levels + level) * WIDTH + x;
        sums.forEach(
          (sum, channel) => (data[4 * texel + channel] = toHalf((sumTo(sum, to) - sumTo(sum, from)) / width)),
        );
      }
    }
  }
}

/** A cell holds the thread at its start, in three parts that half floats keep exactly enough, and the threads in it. */
function fillCells(data: Uint16Array, { spacings }: Threads, rows: Rows): void {
  const [count, , , cells] = rows;
  const edges = runningSums(spacings);
  for (let cell = 0; cell < cells; cell++) {
    const [from, to] = [cell, cell + 1].map((edge) => threadAt(edges, (edge * count) / cells));
    const whole = Math.floor(from);
    const texel = (firstCellRow(rows) + Math.floor(cell / ORDER_ROW)) * WIDTH + (cell % ORDER_ROW);
    data.set([Math.floor(whole / ORDER_ROW), whole % ORDER_ROW, from - whole, to - from].map(toHalf), 4 * texel);
  }
}

export function orderTexture(
  warp: Threads,
  weft: Threads,
): { orders: TextureSource; warpRows: Rows; weftRows: Rows; orderHeight: number } {
  const warpRows = rowsOf(warp, 0);
  const weftRows = rowsOf(weft, rowAfter(warpRows));
  const height = rowAfter(weftRows);
  function fill(): Texels {
    const data = new Uint16Array(4 * WIDTH * height);
    for (const fillPart of [fillLevels, fillCells]) {
      fillPart(data, warp, warpRows);
      fillPart(data, weft, weftRows);
    }
    return { width: WIDTH, height, data };
  }
  const orders = height > 0 ? dataTexture("yarn orders", warp.key + weft.key, fill) : UNUSED;
  return { orders, warpRows, weftRows, orderHeight: Math.max(height, 1) };
}
