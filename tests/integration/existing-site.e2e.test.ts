import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { afterFile, temporaryDirectory, writeFiles, type Files } from '../support/files.ts';
import { freePort, HOST } from '../support/ports.ts';
import { runOrThrow, startProcess } from '../support/process.ts';
import { CLI } from '../support/server.ts';
import { ASTRO, draftSite, ensureLibrary } from '../support/site.ts';
import { post, survey } from './sites.ts';

const STORE = ['data/askwell.db', 'data/askwell.db-wal', 'data/askwell.db-shm', 'data/uploads/a'];

const untracked = async (cwd: string) =>
  (await runOrThrow('git', ['ls-files', '--others', '--exclude-standard'], { cwd })).stdout.split('\n');

beforeAll(ensureLibrary);

describe('askwell new', () => {
  const NODE = `import node from '@astrojs/node';
import askwell from 'askwell';
export default { adapter: node({ mode: 'standalone' }), integrations: [askwell()] };`;

  async function runIn(files: Files, ...args: string[]) {
    const cwd = temporaryDirectory();
    writeFiles(cwd, { 'astro.config.mjs': NODE, ...files });
    await runOrThrow('git', ['init'], { cwd });
    const { stdout } = await runOrThrow(process.execPath, [CLI, 'new', 'hello', ...args], { cwd });
    return { cwd, stdout, read: (path: string) => readFileSync(join(cwd, path), 'utf8') };
  }

  test.each([
    ['blog', 'surveys: surveyCollection(),'],
    ['surveys', 'askwellSurveys: surveyCollection(),'],
  ])('advises one more entry beside the collection %s', async (name, entry) => {
    const config = `export const collections = { ${name} };`;
    const { stdout, read } = await runIn({ 'src/content.config.ts': config });
    expect(stdout).toContain(`  ${entry}\n`);
    expect(stdout).not.toMatch(/export const|astro add|integrations/);
    expect(read('src/content.config.ts')).toBe(config);
  });

  test("keeps the site's own adapter, and names what its config lacks", async () => {
    const config = "import vercel from '@astrojs/vercel';\nexport default { adapter: vercel() };";
    const { stdout } = await runIn({ 'astro.config.mjs': config });
    expect(stdout).toMatch(/import askwell from 'askwell'[^]*Keep your adapter.*endpoint/);
    expect(stdout).not.toContain('astro add');
  });

  test('writes the collection in `srcDir`, for the folder that was named', async () => {
    const config = NODE.replace('{ adapter', "{ srcDir: './app', adapter");
    const { cwd, read } = await runIn({ 'astro.config.mjs': config }, '--dir', 'forms');
    expect(read('app/content.config.ts')).toContain('surveys: surveyCollection({ base: "forms" })');
    expect(existsSync(join(cwd, 'src'))).toBe(false);
  });

  test.each<Files>([{}, { 'data/.gitignore': 'scratch', 'data/scratch': '' }])(
    "has git ignore the store, and nothing of the site's: %j",
    async (files) => {
      const { cwd } = await runIn(files);
      writeFiles(cwd, Object.fromEntries([...STORE, 'data/prices.json'].map((path) => [path, ''])));
      expect((await untracked(cwd)).filter((path) => path.startsWith('data/'))).toEqual([
        ...(files['data/.gitignore'] ? ['data/.gitignore'] : []),
        'data/prices.json',
      ]);
    },
  );
});

describe('astro dev, with PORT and the default store', () => {
  let dir: string;
  let url: string;

  beforeAll(async () => {
    ({ dir } = await draftSite({
      name: 'existing',
      config: { server: { port: await freePort() } },
      files: { 'content/surveys/open.yaml': survey('Open'), 'data/prices.txt': '5', '.env': 'A=1' },
    }));
    await runOrThrow('git', ['init'], { cwd: dir });
    const port = await freePort();
    url = `http://${HOST}:${port}`;
    const args = [ASTRO, 'dev', '--ignore-lock', '--host', HOST];
    const dev = startProcess(process.execPath, args, { cwd: dir, env: { PORT: String(port) } });
    afterFile(() => dev.child.kill('SIGKILL') && dev.finished);
    await vi.waitFor(() => expect(dev.output()).toContain('watching for file changes'), 120_000);
    writeFiles(dir, { 'data/uploads/a': 'A photo' });
  });

  test('answers on that port, and git does not see what it stores', async () => {
    expect((await post(`${url}/api/v1/f/open/page`)).status).toBe(201);
    expect(STORE.filter((path) => !existsSync(join(dir, path)))).toEqual([]);
    expect((await untracked(dir)).filter((path) => path.startsWith('data/'))).toEqual(['data/prices.txt']);
  });

  test('thanks for an id that the form does not have claim nothing', async () => {
    const response = await fetch(`${url}/f/open/thanks?id=x`);
    expect([response.status, await response.text()]).toEqual([
      404,
      expect.stringContaining('No saved answers'),
    ]);
    expect((await fetch(`${url}/f/open/thanks`)).status).toBe(200);
  });

  test("does not serve the store's files", async () => {
    for (const path of [...STORE, '.env']) {
      for (const address of [`/${path}`, `/${path}?raw`, `/@fs${dir}/${path}`])
        expect((await fetch(url + address)).status, address).toBe(403);
    }
    expect(await (await fetch(`${url}/data/prices.txt`)).text()).toBe('5');
  });
});
