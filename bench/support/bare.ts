import { once } from 'node:events';
import { afterFile } from '../../tests/support/files.ts';
import { startProcess } from '../../tests/support/process.ts';

/** Runs `bare-server.ts` as its own process, as the server that it is compared with runs. */
export async function startBareServer(...args: string[]): Promise<{ port: number }> {
  const { child } = startProcess(process.execPath, ['bench/support/bare-server.ts', ...args]);
  afterFile(() => child.kill());
  const [port] = await once(child.stdout, 'data', { signal: AbortSignal.timeout(30_000) });
  return { port: Number(port) };
}
