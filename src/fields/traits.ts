/** What a type states about itself in its folder's `index.ts`, for the rest of the server to ask. */
import type { AnswerType } from '../engine/answer-type.ts';
import type { BrokenRule } from '../engine/faults.ts';
import type { Field, FieldOf, FieldType, Option, Text } from '../engine/form.ts';
import type { JsonSchema } from '../engine/keywords.ts';
import type { LocalisedForm } from '../engine/localised-form.ts';
import type { Answer, Answers, FileReference } from '../engine/submission.ts';
import type { Slot } from '../engine/verdict.ts';
import type { MessageName } from '../i18n/en.ts';
import type { FieldRenderer } from '../markup/question.ts';
import type { DefinitionOf } from '../syntax/readers/field-keys.ts';
import type { PercentOf } from './number/format/show.ts';

/** What an answer holds. */
export interface ValueShape {
  kind:
    | 'text'
    | 'number'
    | 'boolean'
    | 'date'
    | 'time'
    | 'datetime'
    | 'list'
    | 'matrix'
    | 'file'
    | 'record'
    | 'instance';
  /** Text that is one of the field's options, or of its columns. */
  among?: 'options' | 'columns';
  /** Text that may stand for the number that it spells. */
  numeric?: boolean;
  /** The ends of a scale of whole numbers. */
  range?: [min: number, max: number];
  /** A single box, which the page leaves unanswered rather than false. */
  box?: true;
  /** Of a list, or of a matrix's rows. */
  item?: ValueShape;
  /** A list of options is either ticked, in no order, or ranked. */
  list?: 'ticked' | 'ranked';
  /** The parts of a file or a record that an expression may name. */
  parts?: Record<string, ValueShape>;
}

export interface SummaryTraits {
  /** One of the ways to add answers up, which `results/summary/` holds. */
  tally:
    | 'texts'
    | 'tags'
    | 'numbers'
    | 'promoters'
    | 'options'
    | 'booleans'
    | 'days'
    | 'clock'
    | 'cells'
    | 'ranks'
    | 'files'
    | 'positions'
    | 'any';
  /** What the tally is given, where that is not the answer itself. It is asked about a skipped question too. */
  measure?: (answer: Answer | undefined) => Answer;
  /** Its texts are short, and many people give the same, so a summary can be split by them. */
  canGroup?: true;
  /** Said under the question's label. */
  note?: string;
}

/**
 * What a shared summary may show of a type's answers. `choices`: counts of what the author wrote. `amounts`: averages
 * and wide ranges, but no one value. `words`: nothing, unless the owner asks. `computed`: numbers as amounts, yes and
 * no as choices, and text as words. `none`: nothing at all.
 */
export type Disclosure = 'choices' | 'amounts' | 'computed' | 'words' | 'none';

/** A stretch of a scale that has a name. Both ends are included. */
export interface Band {
  /** For one person, such as `promoter`. */
  name: string;
  from: number;
  to: number;
}

/** Makes up the answers of one sample, for `askwell seed`. */
export interface Sampler {
  /** From 0 up to 1. */
  random: () => number;
  /** Of the sample, from 1. */
  number: number;
  /** Ordinary answers broke a rule, so rarer ones are worth a try. */
  isStuck?: boolean;
  /** A whole number; both ends are included. */
  between: (low: number, high: number) => number;
  /** The ratings of one sample agree, as a person's would. Some subjects are always rated higher than others. */
  rating: (low: number, high: number, subject?: Option) => number;
  /** The options that logic does not hide, as this sample prefers them. */
  preferred: (options: Option[], hidden?: string[]) => Option[];
  /** A text that is likely to match. An open-ended part repeats up to about `length` times. */
  matching: (pattern: string, length: number) => string;
  /** The stored file that stands in for an upload. */
  fileFor: (field: Field) => FileReference;
}

/** What a field puts in the message of one of its errors. A number is spelt as the locale does. */
export interface Wording {
  /** A message that says more than the one which is named after the fault's code. */
  name?: MessageName;
  limit?: string;
  min?: number | string;
  /** An answer that the field would take, as it is typed. */
  example?: string;
}

export interface MadeFile {
  name: string;
  type: string;
  text: string;
}

/** Of a type whose answer is a picture, which the server makes unless one is uploaded. */
export interface PictureTraits {
  /** The media type of what it makes. No sender may upload that. */
  type: string;
  /** Whether what was sent names a stored file, and is not something to make one of. */
  isStored(raw: unknown): boolean;
  /** Takes a valid answer. */
  make(answer: Answers): Promise<MadeFile>;
  /** The answer that samples have. */
  sample: Answers;
}

/** What a page with such a field must download. */
export interface PageNeeds {
  /** A folder inside the type's, for one way to show it. The script and the style are then that folder's. */
  part?: string;
  /** Another folder of `fields/`, whose `answer.ts` the page takes for the type. */
  answerFolder?: string;
  /** The type's folder has a `script.ts`. */
  hasScript?: true;
  /** Its `style.css` is needed. */
  hasStyle?: boolean;
  /** A file of `island/features/`, and one of `render/styles/`, that other types or forms share. */
  feature?: 'repeats' | 'files' | 'signatures' | 'piping' | 'lists' | 'search';
  style?: 'groups' | 'extras';
  /** Those that the page's script may show, beyond the errors that are named after the field's keys. */
  messages?: MessageName[];
}

/** `value` and `page` are also asked of a field as it is written, in all of its locales. */
export interface Traits<Type extends FieldType = FieldType> {
  /** Absent where the type takes no answer. */
  answer?: AnswerType<unknown, Type>;
  /** Absent too where an expression decides it. */
  value?(field: FieldOf<Type, Text>): ValueShape;
  /** The schema of what an API client sends, where that is not the answer. */
  sentSchema?(field: FieldOf<Type>): JsonSchema;
  /** The values of its radios, boxes or dropdown, which CSS can follow with no script. */
  ticks?(field: FieldOf<Type>): Answer[] | undefined;
  /** The parts of the answer that each get a column in an export. Without it, the whole answer gets one. */
  columns?(field: FieldOf<Type>): Option[];
  /** The points of a scale that have words, for codebooks and charts. */
  ends?(field: FieldOf<Type>): Option[];
  /** The groups that its answers put people in, the lowest first. */
  bands?: Band[];
  /** Of a type that takes `format`: the value that is shown as 100%. */
  percentOf?: PercentOf;
  summary?: SummaryTraits;
  /** Without it, `none`. */
  disclosure?: Disclosure;
  /** How well an answer tells submissions apart in the inbox. */
  excerpt?: 'telling' | 'untelling';
  /** An answer or, for a composed type, the input to compose it from. */
  sample?(slot: Slot<FieldOf<Type>>, sampler: Sampler): Answer | undefined;
  /** A text as an answer would be stored, where that is not as it was typed. */
  tidied?(text: string, field: FieldOf<Type>): string | undefined;
  /** A `default` as it is stored, where that is before the tidying that each answer gets. */
  keptDefault?: (line: string) => string;
  picture?: PictureTraits;
  /** Where the owner can see the answer on a map. */
  mapLink?: (answer: Answer) => string;
  /** What a frame on another origin must `allow`. */
  permission?: string;
  /** Mail can be sent to its answer. */
  isMailAddress?: true;
  /** Most samples leave it out, where they may. */
  isRarelyAnswered?: true;
  wording?(field: FieldOf<Type>, localised: LocalisedForm, brokenRule: BrokenRule): Wording;
  /** The rules that a page words beforehand, beyond the bounds in the field's keys and schema. */
  otherRules?: BrokenRule[];
  page?(field: FieldOf<Type, Text>): PageNeeds;
}

/** With the files of the type's folder. Each exports its part under the type's name. */
export interface TypeEntry<Type extends FieldType> extends Traits<Type> {
  /** Its name, by which a page's script imports `answer.ts`. */
  folder: string;
  /** These two load on demand, as a server that only takes JSON needs neither. */
  define: () => Promise<Record<Type, DefinitionOf<Type>>>;
  render: () => Promise<Record<Type, FieldRenderer<Type>>>;
}
