export default {
  testMatch: ['<rootDir>/test/**/*.test.ts'],
  testPathIgnorePatterns: ['<rootDir>/test/(cluster|install)/'],
  moduleNameMapper: { '^#api-schema$': '<rootDir>/src/kubernetes/data/api-schema.json' },
  modulePathIgnorePatterns: ['<rootDir>/dist'],
  transform: { '\\.ts$': ['@swc/jest', { jsc: { target: 'es2023' } }] },
  coverageProvider: 'v8',
  collectCoverageFrom: ['src/**/*.ts'],
  // Jest would use one worker on two cores, and many tests only wait for the command.
  maxWorkers: '100%',
  testTimeout: 60_000,
};
