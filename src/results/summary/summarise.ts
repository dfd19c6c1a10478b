import type { OwnedForm } from '../../catalogue/owned-forms.ts';
import type { Store } from '../../store/store.ts';
import type { BlockScan } from '../blocks/scan.ts';
import type { Filter } from '../filter.ts';
import { scanPartials } from '../partials.ts';
import { Counter, type Cell } from './counter.ts';
import type { Summary } from './figures.ts';
import { funnelOf } from './funnel.ts';
import { readLatest } from './latest.ts';
import { lineagesNamed, lineagesOf } from './lineages.ts';
import { Losses } from './losses.ts';
import { roomFor } from './numbers/room.ts';
import { Overview } from './overview.ts';
import { byVersion, Passes, versionsOf, type Stretch, type Versions } from './passes.ts';
import { SURVEY_SHARE } from './split/grouping.ts';
import { Splitter } from './split/splitter.ts';
import { takesFreeNumbers } from './tallies.ts';

export interface SummaryOptions extends Omit<BlockScan, 'values' | 'codes'> {
  /** Splits every question: by a key, `matrix.row`, or a built-in name such as `@language`. */
  by?: string;
  /** The keys of groups that are counted as one, which comes last. They must not overlap. */
  merge?: string[];
  /** Gives only the question with this key. */
  question?: string;
  /** The first question to give: an earlier result's `nextOffset`. */
  offset?: number;
  /** How many questions to give. */
  limit?: number;
  /** Counts each condition's partials too. Only the Studio does, since no tool may read them. */
  withPartials?: boolean;
}

export const QUESTIONS_AT_ONCE = 100;

const MOST_ATTEMPTS = 3;

interface Count {
  passes: Passes;
  overview: Overview;
  counters: Counter[];
  splitter?: Splitter;
}

const keysOf = (counters: Counter[]): string[] => counters.map(({ lineage }) => lineage.key);

function cellsOf(stretch: Stretch, splitter: Splitter | undefined): Cell[] {
  return [...byVersion(stretch)].flatMap(([version, rows]) => [
    { version, rows },
    ...(splitter?.cellsOf(stretch.block, version, rows) ?? []),
  ]);
}

/** Gives the versions that it met. */
async function countAll(
  { passes, overview, counters, splitter }: Count,
  alsoNeeded: string[],
): Promise<Set<string>> {
  const values = new Set([
    ...keysOf(counters.filter(({ needsValues }) => needsValues)),
    ...alsoNeeded,
    ...(splitter?.keys ?? []),
  ]);
  const codes = new Set(keysOf(counters)).difference(values);
  const met = new Set<string>();
  for await (const stretch of passes.scan({ values: [...values], codes: [...codes] }, [
    splitter ? SURVEY_SHARE : 0,
    1,
  ])) {
    overview.add(stretch);
    for (const version of stretch.block.facts.version.values) met.add(version);
    const cells = cellsOf(stretch, splitter);
    splitter?.add(cells);
    for (const counter of counters) {
      for (const cell of cells) counter.add(stretch.block, cell);
      if (passes.mustPause) await passes.pause();
    }
  }
  return met;
}

/** Numbers with too many different values to keep need further passes, over their columns alone. */
async function recount({ passes, overview, counters, splitter }: Count): Promise<void> {
  let durations = overview.recount();
  let open = counters.filter((counter) => counter.wantsRecount());
  while (durations ?? open.length > 0) {
    for await (const stretch of passes.scan({
      values: [...new Set([...keysOf(open), ...(splitter?.keys ?? [])])],
    })) {
      durations?.(stretch);
      const cells = cellsOf(stretch, splitter);
      for (const counter of open) {
        for (const cell of cells) counter.addAgain(stretch.block, cell);
        if (passes.mustPause) await passes.pause();
      }
    }
    durations &&= overview.recount();
    open = open.filter((counter) => counter.wantsRecount());
  }
}

/** Nothing if a version went live meanwhile, and has answers already. */
async function summariseOnce(
  passes: Passes,
  versions: Versions,
  options: SummaryOptions,
): Promise<Summary | undefined> {
  const { store, form, filter } = passes;
  const { by, question, offset = 0, limit = QUESTIONS_AT_ONCE, signal, withPartials } = options;
  const forms = [...versions.values()].map(({ localised }) => localised.form);
  const all = lineagesOf(forms);
  const lineages = question?.trim() ? lineagesNamed(question, all) : all;
  const isFirst = offset === 0 && lineages === all;
  const splitter = by?.trim()
    ? await Splitter.plan(by, { passes, versions, lineages: all }, options.merge)
    : undefined;
  const funnel = isFirst ? await funnelOf(store, form.id, forms, filter) : undefined;
  const [wanted, groups] = [lineages.slice(offset, offset + limit), splitter?.groups ?? []];
  const room = roomFor(wanted.filter(takesFreeNumbers).length, groups.length);
  const counters = wanted.map((lineage) => new Counter(lineage, groups, room));
  const losses = new Losses(isFirst ? forms : []);
  const overview = new Overview(losses, filter.timezone);
  const count = { passes, overview, counters, splitter };

  for (const version of await countAll(count, losses.keys))
    if (!versions.has(version) && (await store.getVersion(form.id, version))) return undefined;
  await recount(count);
  await readLatest(
    passes,
    versions,
    counters.flatMap(({ latest }) => latest),
  );
  // A partial has no status, so none could pass such a filter.
  if (withPartials && losses.keys.length > 0 && (filter.status ?? 'all') === 'all')
    await losses.addUnfinished(
      scanPartials(store.reports, form.id, { ...filter, outcome: undefined }, signal),
    );

  const split = splitter?.figures();
  const unlisted = new Set(counters.filter(({ isListed }) => !isListed).map(({ lineage }) => lineage));
  const questions: Summary['questions'] = [];
  for (const counter of counters.filter(({ isListed }) => isListed)) {
    const isApart = counter.lineage.scales.filter((scale) => !unlisted.has(scale)).length > 1;
    questions.push(
      counter.figures(
        isApart,
        split?.groups.map(({ key }) => key),
      ),
    );
    if (passes.mustPause) await passes.pause();
  }
  return {
    form: form.handle,
    name: form.name,
    outcome: filter.outcome ?? 'complete',
    timezone: filter.timezone ?? 'UTC',
    ...overview.figures(),
    ...(funnel && { funnel }),
    ...losses.figures(),
    ...(split && { split }),
    questions,
    ...(lineages.length > offset + limit && { nextOffset: offset + limit }),
  };
}

function isApproximate({ duration, questions }: Summary): boolean {
  const parts = questions.flatMap((question) => [question, ...(question.groups ?? [])]);
  return (
    !!duration?.approximate || parts.some((part) => 'statistics' in part && part.statistics?.approximate)
  );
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
  for (let attempt = 1; ; attempt++) {
    const passes = new Passes(store, form, filter, options);
    const summary = await summariseOnce(passes, await versionsOf(store, form), options);
    // Only an edit or a deletion between two passes leaves a figure approximate.
    if (summary && (attempt >= MOST_ATTEMPTS || !isApproximate(summary))) return summary;
  }
}
