import { deepStrictEqual } from 'node:assert';
import { agent, type Agent } from '../../tests/support/agent.ts';
import { launchBrowser, newPage } from '../../tests/support/browser.ts';
import { startServer } from '../../tests/support/server.ts';
import { buildSite } from '../../tests/support/site.ts';
import type { Result, Row } from '../support/result.ts';
import { ANSWERS, HANDLE, readFixture } from '../support/submit.ts';

/** Each set, with the tool that it registers last. */
const SETS = { read: 'list_forms', full: 'list_forms', basic: 'submit_form' };

const bytesOf = (value: unknown): number => Buffer.byteLength(JSON.stringify(value));

async function catalogueRow(set: string, assistant: Agent): Promise<Row> {
  const tools = (await assistant.tools()).map(({ name, description, inputSchema, annotations }) => ({
    name,
    description,
    inputSchema,
    annotations,
  }));
  return { name: `${set} catalogue (${tools.length} tools), bytes`, value: bytesOf(tools) };
}

/** Reads the whole form, as a careful agent would, and then submits it. */
async function complete(assistant: Agent): Promise<Row[]> {
  const exchanges: [request: object, result: object][] = [];
  async function call(name: string, input: object): Promise<{ next_offset?: number }> {
    const result = await assistant.call(name, input);
    if (!result.success) throw new Error(`${name} failed: ${JSON.stringify(result)}`);
    exchanges.push([{ name, input }, result]);
    return result;
  }
  let offset: number | undefined;
  do offset = (await call('describe_form', { offset })).next_offset;
  while (offset);
  await call('submit_form', ANSWERS);
  const total = (side: 0 | 1): number => exchanges.reduce((sum, each) => sum + bytesOf(each[side]), 0);
  return [
    { name: 'to complete it, calls', value: exchanges.length, atMost: 2 },
    { name: 'to complete it, bytes sent', value: total(0) },
    { name: 'to complete it, bytes received', value: total(1) },
  ];
}

export default async function measureAgent(): Promise<Result> {
  const definition = readFixture(`${HANDLE}.yaml`);
  const files = Object.keys(SETS).map((set) => [
    `content/surveys/${set}.yaml`,
    `${definition}agents: ${set}\n`,
  ]);
  const server = await startServer(
    await buildSite({ name: 'bench-agent', files: Object.fromEntries(files) }),
  );
  const page = await newPage(await launchBrowser({ webmcp: 'flag' }));
  const assistant = await agent(page);
  const rows: Row[] = [];
  for (const [set, last] of Object.entries(SETS)) {
    await page.goto(`${server.url}/f/${set}`);
    await assistant.tool(last);
    rows.push(await catalogueRow(set, assistant));
  }
  rows.push(...(await complete(assistant)));
  deepStrictEqual(
    (await server.submissions('basic')).map(({ answers }) => answers),
    [ANSWERS],
  );
  return {
    description: 'the 20-question form through Chromium’s WebMCP, as UTF-8 bytes of compact JSON.',
    rows,
  };
}
