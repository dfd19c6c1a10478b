/** A lock on a table holds the publish at that write, and its process is killed there. */
import { join } from 'node:path';
import pg from 'pg';
import { expect, test } from 'vitest';
import { studioSite } from '../studio/support.ts';
import { temporaryDirectory, writeFiles } from '../support/files.ts';
import { queryOnce, startPostgres } from '../support/postgres.ts';
import { startProcess } from '../support/process.ts';
import { CLI, startServer } from '../support/server.ts';
import { liveVersion, published } from './support.ts';

const TEXT = 'name: Changed\nfields: [{ key: note, type: textarea, label: Note }]\n';
const site = await studioSite();
const dir = temporaryDirectory();
writeFiles(dir, { 'note.yaml': TEXT });

function startPublishing(databaseUrl: string, env = {}) {
  const options = { cwd: site.dir, env: { ASKWELL_DATABASE_URL: databaseUrl, ...env } };
  return startProcess(process.execPath, [CLI, 'publish', join(dir, 'note.yaml')], options);
}

async function expectUntouched(server, built: unknown) {
  expect(JSON.parse((await server.cli(['versions', 'note', '--json'])).stdout)).toMatchObject([
    { version: built, live: true },
  ]);
  const restarted = await startServer(site, { databaseUrl: server.databaseUrl });
  expect([await liveVersion(server, 'note'), await liveVersion(restarted, 'note')]).toEqual([built, built]);
  await published([server, restarted], 'note.yaml', TEXT);
}

test('on PostgreSQL, a publish that is killed at any of its writes leaves nothing', async () => {
  const databaseUrl = await (await startPostgres()).createDatabase();
  const server = await startServer(site, { databaseUrl });
  const built = await liveVersion(server, 'note');
  for (const table of ['history', 'live_forms', 'installation']) {
    const blocker = new pg.Client(databaseUrl);
    await blocker.connect();
    await blocker.query(`begin; lock table ${table} in share mode`);
    const { child, finished } = startPublishing(databaseUrl);
    const waiting = `select 1 from pg_locks where not granted and relation = '${table}'::regclass`;
    await expect.poll(() => queryOnce(databaseUrl, waiting), { timeout: 30_000 }).toHaveLength(1);
    child.kill('SIGKILL');
    expect((await finished).stdout).toBe('');
    await blocker.end();
  }
  await expectUntouched(server, built);
});

test('on SQLite, a publish that is killed at its last write leaves nothing', async () => {
  const server = await startServer(site);
  const built = await liveVersion(server, 'note');
  // The preloaded module kills the process as it sends the write that tells the instances.
  const hook = `import { Worker } from 'node:worker_threads';
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message) {
      if (JSON.stringify(message).includes('"last-change"')) process.kill(process.pid, 'SIGKILL');
      postMessage.call(this, message);
    };`;
  const NODE_OPTIONS = `--import=data:text/javascript,${encodeURIComponent(hook)}`;
  expect(await startPublishing(server.databaseUrl, { NODE_OPTIONS }).finished).toMatchObject({
    signal: 'SIGKILL',
    stdout: '',
  });
  await expectUntouched(server, built);
});
