import { expect, test } from 'vitest';
import { useStage } from '../browser/stage.ts';
import { agent } from '../support/agent.ts';
import { writeFiles } from '../support/files.ts';
import { startServer } from '../support/server.ts';
import { buildSite, draftSite, failedBuild } from '../support/site.ts';
import { BASIC, FILES, NO_NATIVE, withStandIns } from './fixture.ts';

const options = { webmcp: './src/form-tools.ts' };

const MODULE = `import type { FormToolOptions } from 'askwell/webmcp';
export default async ({ handle }: { handle: string }): Promise<FormToolOptions> => ({
  enabled: true,
  transports: [() => host],
  onRequestApproval: ({ args }) => args.word !== 'no',
  additionalTools: [extra('about_' + handle)],
});`;

const stage = useStage({ webmcp: 'flag' }, () =>
  buildSite({ name: 'webmcp-option', options, files: { ...FILES, 'src/form-tools.ts': MODULE } }),
);

test('the module’s options reach Askwell’s own page, even of a form with agents off', async () => {
  const assistant = await agent(await stage.visit('/f/quiet', {}, withStandIns()));
  await expect.poll(assistant.names).toEqual(['about_quiet', ...BASIC]);
  expect(await assistant.call('submit_form', { word: 'no' })).toMatchObject({ success: false });
  const { id } = await assistant.call('submit_form', { word: 'yes' });
  expect(await stage.server.submissions('quiet')).toMatchObject([{ id }]);
});

test('its transport serves a browser without WebMCP, until the last form leaves', async () => {
  const page = await stage.visit('/two', {}, withStandIns(NO_NATIVE));
  await expect.poll(() => page.evaluate('host.names()')).toContain('list_forms');
  const remove = () => page.evaluate('document.querySelector(".aw").remove(); [host.names(), host.closed]');
  expect(await remove()).toEqual([['about_quiet', ...BASIC], 0]);
  expect(await remove()).toEqual([[], 1]);
});

test('a site’s script cannot take a name that the module holds', async () => {
  const page = await stage.visit('/one', {}, withStandIns());
  const assistant = await agent(page);
  await assistant.tool('about_tea');
  await page.evaluate(
    `registerFormTools('tea', { additionalTools: [extra('about_tea', { execute: () => 1 })] }); 0`,
  );
  expect(await page.evaluate('warnings')).toEqual([expect.stringContaining('another tool')]);
  expect(await assistant.call('about_tea')).toEqual({ success: true, from: 'about_tea' });
});

test('a missing module fails the build by name', async () => {
  const { output } = await failedBuild({ name: 'no-module', options, files: FILES });
  expect(output).toContain("option webmcp names './src/form-tools.ts', but there is no file at");
});

test('dev picks up an edit to the module', async () => {
  const moduleWith = (word: string) => ({
    'src/form-tools.ts': `export default { exposedTo: ['https://${word}.example'] };`,
  });
  const site = await draftSite({ name: 'dev-module', options, files: { ...FILES, ...moduleWith('before') } });
  const { url } = await startServer(site, { mode: 'dev' });
  const text = async (path: string) => (await fetch(url + path)).text();
  const script = async () => text(/\/_askwell\/tools\.\w+\.js/.exec(await text('/f/tea'))![0]);
  await expect.poll(script, { timeout: 40_000 }).toContain('before.example');
  writeFiles(site.dir, moduleWith('after'));
  await expect.poll(script, { timeout: 40_000 }).toContain('after.example');
}, 120_000);
