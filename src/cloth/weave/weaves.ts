import { drawdown } from "./drawdown.js";

const HERRINGBONE_BAND = 8;

/** A 2/2 twill that turns about, with a clean break, every few ends. */
function herringbone(end: number, pick: number): boolean {
  const step = end < HERRINGBONE_BAND ? end : 2 * HERRINGBONE_BAND + 1 - end;
  return (step + pick) % 4 < 2;
}

export const WEAVES = {
  plain: drawdown("plain", 2, 2, (end, pick) => (end + pick) % 2 === 1),
  basket: drawdown("basket", 4, 2, (end, pick) => ((end >> 1) + pick) % 2 === 1),
  twill: drawdown("twill", 3, 3, (end, pick) => (end + pick) % 3 < 2),
  denimTwill: drawdown("denimTwill", 4, 4, (end, pick) => (3 * end + pick) % 4 < 3),
  herringbone: drawdown("herringbone", 2 * HERRINGBONE_BAND, 4, herringbone),
  satin: drawdown("satin", 5, 5, (end, pick) => (2 * end + pick) % 5 !== 0),
};
