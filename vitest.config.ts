import { defineConfig } from 'vitest/config';

export default defineConfig({
  // By default Vitest leaves one core free, which on two cores doubles the time.
  test: { include: ['test/**/*.test.ts'], maxWorkers: '100%', testTimeout: 120_000, hookTimeout: 300_000 },
});
