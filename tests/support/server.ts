import { once } from 'node:events';
import { connect } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterFile, temporaryDirectory } from './files.ts';
import { freePort, HOST } from './ports.ts';
import { ROOT, run, startProcess, type Env } from './process.ts';
import { ASTRO, ensureLibrary } from './site.ts';
import { readSubmissions } from './stored.ts';

export const CLI = join(ROOT, 'lib/src/cli/main.js');

/** Runs the compiled `askwell`, whatever the exit code. */
export async function runCli(args: string[], options?: Parameters<typeof run>[2]) {
  await ensureLibrary();
  return run(process.execPath, [CLI, ...args], options);
}

const START_LIMIT_MS = 120_000;

export interface ServerOptions {
  /** `askwell serve` (the default), the adapter's own server, or `astro dev` on a `draftSite`. */
  mode?: 'serve' | 'stock' | 'dev';
  env?: Env;
  /** For a restart: an earlier server's `databaseUrl`. By default the store is new and empty. */
  databaseUrl?: string;
  /** For a restart, or when the origin must be known beforehand: see `freePort`. */
  port?: number;
  /** The CLI's script, where it is not this checkout's. */
  cli?: string;
}

export type TestServer = Awaited<ReturnType<typeof startServer>>;

/** Runs a site's server as a real process on a loopback port, until `stop` or the end of the test file. */
export async function startServer(site: { dir: string }, options: ServerOptions = {}) {
  const { mode = 'serve', cli = CLI } = options;
  const port = options.port ?? (await freePort());
  const databaseUrl = options.databaseUrl ?? `file:${join(temporaryDirectory(), 'askwell.db')}`;
  const context = {
    cwd: site.dir,
    env: { HOST, PORT: String(port), ASKWELL_DATABASE_URL: databaseUrl, ...options.env },
  };
  const args = {
    serve: [cli, 'serve'],
    stock: ['dist/server/entry.mjs'],
    dev: [ASTRO, 'dev', '--ignore-lock', '--host', HOST, '--port', String(port)],
  }[mode];
  const { child, output, finished } = startProcess(process.execPath, args, context);
  const stop = (signal: NodeJS.Signals = 'SIGTERM') => {
    child.kill(signal);
    return finished;
  };
  afterFile(() => stop('SIGKILL'));

  const deadline = Date.now() + START_LIMIT_MS;
  // Vite listens on the port for a moment, to see that it is free, before the dev server does.
  while ((mode === 'dev' && !output().includes(`${port}/`)) || !(await isListening(port))) {
    if (child.exitCode !== null || child.signalCode !== null || Date.now() > deadline) {
      throw new Error(`The server (${mode}) did not start:\n${(await stop('SIGKILL')).output}`);
    }
    await sleep(25);
  }

  return {
    /** The origin, with no slash at the end. */
    url: `http://${HOST}:${port}`,
    port,
    pid: child.pid!,
    databaseUrl,
    /** What the server has printed so far. */
    get output() {
      return output();
    },
    /** Sends a signal and waits for the exit. */
    stop,
    /** Runs `askwell` in the site's folder against this server's store, whatever the exit code. */
    cli: (cliArgs: string[]) => run(process.execPath, [cli, ...cliArgs], context),
    submissions: (handle: string) => readSubmissions(context.env.ASKWELL_DATABASE_URL, site.dir, handle),
  };
}

async function isListening(port: number) {
  const socket = connect(port, HOST);
  try {
    await once(socket, 'connect');
    return true;
  } catch {
    return false;
  } finally {
    socket.destroy();
  }
}
