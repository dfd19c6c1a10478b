import { join } from 'node:path';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tests/**/*.test.ts'],
    // The tests mostly wait on other processes, so more workers than cores still helps.
    maxWorkers: 3,
    // A worker loads each package once. The set-up file gives each test file its own copy of our modules.
    isolate: false,
    setupFiles: ['tests/support/setup.ts'],
    // Generous, because end-to-end tests build sites and start browsers, often on two busy cores.
    testTimeout: 60_000,
    hookTimeout: 300_000,
    expect: { poll: { timeout: 10_000 } },
    env: {
      ASTRO_TELEMETRY_DISABLED: '1',
      NODE_COMPILE_CACHE: join(import.meta.dirname, '.cache/compiled'),
    },
  },
});
