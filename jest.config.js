export default {
  testMatch: ["<rootDir>/tests/**/*.test.js"],
  // Other browsers, engines and builds of Babylon, which have a command of their own.
  testPathIgnorePatterns: ["<rootDir>/tests/portability/"],
  modulePathIgnorePatterns: ["<rootDir>/.cache/"],
  transform: {},
  testEnvironment: "./tests/support/environment.js",
  globalSetup: "./tests/support/setup.js",
  globalTeardown: "./tests/support/teardown.js",
  reporters: ["default", "./tests/support/tally.js"],
  // A worker mostly waits for a browser, so it takes more of them than cores to keep both engines' labs busy.
  maxWorkers: 4,
  testSequencer: "./tests/support/sequencer.js",
  testTimeout: 480_000,
};
