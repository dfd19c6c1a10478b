import type { Definition } from '../../src/engine/form.ts';
import type { Answers } from '../../src/engine/submission.ts';
import { parseFilter } from '../../src/results/filter.ts';
import { summarise, type SummaryOptions } from '../../src/results/summary/summarise.ts';
import { listTexts, type TextsWanted } from '../../src/results/summary/text-pages.ts';
import type { NewSubmission } from '../../src/store/submissions/rows.ts';
import { define } from '../parity/app.ts';
import { openForTest, submission } from '../store/fixtures.ts';

export const poll = (...fields: string[]) =>
  define('poll', `fields:\n${fields.map((field) => `  - { ${field} }\n`).join('')}`);

export const times = <Item>(count: number, item: Item): Item[] => Array<Item>(count).fill(item);

/** The last version is today's. Filters are given as a tool's arguments. */
export async function storeOf(url: string, ...versions: Definition[]) {
  const store = await openForTest(url);
  await store.saveVersions(versions);
  const definition = versions.at(-1)!;
  const { handle, version } = definition;
  const id = store.formIdOf(definition);
  const form = { id, handle, name: 'Test', workspace: 'default', definition, isLive: true };
  let newest = 0;

  async function add(all: Answers[], { at, ...more }: Partial<NewSubmission> & { at?: string } = {}) {
    await Promise.all(
      all.map((answers) => store.addSubmission(submission({ form: id, version, answers, ...more }))),
    );
    if (at)
      await store.db.updateTable('submissions').set({ submitted_at: at }).where('seq', '>', newest).execute();
    const last = store.db.selectFrom('submissions').select('seq').orderBy('seq', 'desc').limit(1);
    newest = (await last.executeTakeFirstOrThrow()).seq;
  }

  return {
    store,
    form,
    add,
    summary: (options: SummaryOptions = {}, filter = {}): Promise<any> =>
      summarise(store, form, parseFilter(filter), options),
    texts: (wanted: TextsWanted, filter = {}) => listTexts(store, form, parseFilter(filter), wanted),
  };
}
