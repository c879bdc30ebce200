export default {
  testMatch: ["<rootDir>/tests/**/*.test.js"],
  modulePathIgnorePatterns: ["<rootDir>/.cache/"],
  transform: {},
  globalSetup: "./tests/support/setup.js",
  globalTeardown: "./tests/support/teardown.js",
  reporters: ["default", "./tests/support/tally.js"],
  testTimeout: 240_000,
};
