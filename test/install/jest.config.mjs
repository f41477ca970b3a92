import base from '../../jest.config.mjs';

export default {
  ...base,
  rootDir: '../..',
  testMatch: ['<rootDir>/test/install/*.test.ts'],
  testPathIgnorePatterns: [],
  // An install from git fetches the compilers and builds.
  testTimeout: 600_000,
};
