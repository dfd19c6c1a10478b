import { expect, test } from 'vitest';
import { launchBrowser } from './browser.ts';
import { startPostgres } from './postgres.ts';
import { runCli } from './server.ts';
import { buildSite } from './site.ts';

test.each([
  ['a browser', () => launchBrowser()],
  ['PostgreSQL', () => startPostgres()],
  ['a site', () => buildSite({ name: 'refused' })],
  ['the compiled command', () => runCli(['--help'])],
])('a quick file is refused %s, and told its other name', async (need, start) => {
  await expect(start()).rejects.toThrow(new RegExp(`${need}.*must be named kinds\\.e2e\\.test\\.ts`));
});
