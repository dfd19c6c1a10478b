import { expect, test } from 'vitest';
import { press, thanked } from '../browser/person.ts';
import { useStage } from '../browser/stage.ts';
import { agent } from '../support/agent.ts';
import { runOrThrow } from '../support/process.ts';
import { buildSite } from '../support/site.ts';
import { BASIC, FILES, NO_NATIVE, withStandIns } from './fixture.ts';

const stage = useStage({ webmcp: 'flag' }, () => buildSite({ name: 'integrators', files: FILES }));

async function visit(path: string, setUp = '') {
  const page = await stage.visit(path, {}, withStandIns(setUp));
  const run = (code: string) => page.evaluate<any>(code);
  return { page, run, poll: (code: string) => expect.poll(() => run(code)) };
}

const words = async () => (await stage.server.submissions('tea')).map(({ answers }) => answers.word);

test.each(['signal', 'handle', 'function', 'name'])('a host that unregisters by %s', async (kind) => {
  const { run, poll } = await visit('/two', NO_NATIVE);
  for (const slow of [false, true]) {
    await run(`host = makeHost('${kind}', ${slow});
      stops = ['tea', 'quiet'].map((form) => registerFormTools(form, { modelContext: host, enabled: true }))`);
    await poll('host.tools.submit_form?.inputSchema.properties.form_id?.enum').toEqual(['tea', 'quiet']);
    await run('stops[0](); stops[0]()');
    await poll('[host.names(), host.tools.submit_form?.inputSchema.required]').toEqual([BASIC, ['word']]);
    expect(await run('host.call("describe_form")')).toMatchObject({ name: 'Quiet' });
    await run('stops[1]()');
    await poll('host.names()').toEqual([]);
  }
  expect(await run('warnings')).toEqual([]);
});

test('clean-up leaves a tool of the same name that the host already had', async () => {
  const { run } = await visit('/one', NO_NATIVE);
  await run(`host = makeHost('name'); host.tools.submit_form = {};
    registerFormTools('tea', { modelContext: host })()`);
  expect(await run('host.names()')).toEqual(['submit_form']);
  expect(await run('warnings')).toEqual([expect.stringContaining('could not register submit_form')]);
});

test('an explicit host comes before the native one, and that before transports', async () => {
  const { page, run } = await visit('/two');
  const assistant = await agent(page);
  await assistant.tool('describe_form');
  await run(`opened = 0; transports = [() => (opened++, makeHost())];
    stop = registerFormTools('quiet', { enabled: true, modelContext: host, transports }); 0`);
  expect(await run('host.call("describe_form")')).toMatchObject({ name: 'Quiet' });
  expect(await assistant.names()).toEqual(BASIC);
  await run(`stop(); registerFormTools('quiet', { enabled: true, transports }); 0`);
  expect((await assistant.call('list_forms')).forms).toHaveLength(2);
  expect(await run('[opened, host.names(), host.closed]')).toEqual([0, [], 0]);
});

test('transports are tried in order, shared by forms, and closed after the last', async () => {
  const { run, poll } = await visit('/two', NO_NATIVE);
  await run(`opened = [];
    transports = [() => null, () => { throw new Error('Down'); }, async () => (opened.push(3), host), () => void opened.push(4)];
    stops = ['tea', 'quiet'].map((form) => registerFormTools(form, { enabled: true, transports }))`);
  await poll('host.names()').toContain('list_forms');
  expect(await run('stops[0](); [opened, host.names(), host.closed]')).toEqual([[3], BASIC, 0]);
  expect(await run('stops[1](); stops[1](); [host.names(), host.closed]')).toEqual([[], 1]);

  await run(`host = makeHost(); registerFormTools('tea', { transports: [async () => host] })()`);
  await poll('[host.added, host.closed]').toEqual([0, 1]);
});

test('owners share one registration until the last cleans up', async () => {
  const { run } = await visit('/one', NO_NATIVE);
  await run(`stops = ['tea', document.querySelector('form'), document.querySelector('input')]
    .map((form) => registerFormTools(form, { modelContext: host }))`);
  expect(await run('stops[0](); stops[0](); stops[1](); [host.added, host.names()]')).toEqual([2, BASIC]);
  expect(await run('stops[2](); host.names()')).toEqual([]);
});

test('`enabled` overrides the set that Askwell’s own script registered', async () => {
  const { page, run } = await visit('/one');
  const assistant = await agent(page);
  await assistant.tool('describe_form');
  for (const [enabled, has, lacks] of [
    ['full', ['submit_form', 'set_field_value', 'list_forms'], []],
    ['read', ['get_field_value'], ['submit_form']],
    [false, [], BASIC],
  ] as const) {
    await run(`stop = registerFormTools('tea', { enabled: ${JSON.stringify(enabled)} }); 0`);
    await expect.poll(assistant.names).toEqual(expect.arrayContaining([...has]));
    for (const name of lacks) await expect.poll(assistant.names).not.toContain(name);
    await run('stop()');
    await expect.poll(assistant.names).toEqual(BASIC);
  }
  expect(await run('warnings')).toEqual([]);
});

test('a set that only reads takes `finish_later` away too', async () => {
  const { page, run } = await visit('/long');
  const assistant = await agent(page);
  await assistant.tool('finish_later');
  await run(`registerFormTools('long', { enabled: 'read' }); 0`);
  await expect.poll(assistant.names).toContain('get_field_value');
  await expect.poll(assistant.names).not.toContain('finish_later');
});

test('a form with agents off stays off unless `enabled` says otherwise', async () => {
  const { run } = await visit('/off');
  const register = (more: string) =>
    run(`registerFormTools('quiet', { modelContext: host, ${more} }); host.names()`);
  expect(await register('additionalTools: [extra("more")]')).toEqual([]);
  expect(await register('enabled: true')).toEqual(BASIC);
});

test('approval binds Askwell’s own tools too, and false or a throw refuses', async () => {
  const early = `asked = []; early = (register) => register('tea', { modelContext: host,
    async onRequestApproval(request) {
      asked.push(request);
      if (request.args.word === 'throw') throw new Error('No');
      return request.args.word !== 'false';
    } });`;
  const { page, run } = await visit('/one', early);
  const assistant = await agent(page);
  await assistant.call('describe_form');
  for (const word of ['false', 'throw']) {
    expect(await assistant.call('submit_form', { word })).toMatchObject({ success: false });
    expect(await page.getByLabel('Tea word').inputValue()).toBe('');
  }
  expect(await assistant.call('submit_form', { word: 'yes' })).toMatchObject({ success: true });
  expect(await run('asked')).toEqual(
    ['false', 'throw', 'yes'].map((word) => ({ name: 'submit_form', args: { word } })),
  );
  expect(await words()).toEqual(['yes']);
});

test('`onFocusRequest` can open what hides the form', async () => {
  const { page, run } = await visit('/one');
  await run(`document.body.hidden = true; registerFormTools('tea', { enabled: 'full',
    async onFocusRequest({ field, form }) {
      await new Promise((done) => setTimeout(done, 20));
      document.body.hidden = false;
      window.seen = [field, form.dataset.askwell];
    } }); 0`);
  await (await agent(page)).call('focus_field', { field: 'word' });
  expect(await run('[...seen, document.activeElement.name]')).toEqual(['word', 'tea', 'word']);
});

test('additional tools get routing, approval and clean-up', async () => {
  const { page, run } = await visit('/two');
  const assistant = await agent(page);
  await page.getByLabel('Quiet word').fill('hush');
  await run(`stop = registerFormTools('quiet', { enabled: true, onRequestApproval: ({ args }) => args.allow,
    additionalTools: [
      extra('echo', { annotations: { consequentialHint: true }, execute: (args, { answers }) => ({ args, answers }) }),
      extra('broken', { execute() { throw new Error('Out of stock'); } }),
    ] }); 0`);
  const call = (name: string, args = {}) => assistant.call(name, { form_id: 'quiet', ...args });
  await assistant.tool('list_forms');
  expect(await call('echo', { allow: true })).toEqual({
    success: true,
    args: { allow: true },
    answers: { word: 'hush' },
  });
  expect(await call('echo', { allow: false })).toMatchObject({ success: false });
  expect(await call('echo', { form_id: 'tea' })).toMatchObject({ success: false });
  expect(await call('broken')).toEqual({ success: false, error: 'Out of stock' });
  await run(`document.querySelector('[data-askwell=quiet]').remove()`);
  await expect.poll(assistant.names).toEqual(BASIC);
});

test('reserved, colliding and malformed tools are refused, and the rest stay', async () => {
  const { run } = await visit('/one', NO_NATIVE);
  await run(`mine = extra('mine'); register = (...additionalTools) => registerFormTools('tea', { modelContext: host, additionalTools });
    stop = register(mine, ...['mine', 'submit_form', 'apply_prefill', 'list_forms', 'a b', undefined].map((name) => extra(name)));
    register(mine); register(extra('mine'), { name: 'idle' }); stop()`);
  expect(await run('host.names()')).toEqual(['describe_form', 'mine', 'submit_form']);
  expect(await run('host.call("describe_form")')).toMatchObject({ name: 'Tea' });
  const reasons = ['another', 'reserved', 'reserved', 'reserved', 'letters', 'letters', 'another', 'execute'];
  expect(await run('warnings')).toEqual(reasons.map((reason) => expect.stringContaining(reason)));
});

test('`exposedTo` holds only the origins that every form allows', async () => {
  const { run } = await visit('/two', NO_NATIVE);
  const expose = (form: string, origins: string[]) =>
    run(
      `registerFormTools('${form}', { enabled: true, modelContext: host, exposedTo: ${JSON.stringify(origins)} }); host.exposedTo`,
    );
  const [a, b] = ['https://a.example', 'https://b.example'];
  expect(await expose('tea', [a, b])).toEqual([a, b]);
  expect(await expose('quiet', [b])).toEqual([b]);
});

test('with no host, or no form, it does nothing', async () => {
  const { page, run } = await visit('/off', NO_NATIVE);
  const before = await page.content();
  await run(
    `registerFormTools('quiet', { enabled: true }); registerFormTools(null)(); registerFormTools('coffee')()`,
  );
  expect(await page.content()).toBe(before);
  expect(await run('warnings')).toEqual([expect.stringContaining('coffee')]);
  await page.getByLabel('Quiet word').fill('alone');
  await press(page);
  await thanked(page);
});

test('on a server it does nothing', async () => {
  const code = `import { registerFormTools } from 'askwell/webmcp';
    const stop = registerFormTools('tea', { modelContext: { registerTool: () => console.log('registered') } });
    stop(); stop(); console.log('done');`;
  const { output } = await runOrThrow(process.execPath, ['--input-type=module', '-e', code]);
  expect(output).toBe('done\n');
});
