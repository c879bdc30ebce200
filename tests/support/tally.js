import { mkdirSync, writeFileSync } from "node:fs";

/** Leaves the counts in a file, for .ci/run to end on. A test file that cannot load counts as a failure. */
export default class Tally {
  onRunComplete(_, { numPassedTests, numFailedTests, numRuntimeErrorTestSuites, numPendingTests }) {
    const skipped = numPendingTests > 0 ? `, ${numPendingTests} skipped` : "";
    mkdirSync(".cache", { recursive: true });
    writeFileSync(
      ".cache/tally",
      `${numPassedTests} passed, ${numFailedTests + numRuntimeErrorTestSuites} failed${skipped}\n`,
    );
  }
}
