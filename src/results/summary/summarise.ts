import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Field } from '../../engine/form.ts';
import { BRACES } from '../../engine/pipe.ts';
import { recall } from '../../engine/recall.ts';
import type { StoredSubmission } from '../../engine/submission.ts';
import { localise, type FullLocalisedForm } from '../../i18n/localise.ts';
import { SERVER_ENGINE } from '../../fields/server-engine.ts';
import { isSample } from '../sample-mark.ts';
import type { Store } from '../../store/store.ts';
import type { Filter } from '../filter.ts';
import type { OwnedForm } from '../../catalogue/owned-forms.ts';
import { noOutcomes } from '../../store/submissions/by-outcome.ts';
import { knownOutcomes } from '../outcomes.ts';
import { scanPartials } from '../partials.ts';
import { scanSubmissions } from '../scan.ts';
import { funnelOf } from './funnel.ts';
import { Losses } from './losses.ts';
import { countNumbers } from './numbers.ts';
import { seriesOf } from './periods.ts';
import { lineagesOf, createTally, type Lineage } from './questions.ts';
import type { QuestionSummary, Summary } from './figures.ts';
import { clip, increase, type Tally } from './tally.ts';

export interface SummaryOptions {
  /** The first question to give: an earlier result's `nextOffset`. */
  offset?: number;
  /** Splits every question: by a key, `matrix.row`, or a built-in name such as `@language`. */
  by?: string;
  /** Gives only the question with this key. */
  question?: string;
  onProgress?: (done: number, total: number) => void;
  /** Ends the scan once nobody waits for it. */
  signal?: AbortSignal;
  /** Counts each condition's partials too. Only the Studio does, since no tool may read them. */
  withPartials?: boolean;
}

export const QUESTIONS_AT_ONCE = 100;

/** Rows cross from the store's thread in one piece, so a batch is small too. */
const BATCH_SIZE = 100;
const SLICE_MS = 0.25;

interface Counter extends Lineage {
  tally: Tally;
  shown: number;
  answered: number;
}

function count(
  counters: Map<Field, Counter>,
  localised: FullLocalisedForm,
  submission: StoredSubmission,
): void {
  for (const { field, shown, value: answer } of recall(SERVER_ENGINE, localised, submission).slots.values()) {
    const counter = counters.get(field);
    if (!counter || (!shown && answer === undefined)) continue;
    counter.shown += 1;
    if (answer !== undefined) counter.answered += 1;
    counter.tally.add(answer, field, submission);
  }
}

function questionOf({ key, fields, within, retired, shown, answered, tally }: Counter): QuestionSummary {
  const { label, type } = fields[0]!;
  return {
    key,
    // A piped answer differs from person to person.
    label: clip(label.replace(BRACES, '…') || key),
    type,
    ...(within && { within: clip(within) }),
    ...(retired && { retired }),
    shown,
    answered,
    ...tally.figures(shown),
  };
}

function durationOf(durations: ReturnType<typeof countNumbers>): Pick<Summary, 'duration'> {
  const { statistics, answered: known } = durations.read();
  if (!statistics) return {};
  const { median, approximate } = statistics;
  return { duration: { median, known, ...(approximate && { approximate }) } };
}

/**
 * The figures of a form's submissions that pass a filter: never spam, and only complete ones unless it names an
 * outcome. Labels are in the form's first locale.
 */
export async function summarise(
  store: Store,
  form: OwnedForm,
  filter: Filter,
  options: SummaryOptions = {},
): Promise<Summary> {
  const { offset = 0, signal, withPartials } = options;
  const byVersion = new Map<string, FullLocalisedForm>();
  for (const definition of [form.definition, ...(await store.listVersions(form.id))])
    if (!byVersion.has(definition.version)) byVersion.set(definition.version, localise(definition));
  const versions = [...byVersion.values()].map((localised) => localised.form);
  const funnel = offset === 0 ? await funnelOf(store, form.id, versions, filter) : undefined;
  const lineages = lineagesOf(versions);
  const end = offset + QUESTIONS_AT_ONCE;
  const counters = lineages
    .slice(offset, end)
    .map((lineage) => ({ ...lineage, tally: createTally(lineage), shown: 0, answered: 0 }));
  const byField = new Map(counters.flatMap((counter) => counter.fields.map((field) => [field, counter])));

  const channels = { page: 0, agent: 0, api: 0 };
  const days = new Map<string, number>();
  let total = 0;
  let samples = 0;
  const durations = countNumbers();
  const { outcome = 'complete' } = filter;
  const losses = new Losses(offset === 0 ? versions : []);
  const known =
    outcome === 'all' || losses.isNeeded ? undefined : await knownOutcomes(store.reports, form.id, filter);
  const scanned = noOutcomes();
  // Where only a scan can tell how many others there are, or why, it reads them too.
  const wanted = { ...filter, outcome: known && outcome };
  const batches = scanSubmissions(store.reports, form.id, wanted, { batchSize: BATCH_SIZE, signal });
  for await (const batch of batches) {
    let sliceEnd = 0;
    for (const { submission } of batch) {
      if (submission.status === 'spam') continue;
      scanned[submission.outcome] += 1;
      const isCounted = outcome === 'all' || submission.outcome === outcome;
      if (!isCounted && !losses.isNeeded) continue;
      // Incoming submissions share this thread.
      if (performance.now() > sliceEnd) {
        await nextTurn();
        sliceEnd = performance.now() + SLICE_MS;
      }
      const localised = byVersion.get(submission.version);
      // An edit can move a submission to a version that went live during the scan.
      if (!localised && submission.updatedAt && (await store.getVersion(form.id, submission.version)))
        return summarise(store, form, filter, options);
      if (localised && losses.isNeeded) losses.add(submission, localised);
      if (!isCounted) continue;
      total += 1;
      if (isSample(submission)) samples += 1;
      channels[submission.channel] += 1;
      increase(days, submission.submittedAt.slice(0, 10));
      if (submission.duration !== undefined) durations.add(submission.duration);
      if (localised) count(byField, localised, submission);
    }
  }
  // A partial has no status, so none could pass such a filter.
  if (withPartials && losses.hasConditions && (filter.status ?? 'all') === 'all')
    await losses.addUnfinished(
      scanPartials(store.reports, form.id, { ...filter, outcome: undefined }, signal),
    );
  return {
    form: form.handle,
    name: form.name,
    outcome,
    total,
    outcomes: known ? { ...known, [outcome]: total } : scanned,
    ...durationOf(durations),
    samples,
    channels,
    overTime: seriesOf(days),
    ...(funnel && { funnel }),
    ...losses.figures(),
    questions: counters.filter(({ retired, shown }) => !retired || shown > 0).map(questionOf),
    ...(lineages.length > end && { nextOffset: end }),
  };
}
