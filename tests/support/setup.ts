/** Runs before each test file, so that none finds what an earlier file left in the same worker. */
import { vi } from 'vitest';
import { forgetAskwell } from './forget.ts';

vi.resetModules();
vi.useRealTimers();
vi.unstubAllEnvs();
vi.unstubAllGlobals();
forgetAskwell();
