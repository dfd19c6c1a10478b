import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Client } from '@modelcontextprotocol/client';
import readWorkbook from 'read-excel-file/node';
import { expect } from 'vitest';
import { temporaryDirectory } from '../support/files.ts';
import type { TestServer } from '../support/server.ts';
import type { studioClient } from './clients.ts';

export interface Readers {
  cli: TestServer['cli'];
  studio: ReturnType<typeof studioClient>;
  mcp: Client;
}

/** Line ends and the byte order mark stay in, since programs that read an export depend on them. */
const linesOf = (text: string) => text.split('\n');

/** Each row is one line of JSON, which keeps the cells' types. */
async function cellsOf(workbook: Buffer) {
  const sheets = await readWorkbook(workbook, { trim: false });
  return sheets.flatMap(({ sheet, data }) => [`# ${sheet}`, ...data.map((row) => JSON.stringify(row))]);
}

/** Takes one reading of a store: `askwell ARGUMENTS`, `studio PATH` or `mcp TOOL JSON`. */
export async function read({ cli, studio, mcp }: Readers, reading: string): Promise<unknown> {
  const [surface, ...words] = reading.split(' ') as [string, string, ...string[]];
  const isWorkbook = reading.includes('xlsx');
  if (surface === 'mcp') {
    const [name, ...json] = words;
    return (await mcp.callTool({ name, arguments: JSON.parse(json.join(' ')) })).structuredContent;
  }
  if (surface === 'studio') {
    const response = await studio.get(words[0]);
    const body = Buffer.from(await response.arrayBuffer());
    if (response.status !== 200) throw new Error(`${reading} gave ${response.status}:\n${body}`);
    return isWorkbook ? cellsOf(body) : linesOf(body.toString());
  }
  const out = isWorkbook && join(temporaryDirectory(), 'export.xlsx');
  const { code, stdout, output } = await cli(out ? [...words, '--out', out] : words);
  if (code !== 0) throw new Error(`${reading} failed:\n${output}`);
  return out ? cellsOf(readFileSync(out)) : linesOf(stdout);
}

/** Every record within it may have more keys. */
function atLeast(value: any): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(atLeast);
  return expect.objectContaining(
    Object.fromEntries(Object.entries(value).map(([key, each]) => [key, atLeast(each)])),
  );
}

/** The release left an empty repeat out of its figures. Now it has no entries. */
function summarised(question: any): unknown {
  const { type, shown, answered, bars, statistics } = question;
  if (type !== 'repeat' || shown === answered) return atLeast(question);
  const none = shown - answered;
  const sum = Math.round(statistics.mean * answered);
  return atLeast({
    ...question,
    bars: [{ label: '0', count: none }, ...bars],
    statistics: { min: 0, max: statistics.max, count: shown, sum },
  });
}

/** JSON may gain keys. This is a released reading with those that it has gained: all that it holds is complete. */
export function withGainedKeys(reading: string, released: any): unknown {
  if (reading.includes('jsonl'))
    return released.map((line: string) => line.replace(/"status":"\w+",/, '$&"outcome":"complete",'));
  const completed = (submission: object) => ({ ...submission, outcome: 'complete' });
  const outcomes = (complete: number) => ({ complete, screened: 0, over_quota: 0, waiting: 0, cancelled: 0 });
  const counted = (form: any) => {
    const { new: unread, reviewed, resolved, archived } = form.submissions;
    return { ...form, outcomes: outcomes(unread + reviewed + resolved + archived) };
  };
  switch (reading.split(' ', 2).join(' ')) {
    case 'mcp list_forms':
      return { ...released, forms: released.forms.map(counted) };
    case 'mcp list_submissions':
      return { ...released, submissions: released.submissions.map(completed) };
    case 'mcp get_submission':
      return { ...released, submission: completed(released.submission) };
    case 'mcp summarize_form':
      return {
        ...completed(released),
        outcomes: outcomes(released.total),
        timezone: 'UTC',
        questions: released.questions.map(summarised),
      };
    default:
      return released;
  }
}
