import { pagesToTurn } from '../../engine/drawn.ts';
import type { Form, Page } from '../../engine/form.ts';
import { onceEach } from '../../engine/once-each.ts';
import { BRACES } from '../../engine/pipe.ts';
import { leadOf } from '../../engine/screens.ts';
import { OUTCOMES } from '../../engine/submission.ts';
import { ANSWER_TYPES } from '../../fields/types.ts';
import type { FormId } from '../../store/forms/id.ts';
import type { Store } from '../../store/store.ts';
import { readFunnel, REVIEW_PAGE, type PageFigures } from '../../store/studies/funnel.ts';
import { noOutcomes, type OutcomeCounts } from '../../store/submissions/by-outcome.ts';
import type { Filter } from '../filter.ts';
import type { Funnel, FunnelPage } from './figures.ts';
import { clip, percentOf } from './tally.ts';

type Stage = Pick<Page, 'key' | 'title' | 'when' | 'shuffle'>;

/** The screens of a form that shows one question at a time, by key. Each is named after what it asks or says. */
const screensIn = onceEach((form: Form): Map<string, Stage> => {
  const stages = pagesToTurn(ANSWER_TYPES, form).flatMap(({ key, when, shuffle, fields }): Stage[] => {
    const chain = leadOf(ANSWER_TYPES, fields);
    const lead = chain.at(-1);
    if (!lead) return [];
    return [
      {
        key,
        title: lead.label || ('text' in lead && lead.text) || lead.key,
        when: when ?? chain.find((field) => field.when)?.when,
        shuffle: shuffle ?? chain.slice(0, -1).find((group) => group.shuffle)?.shuffle,
      },
    ];
  });
  return new Map(stages.map((stage) => [stage.key, stage]));
});

/** Of a page, a screen or of the review, in words for an owner. */
export function pageTitle(form: Form, key: string): string {
  const { pages, layout } = form;
  if (key === REVIEW_PAGE) return 'Review of the answers';
  const screen = layout && screensIn(form).get(key);
  if (screen) return clip(screen.title!.replace(BRACES, '…'));
  const index = pages.findIndex((page) => page.key === key);
  if (index < 0) return key;
  const untitled = pages.length > 1 ? `Page ${index + 1} (${key})` : 'The questions';
  return clip(pages[index]!.title?.replace(BRACES, '…') ?? untitled);
}

/** Today's in their order. One that only an earlier version had follows the page that it followed there. */
function stagesOf(versions: Form[]): { stage: Stage; form: Form }[] {
  const all: { stage: Stage; form: Form }[] = [];
  for (const form of versions) {
    let place = 0;
    for (const stage of form.layout ? screensIn(form).values() : form.pages) {
      const known = all.findIndex((each) => each.stage.key === stage.key);
      if (known < 0) all.splice(place, 0, { stage, form });
      place = (known < 0 ? place : known) + 1;
    }
  }
  const reviewed = versions.find(({ review }) => review);
  return reviewed ? [...all, { stage: { key: REVIEW_PAGE }, form: reviewed }] : all;
}

function sumOf<Item>(items: Item[], amount: (item: Item) => number | undefined): number {
  return items.reduce((sum, item) => sum + (amount(item) ?? 0), 0);
}

function endedIn(figures: PageFigures[]): OutcomeCounts {
  const counts = noOutcomes();
  for (const outcome of OUTCOMES) counts[outcome] = sumOf(figures, ({ ended }) => ended[outcome]);
  return counts;
}

function pageOf({ key, when, shuffle }: Stage, form: Form, figures: PageFigures[]): FunnelPage {
  const [reached, left] = [sumOf(figures, (each) => each.reached), sumOf(figures, (each) => each.left)];
  const ended = endedIn(figures);
  return {
    key,
    title: pageTitle(form, key),
    reached,
    wentOn: reached - left - sumOf(Object.values(ended), Number),
    left,
    leftPercent: percentOf(left, reached),
    ended,
    ...(when && { conditional: true }),
    ...(shuffle && { shuffled: true }),
  };
}

/** Nothing for a form that has none. `versions` has today's first. A count knows only its day, so only dates narrow it. */
export async function funnelOf(
  store: Store,
  id: FormId,
  versions: Form[],
  { from, to }: Filter,
): Promise<Funnel | undefined> {
  if (!versions.some(({ funnel }) => funnel)) return undefined;
  await store.funnel.flush();
  const days = await readFunnel(store.reports, id, { from, to });
  if (days.length === 0 && !versions[0]!.funnel) return undefined;
  const figures = days.flatMap(({ pages }) => pages);
  const byPage = Map.groupBy(figures, ({ page }) => page);
  const pages = stagesOf(versions).flatMap(({ stage, form }): FunnelPage[] => {
    const page = pageOf(stage, form, byPage.get(stage.key) ?? []);
    if (form === versions[0]) return [page];
    return page.reached > 0 ? [{ ...page, retired: true }] : [];
  });
  const ended = endedIn(figures);
  return {
    views: sumOf(days, ({ views }) => views),
    starts: sumOf(days, ({ starts }) => starts),
    completions: ended.complete,
    left: sumOf(figures, ({ left }) => left),
    ended,
    pages,
  };
}
