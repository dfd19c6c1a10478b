import type { FieldType } from '../engine/form.ts';
import { LIMITS } from '../engine/limits.ts';
import { asBaseType } from '../fields/custom/define.ts';
import { loadForEachType } from '../fields/types.ts';
import { settleDefault } from './default.ts';
import { questionKeys, type FieldDefinition, type PartialField } from '../syntax/readers/field-keys.ts';
import { readKeys, schemaOf, type Key, type Keys, type Shape } from '../syntax/readers/keys.ts';
import type { Report } from '../syntax/report.ts';
import type { MapNode, Node } from '../syntax/node.ts';
import {
  anything,
  editedAs,
  listOf,
  oneOf,
  wrongShape,
  type JsonSchema,
  type ValueReader,
} from '../syntax/readers/values.ts';
import { code, either, guess } from '../syntax/phrases.ts';
import { BUILT_IN_TYPES, type SiteTypes } from '../fields/custom/site-types.ts';

const definitions = await loadForEachType<FieldDefinition>('define');
const TYPES = Object.keys(definitions) as FieldType[];

const TYPE_SYNONYMS = Object.fromEntries(
  TYPES.flatMap((type) => definitions[type].synonyms?.map((word) => [word, type]) ?? []),
) as Record<string, FieldType>;

/** Readers hand on only their report, and `syntax/` knows of no field type. */
export const typesInReading = new WeakMap<Report, SiteTypes>();

/** Absent for a field with no valid type. */
export function definitionOf({ type }: Pick<PartialField, 'type'>): FieldDefinition | undefined {
  return type && definitions[type];
}

const KEY_SYNONYMS = {
  id: 'key',
  name: 'key',
  title: 'label',
  question: 'label',
  description: 'hint',
  help: 'hint',
  choices: 'options',
  minimum: 'min',
  maximum: 'max',
  regex: 'pattern',
  if: 'when',
  visibleif: 'when',
  relevant: 'when',
  relevance: 'when',
  mandatory: 'required',
  isrequired: 'required',
  readonly: 'locked',
  randomize: 'shuffle',
  randomise: 'shuffle',
  questions: 'fields',
};

const TYPE_NAMES = Object.fromEntries(TYPES.map((type) => [type, definitions[type].card.name])) as Record<
  FieldType,
  string
>;

export const typeKey: Key<FieldType> = {
  value: editedAs({ kind: 'type' }, oneOf(TYPE_NAMES, 'type', TYPE_SYNONYMS)),
  description: 'The kind of question.',
  label: 'Type',
  hint: '',
  requiredAs: 'text',
};

const anyField: ValueReader<PartialField> = {
  schema: { $ref: '#/$defs/field' },
  control: { kind: 'fields' },
  read: readField,
};

export const fieldsKey: Key<PartialField[]> = {
  value: editedAs(anyField.control, listOf(anyField, 'field', { min: 1, max: LIMITS.fields })),
  description: 'The questions, in order.',
  label: 'Questions',
  hint: '',
  requiredAs: '[{ key: name, type: text, label: Your name }]',
};

export function keysOf(type: FieldType): Keys<PartialField> {
  const { keys, members } = definitions[type];
  return members ? { ...keys, fields: fieldsKey } : keys;
}

function shapeOf(type: FieldType): Shape<PartialField> {
  return {
    noun: 'field',
    keys: { type: typeKey, ...keysOf(type) },
    defaults: definitions[type].defaults,
    synonyms: KEY_SYNONYMS,
    misplaced(name) {
      const owners = TYPES.filter((other) => Object.hasOwn(keysOf(other), name));
      if (owners.length === 0) return undefined;
      const fix = Object.hasOwn(questionKeys, name)
        ? 'remove it'
        : `remove it, or change the type to ${either(owners)}`;
      return [`the type ${code(type)} has no key ${code(name)}`, fix];
    },
  };
}

const shapes = new Map(TYPES.map((type) => [type, shapeOf(type)]));

/** Without a type, any type's key may be right, so only the shared ones can be checked. */
const unchecked: Key<never> = { value: { ...anything, read: () => null }, description: '', label: '' };
const UNTYPED: Shape<PartialField> = {
  noun: 'field',
  keys: {
    type: typeKey,
    ...Object.fromEntries(
      TYPES.flatMap((type) => Object.keys(keysOf(type))).map((name) => [name, unchecked]),
    ),
    ...questionKeys,
  },
  synonyms: KEY_SYNONYMS,
};

/** A misspelt type is read as the likely one, so that its other faults show at once. */
function likelyType(node: MapNode): FieldType | undefined {
  const written = node.entries.get('type')?.value;
  if (written?.kind !== 'text') return undefined;
  const exact = TYPES.find((type) => type === written.text);
  return exact ?? (guess(written.text.trim(), TYPES, TYPE_SYNONYMS) as FieldType);
}

function readField(written: Node, report: Report, name: string): PartialField | null {
  if (written.kind !== 'map') {
    const fix = 'write it like `{ key: name, type: text, label: Your name }`';
    return wrongShape(written, report, name, 'map', fix);
  }
  const types = typesInReading.get(report) ?? BUILT_IN_TYPES;
  const [node, custom] = asBaseType(written, report, types);
  const type = likelyType(node);
  const errorsBefore = report.errors;
  const field = readKeys(node, (type && shapes.get(type)) ?? UNTYPED, report);
  if (!type) return field;
  Object.assign(field, { type }, custom);
  definitions[type].check?.(field, report);
  // A faulty field is no measure of its default.
  if (report.errors === errorsBefore) settleDefault(field, report, types);
  return field;
}

/** One for each built-in type. The `$ref` in a list of fields points to a choice among them. */
export const fieldSchemas: JsonSchema[] = TYPES.map((type) => {
  const value = { ...typeKey.value, schema: { const: type } };
  return schemaOf({
    type: { ...typeKey, value, description: definitions[type].description },
    ...keysOf(type),
  });
});
