import type { Definition } from '../../src/engine/form.ts';
import { indexForm } from '../../src/results/blocks/indexer.ts';
import { listSubmissions } from '../../src/results/inbox.ts';
import { chooseColumns, columnsOf } from '../../src/results/table/columns.ts';
import { parseSort } from '../../src/results/table/sort.ts';
import { openForTest, submission } from '../store/fixtures.ts';

export const OWNER = { id: 'owner', name: 'Owner' };

/** The last version is the live one. */
export async function formWith(url: string, ...versions: Definition[]) {
  const store = await openForTest(url);
  for (const each of versions) await store.saveVersions([each]);
  const definition = versions.at(-1)!;
  const all = await columnsOf(store, { id: 'meetup', definition });
  const sortBy = (name: string) => parseSort(all, name, definition.locales[0]!)!;

  /** In this order. Gives their ids. */
  async function add(answerSets: object[], changes = {}) {
    const added = answerSets.map((answers) =>
      store.addSubmission(submission({ version: definition.version, notShown: '', answers, ...changes })),
    );
    return (await Promise.all(added)).map((result) => (result as { id: string }).id);
  }

  const list = (sort: string, limit = 100, cursor?: string, filter = {}) =>
    listSubmissions(store, 'meetup', filter, { sort: sortBy(sort), limit, cursor });

  async function cells(sort: string, name = sort.replace(/^-/, '')) {
    const [column] = chooseColumns(all, name);
    return (await list(sort)).submissions.map((each) => column!.linesOf(each).join('\n'));
  }

  const index = () => indexForm(store, 'meetup', { sizes: { mostRows: 7, mostBytes: 1e6, leastRows: 3 } });
  return { store, all, sortBy, add, list, cells, index };
}
