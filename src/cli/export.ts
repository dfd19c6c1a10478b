import { existsSync, realpathSync } from 'node:fs';
import { extname } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { defineCommand } from 'citty';
import { CHANNELS, OUTCOMES, STATUSES } from '../engine/submission.ts';
import { CODEBOOK_FORMATS, findFormat, FORMATS, type Format } from '../results/export/formats.ts';
import { knownTotal, type Chunks, type ExportJob } from '../results/export/job.ts';
import { parseFilter } from '../results/filter.ts';
import { readSettings } from '../config/settings.ts';
import type { FormId } from '../store/forms/id.ts';
import { sqlitePath } from '../store/sqlite/path.ts';
import type { Store } from '../store/store.ts';
import { FORM_ARGS, formIn, knownForms, mentionOthers, type FormArgs } from './form-args.ts';
import { writeOutput } from './output.ts';
import { showProgress } from './progress.ts';
import { parseWorkspace } from './workspace.ts';
import { withStore } from './with-store.ts';

export default defineCommand({
  meta: { name: 'export', description: 'Write out the submissions of a form' },
  args: {
    ...FORM_ARGS,
    format: {
      type: 'string',
      valueHint: FORMATS.map(({ name }) => name).join('|'),
      description: 'Default: the extension of --out, or else csv',
    },
    out: { type: 'string', alias: 'o', valueHint: 'file', description: 'Default: standard output' },
    labels: { type: 'boolean', description: 'Write the labels of options in place of their values' },
    locale: { type: 'string', valueHint: 'tag', description: 'Of the labels and the codebook' },
    missing: { type: 'boolean', description: 'Mark answers as skipped, not shown or not in this version' },
    'no-missing': { type: 'boolean', description: 'Leave those cells empty in a workbook too' },
    sheet: { type: 'string', valueHint: 'repeat', description: 'CSV with a row for each entry of a repeat' },
    codebook: { type: 'boolean', description: 'Write what each column means, as csv or json' },
    partials: { type: 'boolean', description: 'Write the unfinished answers in place of the submissions' },
    status: { type: 'string', valueHint: STATUSES.join('|'), description: 'Default: all, spam included' },
    outcome: { type: 'string', valueHint: OUTCOMES.join('|'), description: 'Default: all' },
    channel: { type: 'string', valueHint: CHANNELS.join('|'), description: 'Only those sent this way' },
    from: { type: 'string', valueHint: 'date', description: 'The first day, in UTC' },
    to: { type: 'string', valueHint: 'date', description: 'The last day, in UTC' },
    search: { type: 'string', valueHint: 'words', description: 'Only those whose answers hold every word' },
    field: { type: 'string', valueHint: 'key', description: 'Only those that answer this question' },
    value: { type: 'string', description: 'With --field: only those with this answer' },
  },
  async run({ args }) {
    const { out, labels, locale, missing, sheet, codebook, partials } = args;
    const format = chooseFormat(codebook ? CODEBOOK_FORMATS : FORMATS, args.format, out);
    const filter = parseFilter(args);
    filter.status ??= 'all';
    if (sheet && (codebook || format.name !== 'csv'))
      throw new Error('--sheet is only for submissions as CSV.');
    if (locale && !labels && !codebook && format.name !== 'xlsx')
      throw new Error('--locale needs --labels or --codebook.');
    if (format.name === 'xlsx' && out === undefined && process.stdout.isTTY) {
      throw new Error('A workbook cannot be shown in a terminal. Give --out a file.');
    }
    // V8 doubles its young heap for as long as rows pass through, though none of them lives on.
    if (format.name !== 'xlsx') setFlagsFromString('--semi-space-growth-factor=1');
    await withStore({ create: false }, async (store) => {
      if (out !== undefined) refuseDatabase(out);
      const form = await servedForm(store, args);
      await write(format, { store, form, filter, labels, locale, missing, sheet, partials }, out);
    });
  },
});

function chooseFormat(formats: Format[], format: string | undefined, out = ''): Format {
  const extension = extname(out).slice(1).toLowerCase();
  // CSV under the name of another format would be a file that nothing opens.
  const isNamed = [...FORMATS, ...CODEBOOK_FORMATS].some(({ name }) => name === extension);
  return findFormat(formats, format ?? (isNamed ? extension : 'csv'));
}

async function write(format: Format, job: ExportJob, out: string | undefined): Promise<void> {
  // Rows that scroll by in the terminal are their own progress.
  const progress =
    out === undefined && process.stdout.isTTY ? undefined : showProgress(await knownTotal(job));
  let isComplete = false;
  async function* chunks(): Chunks {
    let hasBegun = false;
    try {
      for await (const chunk of format.write({ ...job, onProgress: progress?.update })) {
        hasBegun = true;
        yield chunk;
      }
      isComplete = true;
    } catch (cause) {
      // A failure to write has its own wording.
      if (!hasBegun || (cause as NodeJS.ErrnoException).errno) throw cause;
      throw new Error(`The export is incomplete: ${(cause as Error).message}`, { cause });
    }
  }
  try {
    await writeOutput(chunks(), out);
  } finally {
    progress?.end(isComplete);
  }
}

/** Goes by the store alone, so it works far from the site's folder. */
async function servedForm(store: Store, args: FormArgs): Promise<FormId> {
  const forms = await knownForms(store, args.handle.normalize());
  if (args.workspace !== undefined) return formIn(forms, parseWorkspace(args.workspace)).id;
  const form = forms[0]!;
  await mentionOthers(store, form);
  return form.id;
}

function refuseDatabase(out: string): void {
  const database = sqlitePath(readSettings().databaseUrl);
  if (!database || !existsSync(out)) return;
  if (realpathSync(out).replace(/-(wal|shm)$/, '') === realpathSync(database)) {
    throw new Error(`${out} is the database itself. Give --out another file.`);
  }
}
