import type { Field, FieldType, Text } from '../engine/form.ts';
import { LIMITS } from '../engine/limits.ts';
import { fieldDefinitions } from '../fields/definitions.ts';
import { questionKeys, type FieldDefinition, type FieldDraft } from './field-type.ts';
import { readKeys, schemaOf, type Key, type Shape } from './keys.ts';
import type { Report } from './report.ts';
import type { MapNode } from './syntax/node.ts';
import { listOf, oneOf, wrongShape, type Value } from './values.ts';
import { code, either, guess } from './wording.ts';

const definitions: Record<FieldType, FieldDefinition> = fieldDefinitions;
const TYPES = Object.keys(definitions) as FieldType[];

const TYPE_SYNONYMS = {
  string: 'text',
  comment: 'textarea',
  paragraph: 'textarea',
  phone: 'tel',
  integer: 'number',
  rating: 'scale',
  likert: 'scale',
  radio: 'select',
  dropdown: 'select',
  choice: 'select',
  checkbox: 'multiselect',
  checkboxes: 'multiselect',
  bool: 'boolean',
  yesno: 'boolean',
};

const KEY_SYNONYMS = {
  id: 'key',
  name: 'key',
  title: 'label',
  question: 'label',
  description: 'hint',
  help: 'hint',
  placeholder: 'hint',
  choices: 'options',
  minimum: 'min',
  maximum: 'max',
  regex: 'pattern',
};

const typeKey: Key<FieldType> = {
  value: oneOf(TYPES, 'type', TYPE_SYNONYMS),
  description: 'The kind of question.',
  requiredAs: 'text',
};

function shapeOf(type: FieldType): Shape<Field<Text>> {
  return {
    noun: 'field',
    keys: { type: typeKey, ...definitions[type].keys },
    defaults: definitions[type].defaults,
    synonyms: KEY_SYNONYMS,
    misplaced(name) {
      const owners = TYPES.filter((other) => Object.hasOwn(definitions[other].keys, name));
      if (owners.length === 0) return undefined;
      const fix = name in questionKeys ? 'remove it' : `remove it, or change the type to ${either(owners)}`;
      return [`the type ${code(type)} has no key ${code(name)}`, fix];
    },
  };
}

const shapes = new Map(TYPES.map((type) => [type, shapeOf(type)]));

/** Without a type, any type's key may be right, so only the shared ones can be checked. */
const unchecked: Key<never> = { value: { schema: {}, read: () => null }, description: '' };
const UNTYPED: Shape<Field<Text>> = {
  noun: 'field',
  keys: {
    type: typeKey,
    ...Object.fromEntries(
      TYPES.flatMap((type) => Object.keys(definitions[type].keys)).map((name) => [name, unchecked]),
    ),
    ...questionKeys,
  },
  synonyms: KEY_SYNONYMS,
};

/** A misspelt type is read as the likely one, so that its other faults show at once. */
function likelyType(node: MapNode): FieldType | undefined {
  const written = node.entries.get('type')?.value;
  if (written?.kind !== 'text') return undefined;
  return (
    TYPES.find((type) => type === written.text) ??
    (guess(written.text.trim(), TYPES, TYPE_SYNONYMS) as FieldType)
  );
}

const field: Value<FieldDraft> = {
  schema: {
    oneOf: TYPES.map((type) => {
      const { description, keys } = definitions[type];
      const value = { ...typeKey.value, schema: { const: type } };
      return schemaOf({ type: { ...typeKey, value, description }, ...keys });
    }),
  },
  read(node, report, name) {
    if (node.kind !== 'map') {
      return wrongShape(
        node,
        report,
        name,
        'map',
        'write it like `{ key: name, type: text, label: Your name }`',
      );
    }
    const type = likelyType(node);
    const draft = readKeys(node, (type && shapes.get(type)) ?? UNTYPED, report);
    if (type) definitions[type].check?.(draft, report);
    return draft;
  },
};

export const fieldList: Value<FieldDraft[]> = listOf(field, 'field', { min: 1, max: LIMITS.fields });

/** Reports keys that are used twice in a form, and gives one to each field that may go without. */
export function settleKeys(fields: FieldDraft[], report: Report): void {
  const seen = new Map<string, FieldDraft>();
  let unnamed = 0;
  for (const draft of fields) {
    // An author's key starts with a letter, so this one is always free.
    draft.key ??= `_${draft.type}${++unnamed}`;
    const first = seen.get(draft.key);
    if (!first) {
      seen.set(draft.key, draft);
      continue;
    }
    const { line } = report.position(report.placeOf(first, 'key'));
    const message = `the key ${code(draft.key)} is already used on line ${line}`;
    report.error(report.placeOf(draft, 'key'), message, 'give each field a key of its own');
  }
}
