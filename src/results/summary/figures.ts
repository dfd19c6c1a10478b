import type { FieldType } from '../../engine/form.ts';
import type { Channel, Outcome } from '../../engine/submission.ts';
import type { NumberFormat } from '../../fields/number/format/show.ts';

/** A 95% confidence interval, in the unit of the figure beside it. */
export type Interval = [low: number, high: number];

export interface Bar {
  /** What the filter's `value` takes. Absent where the bar is a range. */
  value?: string;
  /** A range of numbers, dates or times: from this, up to but without that. That of far-out numbers has only one. */
  from?: number | string;
  below?: number | string;
  label: string;
  count: number;
  /** Of an option that some versions lack: those who were shown a version with it, where they are fewer than `shown`. */
  offered?: number;
  /** Its base is `offered`, or else the `shown` of its question, group or matrix row. To one decimal. */
  percent: number;
  /** Absent while the base is nobody. */
  interval?: Interval;
}

export interface ChoiceCounts {
  kind: 'choices';
  bars: Bar[];
  /** How many of the least chosen options are left out. */
  omitted?: number;
  /** The options come from a file, and those that nobody chose are not listed. */
  onlyChosen?: true;
}

export interface Statistics {
  mean: number;
  median: number;
  min: number;
  max: number;
  /** The base: those who answered or, for the entries of a repeat, all who were shown it. */
  count: number;
  /** Absent only where it is too large for a number. */
  sum?: number;
  /** The sample standard deviation, and the interval of the mean. Both need two values. */
  deviation?: number;
  interval?: Interval;
  /** Very many different values kept changing while they were counted, so the figures come from rounded ones. */
  approximate?: true;
}

export interface Distribution {
  kind: 'distribution';
  bars: Bar[];
  statistics?: Statistics;
  /** The score is of those who answered, as its definition has it. */
  nps?: { score: number; detractors: number; passives: number; promoters: number; interval: Interval };
}

export interface MatrixRow {
  value: string;
  label: string;
  shown: number;
  answered: number;
  bars: Bar[];
  /** Where the value of every column is a number. */
  statistics?: Statistics;
}

export interface Matrix {
  kind: 'matrix';
  rows: MatrixRow[];
  omitted?: number;
}

export interface RankedOption {
  value: string;
  label: string;
  /** The base: the rankings that could have held it. */
  offered: number;
  ranked: number;
  first: number;
  /** How many put it first, second and so on. */
  places: number[];
  /** Its mean over `offered`. The last place is worth 1 point, each above it one more, and no place 0. */
  points: number;
  /** Of `points`. */
  interval?: Interval;
  /** Only of those who ranked it, so it says little where `ranked` is less than `offered`. */
  meanRank?: number;
}

export interface Ranking {
  kind: 'ranking';
  /** How many places each person fills, which is also the most `points`. */
  length: number;
  /** Most `points` first. */
  options: RankedOption[];
  omitted?: number;
}

/** Another answer of the same response. */
export interface Beside {
  key: string;
  label: string;
  /** As a person reads it. */
  text: string;
  /** On a scale: the answer, and the ends that this response's version had. */
  score?: { value: number; min: number; max: number };
}

export interface TextAnswer {
  id: string;
  submittedAt: string;
  text: string;
  beside?: Beside;
}

export interface Texts {
  kind: 'texts';
  latest: TextAnswer[];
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
  latest: TextAnswer[];
}

/** In degrees. Where the places lie on both sides of 180°, `west` is the larger. */
export interface Extent {
  south: number;
  north: number;
  west: number;
  east: number;
}

/** The answers in one square of a grid, at its middle. */
export interface Spot {
  lat: number;
  lng: number;
  count: number;
}

export interface Positions {
  kind: 'positions';
  /** Absent while nobody has answered. */
  extent?: Extent;
  spots: Spot[];
}

export type Figures = ChoiceCounts | Distribution | Matrix | Ranking | Texts | Dates | Files | Positions;

/** A group or a question with fewer than this is marked `small`. */
export const SMALL_BASE = 30;

export interface Base {
  /** In a repeat, these count its entries, not submissions. */
  shown: number;
  answered: number;
  /** Some answered, but too few to rely on. */
  small?: true;
}

/** One group's part of a question. It has the question's `kind`, and the same bars, rows or options in the same order. */
export type GroupFigures = Figures & Base & { group: Group['key'] };

export type QuestionSummary = Figures &
  Base & {
    /** As the filter's `field` takes it: a key, or `repeat.key`. */
    key: string;
    label: string;
    type: FieldType;
    /** The label of the repeat around it. */
    within?: string;
    /** Only earlier versions of the form ask it, or ask it on this scale. */
    retired?: true;
    /** Its scale changed, so its key comes once for each: this one in words, and its versions, the latest first. */
    apart?: { scale: string; versions: string[] };
    /** How its numbers are shown. The figures are plain all the same. */
    format?: NumberFormat;
    /** Of a number or a scale: the least and the most that any of its versions allows. */
    bounds?: { min?: number; max?: number };
    /** With a split: one for each of its groups, in their order. */
    groups?: GroupFigures[];
  };

export interface Group {
  /** Unique in its split. */
  key: string;
  label: string;
  /** Of a period: its first day. */
  start?: string;
  /** Not one value, range or period: the rarer values, no answer, or an answer on an earlier scale. */
  rest?: 'other' | 'unanswered' | 'earlier';
  /** Submissions. */
  total: number;
  small?: true;
  /** Laid over the summary's own query, flags or arguments, these give just this group. Absent where no filter can. */
  filter?: Partial<Record<'where' | 'language' | 'channel' | 'version' | 'from' | 'to', string>>;
}

export interface Split {
  /** A key, `matrix.row`, or a built-in name such as `@language` or `@month`. */
  by: string;
  label: string;
  /** The groups are periods of this length, oldest first, with the empty ones too. */
  unit?: Series['unit'];
  /** A submission can be in several groups. */
  overlapping?: true;
  groups: Group[];
  /** Past the most groups. Their submissions are in the group `other` where there is one. `groups` is absent past counting. */
  omitted?: { groups?: number; submissions: number };
}

export interface Series {
  unit: 'day' | 'week' | 'month' | 'year';
  /** Days in the filter's time zone, both included. Periods with nothing are there too. */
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
  /** Whose days the periods, and the filter's dates, are. */
  timezone: string;
  overTime: Series;
  /** Only with the first questions. */
  funnel?: Funnel;
  /** These two also come only with the first questions, and count every outcome. The commonest reason is first. */
  reasons?: Reason[];
  conditions?: ConditionSummary[];
  split?: Split;
  questions: QuestionSummary[];
  /** Where the next page of questions starts. */
  nextOffset?: number;
}
