import type { FieldType } from '../../engine/form.ts';
import type { Channel, Outcome } from '../../engine/submission.ts';

export interface Bar {
  /** What the filter's `value` takes. Absent where the bar is a range. */
  value?: string;
  label: string;
  count: number;
  /** Of those who were shown the question, to one decimal. */
  percent: number;
}

export interface ChoiceCounts {
  kind: 'choices';
  bars: Bar[];
  /** How many of the least chosen options are left out. */
  omitted?: number;
}

export interface Statistics {
  mean: number;
  median: number;
  min: number;
  max: number;
  /** There were too many different values to keep, so the median and the bars come from rounded ones. */
  approximate?: true;
}

export interface Distribution {
  kind: 'distribution';
  bars: Bar[];
  statistics?: Statistics;
  /** The score is of those who answered, as its definition has it. */
  nps?: { score: number; detractors: number; passives: number; promoters: number };
}

export interface Matrix {
  kind: 'matrix';
  rows: { value: string; label: string; shown: number; answered: number; bars: Bar[] }[];
  omitted?: number;
}

export interface Ranking {
  kind: 'ranking';
  /** Best first. `meanRank` is of those who ranked the option. */
  options: { value: string; label: string; ranked: number; first: number; meanRank?: number }[];
  omitted?: number;
}

export interface Texts {
  kind: 'texts';
  latest: { id: string; submittedAt: string; text: string }[];
}

export interface Dates {
  kind: 'dates';
  bars: Bar[];
  earliest?: string;
  latest?: string;
}

export interface Files {
  kind: 'files';
  files: number;
  bytes: number;
  latest: Texts['latest'];
}

export type Figures = ChoiceCounts | Distribution | Matrix | Ranking | Texts | Dates | Files;

export type QuestionSummary = Figures & {
  /** As the filter's `field` takes it: a key, or `repeat.key`. */
  key: string;
  label: string;
  type: FieldType;
  /** In a repeat, these count its entries, not submissions. */
  shown: number;
  answered: number;
  /** The label of the repeat around it. */
  within?: string;
  /** Only earlier versions of the form ask it. */
  retired?: true;
};

export interface Series {
  unit: 'day' | 'week' | 'month' | 'year';
  /** Days in UTC, both included. Periods with nothing are there too. */
  periods: { from: string; to: string; count: number }[];
}

export interface FunnelPage {
  key: string;
  title: string;
  /** The sum of `wentOn`, `left` and `ended`. */
  reached: number;
  wentOn: number;
  /** Got no further and sent nothing, so far. */
  left: number;
  /** Of those who reached it. */
  leftPercent: number;
  /** Were stored after this page, by their outcome at that moment. */
  ended: Record<Outcome, number>;
  /** With any of these three, a lower `reached` than the page before is no sign that people left. */
  conditional?: true;
  shuffled?: true;
  retired?: true;
}

export interface Funnel {
  views: number;
  starts: number;
  completions: number;
  left: number;
  ended: Record<Outcome, number>;
  pages: FunnelPage[];
}

export interface Reason {
  outcome: Outcome;
  /** The `when` of a screen-out, or the key of a quota. */
  reason?: string;
  count: number;
}

/** An `assign` field. `unfinished` is there only where partials were counted. */
export interface ConditionSummary {
  key: string;
  label: string;
  options: { value: string; label: string; outcomes: Record<Outcome, number>; unfinished?: number }[];
}

export interface Summary {
  form: string;
  name: string;
  /** Which submissions the total and the questions count. */
  outcome: Outcome | 'all';
  total: number;
  /** All that pass the rest of the filter, counted or not. */
  outcomes: Record<Outcome, number>;
  /** In seconds, of the `known` submissions that have one. */
  duration?: { median: number; known: number; approximate?: true };
  /** How many of the total came from `askwell seed`. */
  samples: number;
  channels: Record<Channel, number>;
  overTime: Series;
  /** Only with the first questions. */
  funnel?: Funnel;
  /** These two also come only with the first questions, and count every outcome. The commonest reason is first. */
  reasons?: Reason[];
  conditions?: ConditionSummary[];
  questions: QuestionSummary[];
  /** Where the next page of questions starts. */
  nextOffset?: number;
}
