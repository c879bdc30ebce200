import usual from "../../jest.config.js";

export default {
  ...usual,
  rootDir: "../..",
  testMatch: ["<rootDir>/tests/browsers/*.test.js"],
  testPathIgnorePatterns: [],
};
