import { setTimeout as sleep } from 'node:timers/promises';
import { runOrThrow } from '../../tests/support/process.ts';
import { FRESH, rawRequest, runLoad } from '../support/load.ts';
import type { Target } from '../support/rates.ts';
import { median, type Result } from '../support/result.ts';
import { ANSWERS, HANDLE, pagePost, serveFixture, storeOnDisk } from '../support/submit.ts';

const MINUTES = 5;
const SAMPLES_A_MINUTE = 30;
const CONNECTIONS_EACH = 16;

export default async function measureMemory(): Promise<Result> {
  const server = await serveFixture(storeOnDisk());
  const loads = traffic(server.port).map((target) =>
    runLoad({ ...target, connections: CONNECTIONS_EACH, seconds: MINUTES * 60 }),
  );
  const [minutes, results] = await Promise.all([sampleEachMinute(server.pid), Promise.all(loads)]);
  const [stored, ...others] = results.map(({ responses }) => responses);
  const warm = minutes[1]!;
  return {
    description:
      `the server's resident memory in MB, as each minute's median, against the second minute.\n` +
      `It stored ${stored} submissions, and answered ${others.reduce((sum, count) => sum + count)} other requests.`,
    rows: minutes.map((value, index) => ({
      name: `minute ${index + 1}`,
      value,
      ...(index > 1 && { ratios: [value / warm], ratioAtMost: 1.1 }),
    })),
  };
}

/** No two requests of a kind are alike, so a cache with no bound would show. */
function traffic(port: number): Target[] {
  const json = { Authorization: `Bearer ${HANDLE}`, 'Content-Type': 'application/json' };
  const form = { Accept: 'text/html', 'Content-Type': 'application/x-www-form-urlencoded' };
  const unknownKey = JSON.stringify({ ...ANSWERS, [`extra${FRESH}`]: 1 });
  return [
    pagePost({ port }),
    { port, isRefused: true, request: rawRequest('POST /api/v1/submit', json, unknownKey) },
    { port, request: rawRequest(`GET /f/${HANDLE}?visit=${FRESH}`, {}) },
    {
      port,
      isRefused: true,
      request: rawRequest(`POST /api/v1/f/${HANDLE}/page`, form, `fullName=${FRESH}`),
    },
  ];
}

async function sampleEachMinute(pid: number): Promise<number[]> {
  const start = performance.now();
  const samples: number[] = [];
  while (samples.length < MINUTES * SAMPLES_A_MINUTE) {
    await sleep(Math.max(0, start + (samples.length * 60_000) / SAMPLES_A_MINUTE - performance.now()));
    const { stdout } = await runOrThrow('ps', ['-o', 'rss=', '-p', String(pid)]);
    samples.push((Number(stdout) * 1024) / 1e6);
  }
  return Array.from({ length: MINUTES }, (_, minute) =>
    median(samples.slice(minute * SAMPLES_A_MINUTE, (minute + 1) * SAMPLES_A_MINUTE)),
  );
}
