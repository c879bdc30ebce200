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
  evenTwill: drawdown("evenTwill", 4, 4, (end, pick) => (3 * end + pick) % 4 < 2),
  weftTwill: drawdown("weftTwill", 4, 4, (end, pick) => (3 * end + pick) % 4 < 1),
  brokenTwill: drawdown("brokenTwill", 4, 4, (end, pick) => ([0, 1, 3, 2][end] + pick) % 4 < 2),
  diamondTwill: drawdown("diamondTwill", 8, 8, (end, pick) => (Math.abs(end - 4) + Math.abs(pick - 4)) % 4 < 2),
  hopsack: drawdown("hopsack", 4, 4, (end, pick) => ((end >> 1) + (pick >> 1)) % 2 === 1),
  longSatin: drawdown("longSatin", 8, 8, (end, pick) => (3 * end + pick) % 8 !== 0),
  sateen: drawdown("sateen", 5, 5, (end, pick) => (2 * end + pick) % 5 === 0),
};

export type WeaveName = keyof typeof WEAVES;

/** The weaves whose wales are so short and even that the shader averages them in closed form. */
export const SIMPLE_WEAVES: readonly unknown[] = [
  "plain",
  "basket",
  "twill",
  "denimTwill",
  "herringbone",
  "satin",
  "evenTwill",
];
