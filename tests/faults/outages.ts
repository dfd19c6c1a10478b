import { spawnSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { afterFile, temporaryDirectory } from '../support/files.ts';
import { startPostgres } from '../support/postgres.ts';
import { runOrThrow } from '../support/process.ts';
import type { TestServer } from '../support/server.ts';
import { preload, serve } from './fixture.ts';

/** A running server, and a way to take its store from it and give it back. */
export interface Outage {
  method: string;
  server: TestServer;
  begin(): unknown;
  end(): unknown;
}

const DISK_BYTES = 8 * 1024 * 1024;

/** A disk that really fills, where this user may mount one. Otherwise no file of the server's may grow. */
export async function fullDisk(): Promise<Outage> {
  const dir = temporaryDirectory();
  const databaseUrl = `file:${join(dir, 'askwell.db')}`;
  if (spawnSync('mount', ['-t', 'tmpfs', '-o', `size=${DISK_BYTES}`, 'tmpfs', dir]).status === 0) {
    afterFile(() => runOrThrow('umount', [dir]));
    const filler = join(dir, 'filler');
    return {
      method: 'a full tmpfs',
      server: await serve({ databaseUrl }),
      begin: () => expect(() => writeFileSync(filler, Buffer.alloc(DISK_BYTES))).toThrow('ENOSPC'),
      end: () => rmSync(filler),
    };
  }
  const env = { NODE_OPTIONS: preload('console.error(`pid ${process.pid}`)') };
  const server = await serve({ databaseUrl, env });
  const pid = /^pid (\d+)$/m.exec(server.output)![1]!;
  // Only the soft limit, which any user may lift again.
  const limit = (bytes: string) => runOrThrow('prlimit', ['--pid', pid, `--fsize=${bytes}:`]);
  return { method: 'a file-size limit', server, begin: () => limit('0'), end: () => limit('unlimited') };
}

export async function stoppedPostgres(): Promise<Outage> {
  const postgres = await startPostgres();
  // The rate limit stays on, as its counts are in the same database.
  const env = { ASKWELL_RATE_LIMIT: '100000/60' };
  const server = await serve({ databaseUrl: await postgres.createDatabase(), env });
  return {
    method: 'an immediate shutdown',
    server,
    begin: () => postgres.stop('immediate'),
    end: postgres.start,
  };
}
