export { matchSwatch, type Match, type MatchOptions } from "./matchSwatch.js";
export { renderSwatch, type SwatchOptions } from "./renderSwatch.js";
