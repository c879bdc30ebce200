import usual from "../../jest.config.js";

export default {
  ...usual,
  rootDir: "../..",
  testMatch: ["<rootDir>/tests/portability/*.test.js"],
  testPathIgnorePatterns: [],
  // Each of these has browsers of its own.
  maxWorkers: 2,
};
