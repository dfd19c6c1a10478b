/** What the charts are drawn from: a summary, or the part of one that a shared page may show. */
import type * as Exact from '../../results/summary/figures.ts';

type Without<Whole, Key extends keyof Whole> = Omit<Whole, Key> & Partial<Pick<Whole, Key>>;

export type Statistics = Without<Exact.Statistics, 'min' | 'max' | 'mean'>;
export type TextAnswer = Without<Exact.TextAnswer, 'id' | 'submittedAt'>;

export type Drawn<Part> = Part extends Exact.Statistics
  ? Statistics
  : Part extends Exact.TextAnswer
    ? TextAnswer
    : Part extends object
      ? { [Key in keyof Part]: Drawn<Part[Key]> }
      : Part;

export type DrawnSummary = Without<
  Drawn<Exact.Summary>,
  'channels' | 'outcomes' | 'overTime' | 'samples' | 'timezone'
>;
export type Question = Drawn<Exact.QuestionSummary>;
export type GroupFigures = Drawn<Exact.GroupFigures>;
export type QuestionOf<Kind extends Question['kind']> = Extract<Question, { kind: Kind }>;

/** Keys of a filter that leave fewer submissions. */
export type Narrowing = NonNullable<Exact.Group['filter']>;

/** What a bar stands for. In a ranking it is an option, in first place. */
export type Target = Pick<Exact.Bar, 'value' | 'from' | 'below' | 'label' | 'count'>;

/** Each gives an address, or nothing where no filter finds just what was counted. */
export interface Links {
  /** The summary of those in a bar, or of those in it within a group. `key` is the question's, or a matrix row's. */
  bar(question: Question, key: string, bar: Target, group?: Exact.Group): string | undefined;
  group(group: Exact.Group): string | undefined;
  narrowed(narrowing: Narrowing): string | undefined;
  texts(question: Question, group?: Exact.Group): string | undefined;
  submission(id: string): string | undefined;
  /** Of an option, as the latest version with it has it. The Studio loads none from another host. */
  picture(question: Question, value: string | undefined): string | undefined;
}

const nowhere = (): undefined => undefined;

export const NO_LINKS: Links = {
  bar: nowhere,
  group: nowhere,
  narrowed: nowhere,
  texts: nowhere,
  submission: nowhere,
  picture: nowhere,
};
