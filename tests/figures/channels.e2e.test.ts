import { describe, expect, test } from 'vitest';
import { connectMcp } from '../released/clients.ts';
import { startStudio } from '../studio/support.ts';
import { startPostgres } from '../support/postgres.ts';

const DATABASES = { SQLite: undefined, PostgreSQL: (await startPostgres()).url };

describe.each(Object.entries(DATABASES))('on %s', async (_, databaseUrl) => {
  const studio = await startStudio({ databaseUrl });
  const mcp = await connectMcp(studio.url, await studio.token());
  await studio.cli(['seed', 'everything', '--count', '150']);
  await studio.submit('note', { note: 'Only this' });

  const call = async (args: object): Promise<any> =>
    (await mcp.callTool({ name: 'summarize_form', arguments: { form: 'everything', ...args } }))
      .structuredContent;

  const command = ({ form = 'everything', ...flags }: Record<string, string>) =>
    studio.cli(['summary', form, ...Object.entries(flags).map(([name, value]) => `--${name}=${value}`)]);

  async function printed(args: Record<string, string>) {
    const { code, stdout, output } = await command(args);
    expect(code, output).toBe(0);
    return JSON.parse(stdout);
  }

  test('the command prints what the tool gives', async () => {
    expect(await printed({ form: 'note' })).toEqual(await call({ form: 'note' }));
    const args = { by: 'role', question: 'score', where: 'age > 30', timezone: 'Asia/Tokyo' };
    const result = await call(args);
    expect(await printed(args)).toEqual(result);
    expect(result).toMatchObject({ split: { by: 'role' }, questions: [{ key: 'score' }] });
    const [{ filter, total }] = result.split.groups;
    expect(total).toBeGreaterThan(0);
    expect(await call(filter)).toMatchObject({ total });
  });

  test.each<Record<string, string>>([{}, { by: 'name' }])(
    'the tool’s results for %o are bounded, and together are what the command prints',
    async (args) => {
      const pages = [await call(args)];
      while (pages.at(-1).next_offset) pages.push(await call({ ...args, offset: pages.at(-1).next_offset }));
      for (const page of pages) expect(JSON.stringify(page).length).toBeLessThan(30_000);
      const pieces = pages.flatMap((page) => page.questions);
      expect(pieces.some((piece) => piece.more_groups)).toBe('by' in args);
      const questions = Array.from(Map.groupBy(pieces, ({ key }) => key).values(), (parts) => ({
        ...parts.at(-1),
        ...(args.by && { groups: parts.flatMap(({ groups }) => groups) }),
      }));
      expect({ ...pages[0], questions, next_offset: undefined }).toEqual(await printed(args));
    },
  );

  test.each<Record<string, string>>([{ by: 'topics' }, { question: 'nope' }, { where: 'scroe > 1' }])(
    'both refuse %o in the same words',
    async (args) => {
      const { success, error } = await call(args);
      expect(success).toBe(false);
      expect(await command(args)).toMatchObject({ code: 1, stdout: '', stderr: `askwell: ${error}\n` });
    },
  );
});
