import { defineCommand } from 'citty';
import type { OwnedForm } from '../catalogue/owned-forms.ts';
import { localise } from '../i18n/localise.ts';
import { parseFilter, type Filter } from '../results/filter.ts';
import type { Summary } from '../results/summary/figures.ts';
import { summarise, type SummaryOptions } from '../results/summary/summarise.ts';
import { findLive } from '../store/publishing/live.ts';
import type { Store } from '../store/store.ts';
import { FILTER_ARGS } from './filter-args.ts';
import { FORM_ARGS, mentionOthers, storedForm, type FormArgs } from './form-args.ts';
import { writeOutput } from './output.ts';
import { showProgress } from './progress.ts';
import { SAVED_ARGS, withSaved } from './saved-filter.ts';
import { withStore } from './with-store.ts';

export default defineCommand({
  meta: { name: 'summary', description: 'Print the figures of each question of a form as JSON' },
  args: {
    ...FORM_ARGS,
    by: {
      type: 'string',
      valueHint: 'key',
      description: 'Split by a question, @language, @channel, @version, @time, @day, @week, @month or @year',
    },
    question: { type: 'string', valueHint: 'key', description: 'Only this question' },
    ...SAVED_ARGS,
    ...FILTER_ARGS,
    outcome: { ...FILTER_ARGS.outcome, description: 'Or all. Default: complete' },
  },
  run({ args }) {
    const flags = parseFilter(args);
    return withStore({ create: false }, async (store) => {
      const form = await servedForm(store, args);
      const filter = await withSaved(store, form.id, args.saved, flags);
      async function* json(): AsyncGenerator<string> {
        const summary = await summariseAll(store, form, filter, { by: args.by, question: args.question });
        yield `${JSON.stringify({ success: true, ...summary }, null, 2)}\n`;
      }
      await writeOutput(json());
    });
  },
});

/** Goes by the store alone, so it works far from the site's folder. */
async function servedForm(store: Store, args: FormArgs): Promise<OwnedForm> {
  const stored = await storedForm(store, args);
  const { id, handle, workspace } = stored;
  if (args.workspace === undefined) await mentionOthers(store, stored);
  const [definition] = await store.listVersions(id);
  if (!definition) throw new Error(`The form "${handle}" has no answers until the site has been served.`);
  const isLive = (await findLive(store.db, handle))?.form === id;
  return { id, handle, workspace, name: localise(definition).form.name, definition, isLive };
}

/** A long form is counted a run of questions at a time, which bounds the memory for counting. */
async function summariseAll(
  store: Store,
  form: OwnedForm,
  filter: Filter,
  options: SummaryOptions,
): Promise<Summary> {
  const progress = showProgress(undefined, process.stderr, ['Counting', 'Counted']);
  const from = (offset: number): Promise<Summary> =>
    summarise(store, form, filter, { ...options, offset, onProgress: progress.update });
  let isComplete = false;
  try {
    const { nextOffset, ...summary } = await from(0);
    for (let offset = nextOffset; offset !== undefined;) {
      const more = await from(offset);
      summary.questions.push(...more.questions);
      offset = more.nextOffset;
    }
    isComplete = true;
    return summary;
  } finally {
    progress.end(isComplete);
  }
}
