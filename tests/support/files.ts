import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll } from 'vitest';

export type Files = Record<string, string | Uint8Array>;

const cleanups: (() => unknown)[] = [];

export async function cleanUp() {
  for (const cleanup of cleanups.splice(0).reverse()) await cleanup();
}

/** The benchmark uses this harness too, outside Vitest. */
export const IS_TEST = Boolean(process.env.VITEST);

if (IS_TEST) afterAll(cleanUp);

/** Runs `cleanup` after the current test file, latest first. */
export function afterFile(cleanup: () => unknown) {
  cleanups.push(cleanup);
}

/** A new folder, by default outside the checkout, that is removed after the test file. */
export function temporaryDirectory(parent = tmpdir()) {
  mkdirSync(parent, { recursive: true });
  const dir = realpathSync(mkdtempSync(join(parent, 'askwell-')));
  afterFile(() => rmSync(dir, { recursive: true, force: true, maxRetries: 3 }));
  return dir;
}

export function writeFiles(dir: string, files: Files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), content);
  }
}
