import { mkdirSync, writeFileSync } from "node:fs";

/** Leaves the counts in a file, for .ci/run to add up. A test file that cannot load counts as a failure. */
export default class Tally {
  onRunComplete(_, { numPassedTests, numFailedTests, numRuntimeErrorTestSuites, numPendingTests }) {
    mkdirSync(".cache", { recursive: true });
    writeFileSync(
      ".cache/tally",
      `${numPassedTests} ${numFailedTests + numRuntimeErrorTestSuites} ${numPendingTests}\n`,
    );
  }
}
