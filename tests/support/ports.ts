import { randomInt } from 'node:crypto';
import getPort, { portNumbers } from 'get-port';

export const HOST = '127.0.0.1';

const PORTS_A_WORKER = 2000;
const worker = Number(process.env.VITEST_POOL_ID ?? 0);

/**
 * A port for a process that will listen some seconds later. Until then nothing holds it, so each
 * worker has a range of its own, below those that the system hands out.
 */
export function freePort() {
  const first = 12_000 + (worker % 10) * PORTS_A_WORKER;
  const ports = portNumbers(first + randomInt(PORTS_A_WORKER / 2), first + PORTS_A_WORKER - 1);
  return getPort({ host: HOST, port: ports, reserve: true });
}
