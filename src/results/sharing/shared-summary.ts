/** All that a reader with no account can get. A figure that is not named here cannot reach their page. */
import type {
  Bar,
  Base,
  Distribution,
  Group,
  MatrixRow,
  QuestionSummary,
  RankedOption,
  Split,
  Statistics,
  Summary,
} from '../summary/figures.ts';

export const BAR = ['value', 'label', 'count', 'offered', 'percent', 'interval'] as const;
export const STATISTICS = ['mean', 'median', 'count', 'sum', 'deviation', 'interval', 'approximate'] as const;
/** Those that say nothing of how large one answer is. */
export const MIDDLE = ['median', 'count', 'approximate'] as const;
export const NPS = ['score', 'detractors', 'passives', 'promoters', 'interval'] as const;
export const ROW = ['value', 'label', 'shown', 'answered'] as const;
export const RANKED = [
  'value',
  'label',
  'offered',
  'ranked',
  'first',
  'places',
  'points',
  'interval',
  'meanRank',
] as const;
export const BASE = ['shown', 'answered', 'small'] as const;
const QUESTION = ['key', 'label', 'type', 'within', 'retired', 'apart'] as const;
const FORMAT = ['currency', 'percent', 'decimals'] as const;
const BOUNDS = ['min', 'max'] as const;
export const GROUP = ['label', 'start', 'rest', 'total', 'small'] as const;
export const SPLIT = ['by', 'label', 'unit'] as const;

type Only<Whole, Keys extends readonly (keyof Whole)[]> = Pick<Whole, Keys[number]>;

export function only<Whole extends object, Keys extends readonly (keyof Whole)[]>(
  whole: Whole,
  keys: Keys,
): Only<Whole, Keys> {
  const present = keys.filter((key) => whole[key] !== undefined);
  return Object.fromEntries(present.map((key) => [key, whole[key]])) as Only<Whole, Keys>;
}

export type SharedBar = Only<Bar, typeof BAR>;
type SharedStatistics = Only<Statistics, typeof MIDDLE> & Partial<Only<Statistics, typeof STATISTICS>>;

export type SharedFigures =
  | { kind: 'choices'; bars: SharedBar[]; omitted?: number }
  | {
      kind: 'distribution';
      bars: SharedBar[];
      statistics?: SharedStatistics;
      nps?: Only<NonNullable<Distribution['nps']>, typeof NPS>;
    }
  | {
      kind: 'matrix';
      rows: (Only<MatrixRow, typeof ROW> & { bars: SharedBar[]; statistics?: SharedStatistics })[];
    }
  | { kind: 'ranking'; length: number; options: Only<RankedOption, typeof RANKED>[] }
  | { kind: 'texts'; latest: { text: string }[] };

export type SharedPart = SharedFigures & Only<Base, typeof BASE>;

export type SharedHeading = Only<QuestionSummary, [...typeof QUESTION, 'format', 'bounds']>;

/** What the author wrote of a question. */
export function headingOf(question: QuestionSummary): SharedHeading {
  const { format, bounds } = question;
  return {
    ...only(question, QUESTION),
    ...(format && { format: only(format, FORMAT) }),
    ...(bounds && { bounds: only(bounds, BOUNDS) }),
  };
}

export type SharedQuestion = SharedPart & SharedHeading & { groups?: (SharedPart & { group: string })[] };

export interface SharedSummary extends Pick<Summary, 'form' | 'name' | 'outcome' | 'total'> {
  overTime?: Summary['overTime'];
  split?: Only<Split, typeof SPLIT> & { groups: (Only<Group, typeof GROUP> & { key: string })[] };
  questions: SharedQuestion[];
}
