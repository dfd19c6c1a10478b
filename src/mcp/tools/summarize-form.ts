/** A summary in results that an agent can hold. Together they have every question, and every group of each. */
import type { Input } from '../../engine/input.ts';
import { parseFilter } from '../../results/filter.ts';
import type { QuestionSummary, Split } from '../../results/summary/figures.ts';
import { QUESTIONS_AT_ONCE, summarise } from '../../results/summary/summarise.ts';
import { startOf } from '../../tools/tool.ts';
import type { ToolContext } from './call.ts';
import { clipped } from './clip.ts';
import { formIn } from './find.ts';

const TOTALS = { text: 2000, total: 10_000 };
const FUNNEL = { text: 300, total: 20_000 };
const QUESTION = { text: 2000, total: 20_000 };

/** Intervals make a question half as long again, so this is more than other lists get. */
const PORTION_CHARACTERS = 20_000;

/** With a split, an offset is a question's place times this, plus a group's. No split has so many groups. */
const GROUP_PLACES = 1000;
/** One result holds no more, and each is counted once for every group. */
const SPLIT_QUESTIONS_AT_ONCE = 20;

interface Place {
  question: number;
  group: number;
}

const sizeOf = (value: object): number => JSON.stringify(value).length;

/** As much as fits from a place on, and at least one question with one group. */
function portionFrom(all: QuestionSummary[], start: Place): { questions: object[]; next?: Place } {
  const questions: object[] = [];
  let room = PORTION_CHARACTERS;
  for (let at = start.question; at < all.length; at++) {
    const { groups, ...figures } = all[at]!;
    const first = at === start.question ? start.group : 0;
    const whole = clipped(figures, QUESTION);
    const parts = (groups ?? []).slice(first).map((group) => clipped(group, QUESTION));
    room -= sizeOf(whole);
    const fitting = parts.filter((part) => (room -= sizeOf(part)) >= 0);
    if (room < 0 && questions.length > 0) return { questions, next: { question: at, group: 0 } };
    const given = parts.slice(0, Math.max(1, fitting.length));
    const left = parts.length - given.length;
    questions.push({ ...whole, ...(groups && { groups: given }), ...(left > 0 && { more_groups: left }) });
    if (left > 0) return { questions, next: { question: at, group: first + given.length } };
  }
  return { questions };
}

/** A `filter` can be given to a tool as it is, so none is cut short: one that does not fit is left out. */
function bounded(split: Split): object {
  let room = TOTALS.total;
  const groups = split.groups.map(({ filter, ...group }) => {
    room -= filter ? sizeOf(filter) : 0;
    return filter && room < 0 ? { ...group, truncated: true } : { ...group, filter };
  });
  return { ...split, groups };
}

export async function summariseForm(scope: ToolContext, args: Input, signal?: AbortSignal): Promise<object> {
  const form = await formIn(scope, args.form as string);
  const { by, question } = args as { by?: string; question?: string };
  const [places, limit] = by ? [GROUP_PLACES, SPLIT_QUESTIONS_AT_ONCE] : [1, QUESTIONS_AT_ONCE];
  const offset = Math.min(startOf(args.offset), Number.MAX_SAFE_INTEGER);
  const first = Math.floor(offset / places);
  // A summary counts a run of questions at once, which can be more than one result holds.
  const run = first - (first % limit);
  const options = { by, question, offset: run, limit, signal };
  const summary = await summarise(scope.services.store, form, parseFilter(args), options);
  const { questions: counted, nextOffset, funnel, reasons, conditions, split, ...totals } = summary;
  const { questions, next } = portionFrom(counted, { question: first - run, group: offset % places });
  return {
    ...clipped(totals, TOTALS),
    ...(offset === 0 && {
      funnel: funnel && clipped(funnel, FUNNEL),
      ...clipped({ reasons, conditions }, TOTALS),
      split: split && bounded(split),
    }),
    questions,
    next_offset: next ? (run + next.question) * places + next.group : nextOffset && nextOffset * places,
  };
}
