import { join } from 'node:path';
import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

const LONGEST = /\/tests\/(package\/|model\/|other-browsers\/|faults\/kill|export\/memory)/;

function turnOf({ moduleId }: TestSpecification): number {
  if (LONGEST.test(moduleId)) return 0;
  return moduleId.endsWith('.e2e.test.ts') ? 1 : 2;
}

/** So that no long file ends the run alone. In a fresh clone Vitest can only go by size, and the longest are small. */
class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    return (await super.sort(files)).toSorted((a, b) => turnOf(a) - turnOf(b));
  }
}

export default defineConfig(({ mode }) => ({
  test: {
    // tests/support/kinds.ts says what makes a file quick.
    include: [mode === 'quick' ? 'tests/**/!(*.e2e).test.ts' : 'tests/**/*.test.ts'],
    sequence: { sequencer: LongestFirst },
    // The tests often wait on other processes, so more workers than cores still helps.
    maxWorkers: 3,
    // A worker loads each package once. The set-up file gives each test file its own copy of our modules.
    isolate: false,
    fsModuleCache: true,
    fsModuleCachePath: '.cache/transformed',
    globalSetup: ['tests/support/global-setup.ts'],
    setupFiles: ['tests/support/setup.ts'],
    // Generous, because end-to-end tests build sites and start browsers, often on two busy cores.
    testTimeout: 60_000,
    hookTimeout: 300_000,
    expect: { poll: { timeout: 10_000 } },
    env: {
      ASTRO_TELEMETRY_DISABLED: '1',
      ASTRO_DISABLE_UPDATE_CHECK: 'true',
      NODE_COMPILE_CACHE: join(import.meta.dirname, '.cache/compiled'),
    },
  },
}));
