import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterFile, temporaryDirectory } from '../../tests/support/files.ts';
import { ROOT, runOrThrow } from '../../tests/support/process.ts';
import type * as Submit from './submit.ts';

/** The benchmark's own helpers as an earlier commit had them, which build and serve that commit's code. */
export async function atCommit(commit: string): Promise<typeof Submit> {
  const folder = temporaryDirectory(join(ROOT, '.cache'));
  const archive = join(folder, 'source.tar');
  await runOrThrow('git', ['archive', '--output', archive, commit], { cwd: ROOT });
  await runOrThrow('tar', ['-xf', archive], { cwd: folder });
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'));
  afterFile((await import(join(folder, 'tests/support/files.ts'))).cleanUp);
  return import(join(folder, 'bench/support/submit.ts'));
}
