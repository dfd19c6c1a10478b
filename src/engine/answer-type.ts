import type { LocalisedForm } from './localised-form.ts';
import type { BrokenRule } from './faults.ts';
import type { Field } from './form.ts';
import type { FormatTest, JsonSchema } from './keywords.ts';
import type { Slot } from './verdict.ts';

/** What a field type knows about its answers. It runs in the browser and on the server. */
export interface AnswerType<Value = unknown> {
  /** The one statement of the type's constraints. */
  schema(field: Field): JsonSchema;
  /**
   * Turns what was sent, never blank, into the answer; `undefined` means unanswered.
   * What cannot be read comes back as it is, for the schema to refuse.
   */
  read(raw: unknown, field: Field, localised: LocalisedForm): unknown;
  /** The test behind the schema's `format`. */
  format?: FormatTest;
  /** Rules that JSON Schema has no keyword for. It sees only values that the schema passed. */
  check?(value: Value, field: Field, slot?: Slot): BrokenRule | undefined;
  /** Takes the place of `read` for a type whose answer is made from other fields. It runs even when hidden. */
  compose?(raw: unknown, slot: Slot): unknown;
}

/** A page's script holds only the types that its form uses. A type with no answer has no entry, and a site's own has one beside its base. */
export type AnswerTypes = Partial<Record<string, AnswerType>>;

export function answerTypeOf(types: AnswerTypes, field: Field): AnswerType | undefined {
  return types[field.custom ?? ''] ?? types[field.type];
}
