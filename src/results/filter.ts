import { isNumeral } from '../definition/expression/types.ts';
import {
  CHANNELS,
  OUTCOMES,
  own,
  STATUSES,
  type Answer,
  type Outcome,
  type Status,
  type Submission,
} from '../engine/submission.ts';
import { isRecord, listOf } from '../engine/input.ts';
import { LIMITS } from '../engine/limits.ts';
import { Refusal } from '../errors/refusal.ts';
import type { RowFilter } from '../store/submissions/scan.ts';
import { count } from '../syntax/phrases.ts';
import { canonicalLocale } from '../syntax/readers/locales.ts';
import { parseZone } from './days.ts';
import { parseDay } from './where/typed-day.ts';

/** What the inbox, the summary, the exports and the owners' tools narrow submissions by. */
export interface Filter extends Pick<RowFilter, 'status' | 'outcome' | 'channel'> {
  /** Days, both included. */
  from?: string;
  to?: string;
  /** An expression in the form's own language, for `compileWhere`. */
  where?: string;
  /** An IANA zone, for `from`, `to` and charts. It narrows nothing by itself. */
  timezone?: string;
  /** The language that was answered in. Outside it is `language`, since an export's `locale` is that of its labels. */
  locale?: string;
  /** One, or several with commas between them. */
  version?: string;
  /** For `compileSearch`. */
  search?: string;
  /** A key, `matrix.row` or `repeat.key`, whose answer must be or include `value`. */
  field?: string;
  /** Without `field`, the answer to any question. */
  value?: string;
}

export const FILTER_KEYS = [
  'status',
  'outcome',
  'channel',
  'language',
  'version',
  'from',
  'to',
  'search',
  'field',
  'value',
  'where',
  'timezone',
] as const;

export type FilterKey = (typeof FILTER_KEYS)[number];

export const LONGEST_PART = 500;

function oneOf<Value extends string>(
  name: string,
  given: string | undefined,
  values: readonly Value[],
): Value | undefined {
  const value = values.find((each) => each === given?.toLowerCase());
  if (given && !value) throw new Refusal(400, `The filter “${name}” must be one of ${values.join(', ')}.`);
  return value;
}

function languageTag(given: string | undefined): string | undefined {
  const tag = given && canonicalLocale(given);
  if (given && !tag)
    throw new Refusal(400, 'The filter “language” must be a language tag, such as en or pt-BR.');
  return tag;
}

/** Reads a query, a tool's arguments or a command's flags. What is blank is left out. */
export function parseFilter(source: Record<string, unknown>): Filter {
  const text = (key: FilterKey, longest = LONGEST_PART): string | undefined => {
    const given = source[key] ?? '';
    const value =
      typeof given === 'object' ? undefined : (given as string | number | boolean).toString().trim();
    if (value === undefined || value.length > longest)
      throw new Refusal(400, `The filter “${key}” must be text of ${count(longest)} characters at most.`);
    return value || undefined;
  };
  const zone = text('timezone');
  const timezone = zone && parseZone(zone);
  const day = (end: 'from' | 'to'): string | undefined => {
    const typed = text(end);
    return typed && parseDay(end, typed, timezone);
  };
  return {
    status: oneOf('status', text('status'), [...STATUSES, 'all'] as const),
    outcome: oneOf('outcome', text('outcome'), [...OUTCOMES, 'all'] as const),
    channel: oneOf('channel', text('channel'), CHANNELS),
    from: day('from'),
    to: day('to'),
    search: text('search'),
    field: text('field'),
    value: text('value'),
    where: text('where', LIMITS.expressionLength),
    timezone,
    locale: languageTag(text('language')),
    version: text('version')
      ?.toLowerCase()
      .match(/[^\s,]+/g)
      ?.join(),
  };
}

export function filterQuery(filter: Filter): Record<string, string | undefined> {
  return Object.fromEntries(FILTER_KEYS.map((key) => [key, filter[key === 'language' ? 'locale' : key]]));
}

/** Whether any part of it leaves submissions out. */
export function isNarrowed({ timezone, ...rest }: Filter): boolean {
  return Object.values(rest).some(Boolean);
}

export function takesStatus({ status }: Pick<Filter, 'status'>, given: Status): boolean {
  return status ? status === 'all' || status === given : given !== 'spam';
}

export function takesOutcome({ outcome = 'all' }: Pick<Filter, 'outcome'>, given: Outcome): boolean {
  return outcome === 'all' || outcome === given;
}

export function versionsIn({ version }: Pick<Filter, 'version'>): string[] | undefined {
  return version?.split(',');
}

export function caseless(text: string): string {
  return text.normalize().toLowerCase();
}

type Leaf = string | number | boolean;

function leaves(answer: unknown): Leaf[] {
  if (answer === undefined) return [];
  return typeof answer === 'object' ? Object.values(answer as object).flatMap(leaves) : [answer as Leaf];
}

function answersAt(answer: Answer | undefined, path: string): unknown[] {
  return listOf(answer).flatMap((item) => {
    if (!isRecord(item)) return [];
    // A matrix row may have a dot of its own.
    const whole = own(item, path);
    const dot = path.indexOf('.');
    return whole === undefined && dot > 0
      ? answersAt(own(item, path.slice(0, dot)) as Answer, path.slice(dot + 1))
      : (whole ?? []);
  });
}

/** `field` and `value`. They are tested here, not in SQL, so that both stores agree on every script. */
export function matchesAnswers({ field, value }: Filter, { answers }: Pick<Submission, 'answers'>): boolean {
  const found = leaves(field ? answersAt(answers, field) : answers);
  if (value === undefined) return found.length > 0;
  // Without a field, `007` is more likely a code than a number.
  const number = field && isNumeral(value) ? Number(value) : undefined;
  return found.some((each) => each === number || caseless(String(each)) === caseless(value));
}
