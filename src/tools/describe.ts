import type { AnswerTypes } from '../engine/answer-type.ts';
import type { Questionnaire } from '../engine/localised-form.ts';
import { keysOf, type Rule } from '../engine/expression.ts';
import {
  groupMembers,
  mayOfferNothing,
  rulesOfField,
  type Check,
  type Field,
  type Option,
} from '../engine/form.ts';
import type { JsonSchema } from '../engine/keywords.ts';

/** A field with the conditions of its page and groups, which a flat list would otherwise lose. */
interface Placed {
  field: Field;
  conditions: Rule[];
  page?: string;
}

function place(fields: Field[], outer: Rule[], page?: string): Placed[] {
  return fields.flatMap((field) => {
    const conditions = field.when ? [...outer, field.when] : outer;
    const members = groupMembers(field);
    return members ? place(members, conditions, page) : { field, conditions, page };
  });
}

function placeAll({ pages }: Questionnaire): Placed[] {
  return pages.flatMap(({ key, when, fields }) =>
    place(fields, when ? [when] : [], pages.length > 1 ? key : undefined),
  );
}

function describeOptions(options?: Option[]): object[] | undefined {
  return options?.map((option) => ({
    ...option,
    label: option.label ?? option.value,
    when: option.when?.source,
    image: option.image?.src,
    // This concerns only the page.
    pinned: undefined,
  }));
}

export function describeChecks(checks?: Check[]): object[] | undefined {
  return checks?.map((check) => ({ ...check, assert: check.assert.source }));
}

function describe({ field, conditions, page }: Placed): object {
  const { required, value, fields, optionsFrom } = field;
  const requiredWhen = typeof required === 'object' ? required : undefined;
  const dependsOn = [...new Set([...conditions, ...rulesOfField(field)].flatMap(keysOf))];
  return {
    ...field,
    // These concern only the page.
    ...{ messages: undefined, autocomplete: undefined, display: undefined, shuffle: undefined },
    page,
    required: required === true,
    requiredWhen: requiredWhen?.source,
    when:
      conditions.map(({ source }) => (conditions.length > 1 ? `(${source})` : source)).join(' and ') ||
      undefined,
    dependsOn: dependsOn.length > 0 ? dependsOn : undefined,
    value: value?.source,
    options: describeOptions(field.options),
    optionsFrom: optionsFrom && {
      match: optionsFrom.match?.map(({ column, rule }) => ({ column, equals: rule.source })),
    },
    rows: describeOptions(field.rows),
    columns: describeOptions(field.columns),
    checks: describeChecks(field.checks),
    fields: fields && place(fields, []).map(describe),
  };
}

export function describeField(field: Field): object {
  return describe({ field, conditions: field.when ? [field.when] : [] });
}

/** The fields as the API and the tools publish them: one list, across pages and groups. */
export function describeFields(form: Questionnaire): object[] {
  return placeAll(form).map(describe);
}

function objectSchema(types: AnswerTypes, all: Placed[], takes: (field: Field) => boolean): JsonSchema {
  const placed = all.filter(({ field }) => types[field.type] && !field.value && takes(field));
  const property = ({ field }: Placed): [string, JsonSchema] => [
    field.key,
    {
      ...types[field.type]!.schema(field),
      ...(field.fields && { items: objectSchema(types, place(field.fields, []), takes) }),
      description: field.label || undefined,
    },
  ];
  const isAlwaysRequired = ({ field, conditions }: Placed): boolean =>
    field.required === true &&
    conditions.length === 0 &&
    !(field.locked && field.default !== undefined) &&
    (field.optionsFrom ? !mayOfferNothing(field) : !field.options?.every((option) => option.when));
  return {
    type: 'object',
    properties: Object.fromEntries(placed.map(property)),
    required: placed.filter(isAlwaysRequired).map(({ field }) => field.key),
    additionalProperties: false,
  };
}

/** The JSON Schema of the fields that `takes` picks, made of the schemas that the server enforces. */
export function schemaOf(
  types: AnswerTypes,
  form: Questionnaire,
  takes: (field: Field) => boolean,
): JsonSchema {
  return objectSchema(types, placeAll(form), takes);
}

/** The JSON Schema of a whole submission. A sender cannot give what the server assigns. */
export function formSchema(types: AnswerTypes, form: Questionnaire): JsonSchema {
  return schemaOf(types, form, (field) => !field.isBalanced);
}
