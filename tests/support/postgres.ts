import { execFile, execFileSync, spawn, type ChildProcess } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { chownSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';
import { ensurePostgres } from '../../scripts/launcher/postgres.mjs';
import { afterFile, temporaryDirectory } from './files.ts';
import { refuseIfQuick } from './kinds.ts';
import { freePort, HOST } from './ports.ts';

const SHUTDOWN = { fast: 'SIGINT', immediate: 'SIGQUIT' } as const;

export type Postgres = Awaited<ReturnType<typeof startCluster>>;

/** PostgreSQL refuses to run as root. */
function unprivileged() {
  if (process.getuid?.() !== 0) return undefined;
  const idOf = (flag: string) => Number(execFileSync('id', [flag, 'nobody'], { encoding: 'utf8' }));
  return { uid: idOf('-u'), gid: idOf('-g') };
}

/** Runs one statement on a connection of its own, and gives its rows. */
export async function queryOnce(url: string, text: string) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(text)).rows;
  } finally {
    await client.end();
  }
}

/** A new cluster on loopback that lasts for the test file. */
export async function startPostgres() {
  refuseIfQuick('PostgreSQL');
  return startCluster();
}

/** As `startPostgres`, for a suite that every engine takes and that leaves this one out of a quick run. */
export async function startCluster() {
  const bin = await ensurePostgres();
  const dir = temporaryDirectory();
  const [data, passwordFile, password] = [join(dir, 'data'), join(dir, 'password'), randomUUID()];
  writeFileSync(passwordFile, password);
  const user = unprivileged();
  if (user) for (const path of [dir, passwordFile]) chownSync(path, user.uid, user.gid);
  const options = { ...user, cwd: dir, env: { PATH: process.env.PATH, LC_ALL: 'C' } };
  const access = ['--username=askwell', `--pwfile=${passwordFile}`, '--auth=scram-sha-256'];
  await promisify(execFile)(join(bin, 'initdb'), [data, '--encoding=UTF8', '--no-sync', ...access], options);

  const port = await freePort();
  const urlOf = (database: string) => `postgres://askwell:${password}@${HOST}:${port}/${database}`;
  const url = urlOf('postgres');
  let server: ChildProcess | undefined;
  let databases = 0;

  /** After `stop()`, it comes back with the same data and port. */
  async function start() {
    if (server) return;
    const args = ['-D', data, '-h', HOST, '-p', String(port), '-k', '', '-c', 'shared_buffers=32MB'];
    const child = spawn(join(bin, 'postgres'), args, { ...options, stdio: ['ignore', 'ignore', 'pipe'] });
    server = child;
    child.once('exit', () => (server = undefined));
    await new Promise<void>((resolve, reject) => {
      let log = '';
      child.once('error', reject);
      child.once('close', () => reject(new Error(`PostgreSQL did not start:\n${log}`)));
      child.stderr.on('data', (chunk) => {
        log = log.slice(-4000) + chunk;
        if (log.includes('ready to accept connections')) resolve();
      });
    });
  }

  /** `immediate` is as a crash: the next start recovers from the log. */
  async function stop(mode: keyof typeof SHUTDOWN = 'fast') {
    if (server?.kill(SHUTDOWN[mode])) await once(server, 'exit');
  }

  /** The URL of a new, empty database. */
  async function createDatabase() {
    const name = `store_${++databases}`;
    await queryOnce(url, `create database ${name}`);
    return urlOf(name);
  }

  afterFile(() => stop('immediate'));
  await start();
  return { url, createDatabase, stop, start };
}
