import { expect, test } from 'vitest';
import { startServer } from '../support/server.ts';
import { buildSite } from '../support/site.ts';

const PRINT_MODULES = `import { registerHooks } from 'node:module';
registerHooks({ load: (url, context, next) => (console.log('loaded', url), next(url, context)) });`;
const OWNERS_SIDE = /^loaded \S*\/(src\/studio|better-auth|@modelcontextprotocol|dist\/server)\/\S*/gm;

test('a server that only takes answers loads neither the Studio, nor its libraries, nor Astro', async () => {
  const files = {
    'content/surveys/hello.yaml': 'name: Hello\nfields: [{ key: name, type: text, label: Name }]',
  };
  const server = await startServer(await buildSite({ name: 'start-up', files }), {
    env: { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(PRINT_MODULES)}` },
  });
  const page = await (await fetch(`${server.url}/f/hello`)).text();
  expect(page).toContain('<form');
  expect(page).not.toMatch(/studio/i);
  const body = new URLSearchParams({ name: 'Sample' });
  expect((await fetch(`${server.url}/api/v1/f/hello/page`, { method: 'POST', body })).status).toBe(201);
  await expect.poll(() => server.output).toContain('set-up?token=');
  expect(server.output.match(OWNERS_SIDE)).toBeNull();

  await fetch(`${server.url}/studio`);
  await expect.poll(() => server.output).toMatch(/^loaded \S*\/src\/studio\//m);
});
