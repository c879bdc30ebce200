import usual from "../../jest.config.js";

export default {
  ...usual,
  rootDir: "../..",
  testMatch: ["<rootDir>/tests/portability/*.test.js"],
  testPathIgnorePatterns: [],
};
