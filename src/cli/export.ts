import { existsSync, realpathSync } from 'node:fs';
import { extname } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { defineCommand } from 'citty';
import { CODEBOOK_FORMATS, findFormat, FORMATS, type Format } from '../results/export/formats.ts';
import { HEADINGS, knownTotal, parseHeadings, type Chunks, type ExportJob } from '../results/export/job.ts';
import { parseFilter } from '../results/filter.ts';
import { readSettings } from '../config/settings.ts';
import { openFiles } from '../store/files/location.ts';
import type { FormId } from '../store/forms/id.ts';
import { sqlitePath } from '../store/sqlite/path.ts';
import type { Store } from '../store/store.ts';
import { FILTER_ARGS } from './filter-args.ts';
import { FORM_ARGS, formIn, knownForms, mentionOthers, type FormArgs } from './form-args.ts';
import { writeOutput } from './output.ts';
import { showProgress } from './progress.ts';
import { SAVED_ARGS, withSaved } from './saved-filter.ts';
import { parseWorkspace } from './workspace.ts';
import { withStore } from './with-store.ts';

/** What a terminal would show as noise. */
const BINARY: Record<string, string> = { xlsx: 'A workbook', zip: 'A zip', sav: 'An SPSS file' };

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
    columns: { type: 'string', valueHint: 'a,b', description: 'Only these, in this order' },
    headings: {
      type: 'string',
      valueHint: HEADINGS.join('|'),
      description: 'With labels, the questions are the headings. Default: keys',
    },
    wide: {
      type: 'boolean',
      description: 'A 0/1 column for each option of a multiple choice, and a column for each rank',
    },
    meta: { type: 'boolean', description: 'Add the outcome, duration, order shown, notes and invitation' },
    labels: { type: 'boolean', description: 'Write the labels of options in place of their values' },
    locale: { type: 'string', valueHint: 'tag', description: 'Of the headings, labels and codebook' },
    missing: { type: 'boolean', description: 'Mark answers as skipped, not shown or not in this version' },
    'no-missing': { type: 'boolean', description: 'Leave those cells empty in a workbook too' },
    sheet: {
      type: 'string',
      valueHint: 'repeat',
      description: 'CSV or SPSS with a row for each entry of a repeat',
    },
    codebook: { type: 'boolean', description: 'Write what each column means, as csv or json' },
    partials: { type: 'boolean', description: 'Write the unfinished answers in place of the submissions' },
    ...SAVED_ARGS,
    ...FILTER_ARGS,
    status: { ...FILTER_ARGS.status, description: 'Default: all, spam included' },
    'no-spam': { type: 'boolean', description: 'Every status but spam, as in the Studio' },
    timezone: {
      ...FILTER_ARGS.timezone,
      description: 'Of --from and --to, and of the times that a person reads. Default: UTC',
    },
  },
  async run({ args }) {
    const { out, labels, locale, missing, sheet, codebook, partials, columns, wide, meta } = args;
    const format = chooseFormat(codebook ? CODEBOOK_FORMATS : FORMATS, args.format, out);
    const flags = parseFilter(args);
    // The parser reads `--no-spam` as the opposite of a `--spam`.
    const leavesSpam = args.spam === false;
    if (leavesSpam && (flags.status ?? args.saved))
      throw new Error(`Give --no-spam or ${flags.status ? '--status' : '--saved'}, not both.`);
    // A saved filter gives the rows that it gives in the Studio.
    if (args.saved === undefined && !leavesSpam) flags.status ??= 'all';
    const headings = parseHeadings(args.headings);
    const choices = { labels, locale, missing, sheet, partials, columns, headings, wide, meta };
    refuseUnused(choices, codebook ? 'codebook' : format.name);
    if (BINARY[format.name] && out === undefined && process.stdout.isTTY)
      throw new Error(`${BINARY[format.name]} cannot be shown in a terminal. Give --out a file.`);
    // V8 doubles its young heap for as long as rows pass through, though none of them lives on.
    if (!BINARY[format.name]) setFlagsFromString('--semi-space-growth-factor=1');
    await withStore({ create: false }, async (store) => {
      if (out !== undefined) refuseDatabase(out);
      const form = await servedForm(store, args);
      const filter = await withSaved(store, form, args.saved, flags);
      await write(format, { ...choices, store, form, filter, files: openFiles(readSettings()) }, out);
    });
  },
});

/** An option that would change nothing is more likely a mistake. */
function refuseUnused(
  { sheet, locale, labels, headings, wide, meta, partials }: Partial<ExportJob>,
  format: string,
): void {
  const isText = format === 'csv' || format === 'jsonl';
  if (sheet && format !== 'csv' && format !== 'sav')
    throw new Error('--sheet is only for submissions as CSV or SPSS.');
  if (locale && isText && !labels && headings !== 'labels')
    throw new Error(
      '--locale needs --labels, --headings labels or --codebook. To filter by language, use --language.',
    );
  if (format === 'jsonl' && (wide || headings === 'labels'))
    throw new Error(
      `${wide ? '--wide' : '--headings labels'} is for a table. JSONL keeps each answer whole, under its key.`,
    );
  if (meta && partials)
    throw new Error('--meta is only for submissions: unfinished answers have no outcome or notes.');
}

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
  const warnings: string[] = [];
  const onWarning = (message: string): void => void warnings.push(message);
  async function* chunks(): Chunks {
    let hasBegun = false;
    try {
      for await (const chunk of format.write({ ...job, onWarning, onProgress: progress?.update })) {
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
  for (const warning of warnings) console.error(`askwell: ${warning}`);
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
