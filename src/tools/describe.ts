import type { AnswerTypes } from '../engine/answer-type.ts';
import type { Questionnaire } from '../engine/edition.ts';
import { fieldsOf, type Field } from '../engine/form.ts';
import type { JsonSchema } from '../engine/keywords.ts';

export type FieldDescription = Omit<Field, 'required' | 'messages' | 'autocomplete'> & { required: boolean };

/** The fields as the API and the tools publish them. */
export function describeFields(form: Questionnaire): FieldDescription[] {
  return fieldsOf(form).map(({ messages: _messages, autocomplete: _autocomplete, ...field }) => ({
    ...field,
    required: !!field.required,
    options: field.options?.map(({ value, label = value }) => ({ value, label })),
  }));
}

/** The JSON Schema of a whole submission, made of the schemas that the server enforces. */
export function formSchema(types: AnswerTypes, form: Questionnaire): JsonSchema {
  const fields = fieldsOf(form).filter((field) => types[field.type]);
  return {
    type: 'object',
    properties: Object.fromEntries(
      fields.map((field) => [field.key, { ...types[field.type]!.schema(field), description: field.label }]),
    ),
    required: fields.filter((field) => field.required).map((field) => field.key),
    additionalProperties: false,
  };
}
