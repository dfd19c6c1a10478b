/**
 * There are two kinds of test file. One named `*.e2e.test.ts` may use a built site, the compiled command, a browser
 * or PostgreSQL. Every other is quick: `npm run test:quick` runs it, and the helpers refuse it those things.
 */
import { basename } from 'node:path';
import { expect } from 'vitest';
import { IS_TEST } from './files.ts';

export const END_TO_END = '.e2e.test.ts';

/** Under `npm run test:quick`, a suite that every engine takes runs on SQLite alone. */
export const IS_QUICK_RUN = IS_TEST && process.env.MODE === 'quick';

/** Throws in a quick test file, under `npm test` too. */
export function refuseIfQuick(need: string) {
  const file = IS_TEST ? basename(expect.getState().testPath!) : undefined;
  if (!file || file.endsWith(END_TO_END)) return;
  throw new Error(`${file} needs ${need}, so it must be named ${file.replace('.test.ts', END_TO_END)}.`);
}
