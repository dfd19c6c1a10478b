import { once } from 'node:events';
import type { Server } from 'node:http';
import type { RunningApp } from '../current.ts';

/** Shorter than the ten seconds that Docker allows. */
const STOP_GRACE_MS = 8_000;

async function drain(server: Server): Promise<void> {
  // Node keeps a connection open if it was busy at `close`, and goes on serving it.
  server.prependListener('request', (_request, response) => response.setHeader('Connection', 'close'));
  const sweep = setInterval(() => server.closeIdleConnections(), 50);
  const deadline = setTimeout(() => server.closeAllConnections(), STOP_GRACE_MS);
  await once(server.close(), 'close');
  clearInterval(sweep);
  clearTimeout(deadline);
}

/** Lets requests under way finish, then closes the store. */
export async function stopServer(server: Server, running: RunningApp): Promise<void> {
  running.services.log.info('The server is stopping');
  await drain(server);
  await running.close();
  running.services.log.info('The server stopped');
}

export function stopOnSignal(stop: () => Promise<void>): void {
  // A terminal and npm may each send the signal, so a second one must not cut the stop short.
  let stopping: Promise<void> | undefined;
  for (const signal of ['SIGTERM', 'SIGINT']) {
    // The site's own code may hold timers or connections that would keep the process alive.
    process.on(signal, () => {
      stopping ??= stop().then(() => process.exit());
    });
  }
}
