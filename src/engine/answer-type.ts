import type { LocalisedForm } from './localised-form.ts';
import type { BrokenRule } from './faults.ts';
import { everyField, type Field, type FieldOf, type FieldType, type Form } from './form.ts';
import type { FormatTest, JsonSchema } from './keywords.ts';

/** What logic has made of a question, for one set of answers. */
export interface Asking {
  required: boolean;
  /** The values of the options that their `when` hides. */
  hiddenOptions?: string[];
}

/** What a field type knows about its answers. It runs in the browser and on the server. */
export interface AnswerType<Value = unknown, Type extends FieldType = FieldType> {
  /** The one statement of the type's constraints. */
  schema(field: FieldOf<Type>): JsonSchema;
  /**
   * Turns what was sent, never blank, into the answer; `undefined` means unanswered.
   * What cannot be read comes back as it is, for the schema to refuse.
   */
  read(raw: unknown, field: FieldOf<Type>, localised: LocalisedForm, asking?: Asking): unknown;
  /** Undoes what a link's query did to a value, before it is read. */
  inLink?(text: string): string;
  /** The test behind the schema's `format`. */
  format?: FormatTest;
  /** Rules that JSON Schema has no keyword for. It sees only values that the schema passed. */
  check?(value: Value, field: FieldOf<Type>, asking?: Asking): BrokenRule | undefined;
  /** The answer in words. Text, numbers, booleans, options and lists of them need none. */
  display?(value: Value, field: FieldOf<Type>, localised: LocalisedForm): string;
  /** The label of an option that the field itself does not list. `question` is its slot, where there is one. */
  labelOf?(value: string, field: FieldOf<Type>, question: object): string | undefined;
  /** Whether earlier answers leave anything to choose, if that is known. With nothing, no answer is required. */
  offersAny?(field: FieldOf<Type>, asking: Asking): boolean | undefined;
  /** Another column of that option's row. */
  cellOf?(value: string, column: string, asking: Asking): string | undefined;
  /** No agent or link may answer. It completes the words "only the person can". */
  personOnly?: string;
  /** A tool's submit puts it to the person, as a box to tick. */
  isApproval?: true;
  /** It vouches for the other answers. A tool's submit leads the person to it, and then needs their approval. */
  isBinding?: true;
  /** Its own script puts an answer in its controls, at `askwell:fill`. */
  hasOwnFill?: true;
  /** It is not on the page: it holds the link's value, or else its default. */
  isFromLink?: true;
  /** Where such a value comes from, if not the link. It completes the words "it comes from". */
  source?: string;
}

/** A page's script holds only the types that its form uses. A type with no answer has no entry, and a site's own has one beside its base, as `+name`. */
export type AnswerTypes = Partial<Record<string, AnswerType>>;

export function answerTypeOf(types: AnswerTypes, field: Field): AnswerType | undefined {
  // A built-in type may since have taken the name of a site's own.
  return types[`+${field.custom}`] ?? types[field.type];
}

/** Whether it is a consent or a signature. */
export function isPersonsWord(type: AnswerType | undefined): true | undefined {
  return type?.isApproval ?? type?.isBinding;
}

/** Whether a tool's submit may need the person's approval. */
export function asksPerson<T>(types: AnswerTypes, form: Pick<Form<T>, 'pages' | 'confirm'>): boolean {
  return !!form.confirm || everyField(form.pages).some((field) => isPersonsWord(types[field.type]));
}
