export default {
  testMatch: ["<rootDir>/tests/**/*.test.js"],
  modulePathIgnorePatterns: ["<rootDir>/.cache/"],
  transform: {},
  globalSetup: "./tests/support/setup.js",
  reporters: ["default", "./tests/support/tally.js"],
  testTimeout: 240_000,
};
