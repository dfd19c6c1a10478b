import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { describe, expect, test } from 'vitest';
import { saveFilter } from '../../src/results/where/saved.ts';
import { setStatus } from '../../src/store/submissions/status.ts';
import { startStudio } from '../studio/support.ts';
import { afterFile } from '../support/files.ts';
import { startPostgres } from '../support/postgres.ts';
import { addPeople, INBOX, LOS_ANGELES, TENTH } from './people.ts';

const postgres = await startPostgres();

describe.each([
  ['SQLite', undefined],
  ['PostgreSQL', postgres.url],
])('on %s', async (_name, databaseUrl) => {
  const studio = await startStudio({ databaseUrl });
  const viewer = await studio.signIn('viewer');
  const namesIn = await addPeople(studio);
  const client = new Client({ name: 'test', version: '1' });
  const requestInit = { headers: { Authorization: `Bearer ${await studio.token()}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL('/mcp', studio.url), { requestInit }));
  afterFile(() => client.close());

  /** The inbox, a download, the command and a tool. */
  function ask(filter: Record<string, string>) {
    const flags = Object.entries(filter).flatMap(([key, value]) => [`--${key}`, value]);
    return Promise.all([
      ...['', '/export/csv'].map(async (path) => {
        const response = await viewer.fetch(`${INBOX}${path}?${new URLSearchParams(filter)}`);
        return { isRefused: response.status === 400, text: await response.text() };
      }),
      studio
        .cli(['export', 'everything', ...flags])
        .then(({ code, stdout, stderr }) => ({ isRefused: code === 1 && !stdout, text: stdout + stderr })),
      client
        .callTool({ name: 'list_submissions', arguments: { form: 'everything', ...filter } })
        .then((result) => ({ isRefused: !!result.isError, text: JSON.stringify(result) })),
    ]);
  }

  test.each([
    [
      { from: '10 December 2025', to: TENTH.to, timezone: LOS_ANGELES, outcome: 'complete' },
      ['Noon', 'Late'],
    ],
    [{ ...TENTH, where: "not (talks <= 2 and role == 'staff')", language: 'en' }, ['Noon']],
  ])('%j finds the same in every way', async (filter, expected) => {
    for (const { isRefused, text } of await ask(filter))
      expect([isRefused, namesIn(text)]).toEqual([false, expected]);
  });

  test('a fault has the same cause in every way', async () => {
    for (const { isRefused, text } of await ask({ where: 'talk > 2' })) {
      expect([isRefused, namesIn(text)]).toEqual([true, []]);
      expect(text).toMatch(/Did you mean `?talks`?\?/);
    }
  });

  test('the commands take a saved filter, and drop no condition', async () => {
    const { db } = studio.store;
    await saveFilter(db, 'everything', 'The tenth', {
      ...TENTH,
      timezone: LOS_ANGELES,
      where: 'answered(role)',
    });
    const spam = await studio.submit('everything', { role: 'staff' });
    await setStatus(db, 'everything', [spam], 'spam', viewer);
    const [narrowed, widened, unknown, twice, summary] = await Promise.all([
      studio.cli(['export', 'everything', '--saved', 'the Tenth', '--where', 'talks > 1 or attending']),
      studio.cli(['export', 'everything', '--saved', 'The tenth', '--to', 'today']),
      studio.cli(['export', 'everything', '--saved', 'Tenth']),
      studio.cli(['export', 'everything', '--where', 'talks > 2', '--where', 'attending']),
      studio.cli(['summary', 'everything', '--saved', 'The tenth']),
    ]);
    expect(JSON.parse(summary.stdout).total).toBe(2);
    expect(namesIn(narrowed.stdout)).toEqual(['Noon']);
    expect([namesIn(widened.stdout), widened.stdout.includes(spam)]).toEqual([['Noon', 'Late'], false]);
    expect([unknown.stdout, twice.stdout]).toEqual(['', '']);
    expect(unknown.stderr).toContain('It has: “The tenth”');
    expect(twice.stderr).toContain('Give --where once');
  });
});
