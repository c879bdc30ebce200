import { drawdown } from "./drawdown.js";

export const WEAVES = {
  plain: drawdown("plain", 2, 2, (end, pick) => (end + pick) % 2 === 1),
  twill: drawdown("twill", 3, 3, (end, pick) => (end + pick) % 3 < 2),
  satin: drawdown("satin", 5, 5, (end, pick) => (2 * end + pick) % 5 !== 0),
};
