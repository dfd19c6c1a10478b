import { join } from 'node:path';
import { expect } from 'vitest';
import { temporaryDirectory, writeFiles } from '../support/files.ts';
import type { TestServer } from '../support/server.ts';

type Server = Pick<TestServer, 'url' | 'cli'>;

/** Writes the text to a file outside the site, and runs `askwell publish` on it. */
export function publishText(server: Server, file: string, text: string, ...flags: string[]) {
  const dir = temporaryDirectory();
  writeFiles(dir, { [file]: text });
  return server.cli(['publish', join(dir, file), ...flags]);
}

/** The version that the API describes, or the status of its refusal. */
export async function liveVersion({ url }: Pick<Server, 'url'>, handle: string) {
  const response = await fetch(`${url}/api/v1/form`, { headers: { Authorization: `Bearer ${handle}` } });
  return response.ok ? ((await response.json()) as { version: string }).version : response.status;
}

export async function untilLive(servers: Pick<Server, 'url'>[], handle: string, version: string) {
  for (const server of servers) await expect.poll(() => liveVersion(server, handle)).toBe(version);
}

/** Publishes through the first server's command, waits for all of them, and gives the version. */
export async function published(servers: Server[], file: string, text: string, ...flags: string[]) {
  const { code, stdout, output } = await publishText(servers[0]!, file, text, ...flags);
  expect(code, output).toBe(0);
  await untilLive(servers, file.replace(/\.\w+$/, ''), stdout.trim());
  return stdout.trim();
}

export function post(
  { url }: Pick<Server, 'url'>,
  handle: string,
  answers: object,
  query = '',
  headers = {},
) {
  return fetch(`${url}/api/v1/f/${handle}/page${query}`, {
    method: 'POST',
    headers: { 'Content-Type': 'application/json', ...headers },
    body: JSON.stringify(answers),
  });
}
