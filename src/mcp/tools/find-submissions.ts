import { formsInReach } from '../../catalogue/reach.ts';
import type { Input } from '../../engine/input.ts';
import { describeFound, findEverywhere, pageOf } from '../../results/search/find.ts';
import type { ToolContext } from './call.ts';

const DEFAULT_LIMIT = 20;
const LIST_CHARACTERS = 24_000;

const NOT_SEARCHED =
  'Partials and invitation lists, which no tool reads. Before erasing a person, use “Find a person” in the Studio, or npx askwell find.';

export async function findSubmissions(
  scope: ToolContext,
  args: Input,
  signal?: AbortSignal,
): Promise<object> {
  const {
    search,
    limit = DEFAULT_LIMIT,
    cursor,
  } = args as { search: string; limit?: number; cursor?: string };
  const options = { kinds: ['submission'], cursor, signal } as const;
  const findings = findEverywhere(scope.services.store, await formsInReach(scope), search, options);
  const { shown, nextCursor } = await pageOf(findings, limit, (found) => ({
    hit: describeFound(found),
    cursor: found.cursor,
  }));
  let size = 0;
  const fitting = shown.filter(
    ({ hit }, index) => (size += JSON.stringify(hit).length) <= LIST_CHARACTERS || !index,
  );
  return {
    hits: fitting.map(({ hit }) => hit),
    next_cursor: fitting.length < shown.length ? fitting.at(-1)!.cursor : nextCursor,
    not_searched: NOT_SEARCHED,
  };
}
