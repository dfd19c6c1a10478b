import type { Input } from '../../engine/input.ts';
import type { Submission } from '../../engine/submission.ts';
import { parseFilter } from '../../results/filter.ts';
import { listSubmissions } from '../../results/inbox.ts';
import { describeHit, tellingHits } from '../../results/search/excerpts.ts';
import { explainer } from '../../results/search/explain.ts';
import type { TableColumn } from '../../results/table/column.ts';
import { chooseColumns, columnsOf } from '../../results/table/columns.ts';
import { parseSort } from '../../results/table/sort.ts';
import type { ToolContext } from './call.ts';
import { clip } from './clip.ts';
import { formIn } from './find.ts';

interface Listing {
  limit?: number;
  cursor?: string;
  sort?: string;
  columns?: string;
  search?: string;
}

export const LISTED_ANSWERS = { text: 300, total: 2000 };
const LISTED_CELLS = { text: 300, total: 8000 };
const LISTED_HITS = 5;
const LIST_CHARACTERS = 24_000;
const DEFAULT_LIMIT = 20;

/** With columns, only the answers that they read, and their cells as the Studio's table has them. */
function contentOf(submission: Submission, columns: TableColumn[]): object {
  if (columns.length === 0) {
    const { value: answers, truncated } = clip(submission.answers, LISTED_ANSWERS);
    return { answers, truncated };
  }
  const keys = new Set(columns.map(({ question }) => question?.key));
  const read = Object.entries(submission.answers).filter(([key]) => keys.has(key));
  const texts = columns.map((column) => [column.name, column.linesOf(submission).join('\n') || null]);
  const answers = clip(Object.fromEntries(read), LISTED_ANSWERS);
  const cells = clip(Object.fromEntries(texts) as object, LISTED_CELLS);
  return { answers: answers.value, cells: cells.value, truncated: answers.truncated ?? cells.truncated };
}

export async function listPage(scope: ToolContext, args: Input, signal?: AbortSignal): Promise<object> {
  const { store } = scope.services;
  const form = await formIn(scope, args.form as string);
  const { limit = DEFAULT_LIMIT, cursor, search, ...asked } = args as Listing;
  const all = (asked.sort ?? asked.columns) ? await columnsOf(store, form) : [];
  const columns = chooseColumns(all, asked.columns ?? '');
  const sort = parseSort(all, asked.sort, form.definition.locales[0]!);
  const page = await listSubmissions(store, form.id, parseFilter(args), { sort, cursor, limit, signal });
  const explain = explainer(store.reports, form.id, search);
  const described = page.submissions.map(async (submission) => {
    const hits = tellingHits(await explain(submission)).slice(0, LISTED_HITS);
    const matched = hits.length > 0 ? hits.map(describeHit) : undefined;
    return { ...submission, ...contentOf(submission, columns), matched };
  });
  const submissions = await Promise.all(described);
  const headings = columns.map(({ name, label }) => ({
    name,
    label: clip(label, { text: 100, total: 100 }).value,
  }));
  let size = JSON.stringify(headings).length;
  const fitting = submissions.findIndex((each) => {
    size += JSON.stringify(each).length;
    return size > LIST_CHARACTERS;
  });
  // Only the inbox makes cursors, so a page that is too long is asked for again, shorter.
  if (fitting >= 0 && submissions.length > 1)
    return listPage(scope, { ...args, limit: fitting || 1 }, signal);
  return {
    form: form.handle,
    columns: headings.length > 0 ? headings : undefined,
    submissions,
    next_cursor: page.nextCursor,
  };
}
