/** What each type of question becomes, apart from the keys that all share. */
import type { DraftMap } from '../draft.ts';
import { addOptions, choicesOf, range, readItems } from './choices.ts';
import { calculation } from './rules.ts';
import type { Constant, Operand, Scope, Variable } from './scope.ts';
import type { Source } from './source.ts';
import { setText } from './text.ts';

/** Fills in the field, and tells how a condition sees its answer. */
type Kind = (field: DraftMap, source: Source, scope: Scope) => Omit<Operand, 'code'> | Variable['operand'];

const INPUT_TYPES = new Map(
  Object.entries({ range: 'number', 'datetime-local': 'datetime' }).concat(
    ['text', 'number', 'email', 'url', 'tel', 'date', 'time', 'datetime'].map((type) => [type, type]),
  ),
);

const text: Kind = (field, source, scope) => {
  const input = source.string('inputType')?.toLowerCase() ?? 'text';
  const validators = source
    .list(['validators'])
    .map((each) => each.string('type')?.replace(/validator$/i, ''));
  const implied = validators.includes('numeric') ? 'number' : validators.includes('email') ? 'email' : 'text';
  const type = input === 'text' ? implied : (INPUT_TYPES.get(input) ?? 'text');
  if (!INPUT_TYPES.has(input)) scope.survey.ledger.lose(field, `inputType \`${input}\` is now plain text`);
  Object.assign(field, { type, autocomplete: source.string('autocomplete', 'autoComplete') });
  if (type === 'number') {
    for (const key of ['min', 'max', 'step']) field[key] = source.number(key);
    return { kind: 'number' };
  }
  if (/date|time/.test(type)) {
    for (const key of ['min', 'max']) field[key] = source.string(key);
    return { kind: 'date' };
  }
  if (type === 'text') field.maxLength = source.number('maxLength') || undefined;
  return { kind: 'text' };
};

function choice(type: string, display?: string): Kind {
  return (field, source, scope) => {
    Object.assign(field, { type, display });
    addOptions(field, source, scope);
    if (type === 'multiselect') field.min = source.number('minSelectedChoices') || undefined;
    if (type !== 'select') field.max = source.number('maxSelectedChoices') || undefined;
    const options = field.options as DraftMap[];
    const added = field.other && !options.some(({ value }) => value === 'other') ? [{ value: 'other' }] : [];
    return { kind: type === 'select' ? 'choice' : 'list', choices: choicesOf([...options, ...added]) };
  };
}

const rating: Kind = (field, source, scope) => {
  const listed = source.list(['rateValues']);
  const [min = 1, step = 1, count] = ['rateMin', 'rateStep', 'rateCount'].map((name) => source.number(name));
  const max = source.number('rateMax') ?? (count ? min + (count - 1) * step : 5);
  if (listed.length > 0 || step !== 1) {
    const options = listed.length > 0 ? readItems(listed, scope) : range(min, max, step || 1, scope);
    Object.assign(field, { type: 'select', options });
    return { kind: 'choice', choices: choicesOf(options) };
  }
  Object.assign(field, { type: 'scale', min, max });
  setText(field, 'minLabel', source.get('minRateDescription', 'mininumRateDescription'), scope);
  setText(field, 'maxLabel', source.get('maxRateDescription', 'maximumRateDescription'), scope);
  return {
    kind: 'choice',
    choices: range(min, max, 1, scope).map(({ value }) => ({ value: Number(value), code: String(value) })),
  };
};

const boolean: Kind = (field, source, scope) => {
  const sides = [
    ['True', true, 'Yes'],
    ['False', false, 'No'],
  ] as const;
  if (sides.every(([side]) => source.get(`value${side}`, `label${side}`) === undefined)) {
    field.type = 'boolean';
    return { kind: 'choice', choices: sides.map(([, value]) => ({ value, code: String(value) })) };
  }
  // Only a choice can have its own wording and stored values.
  const options = sides.map(([side, value, label]) => {
    const option = { value: source.string(`value${side}`) ?? String(value), label };
    setText(option, 'label', source.get(`label${side}`), scope);
    return option;
  });
  Object.assign(field, { type: 'select', options });
  return { kind: 'choice', choices: choicesOf(options) };
};

const matrix: Kind = (field, source, scope) => {
  const [rows, columns] = ['rows', 'columns'].map((name) => readItems(source.list([name]), scope));
  const shuffle = source.string('rowOrder', 'rowsOrder') === 'random' || undefined;
  Object.assign(field, { type: 'matrix', rows, columns, shuffle });
  if (source.flag('eachRowRequired', 'isAllRowRequired')) field.required = true;
  else if (field.required)
    scope.survey.ledger.lose(field, 'it now needs an answer in every row, not just in one');
  for (const { value, code: quoted } of choicesOf(rows)) {
    const code =
      String(field.key) + (/^\p{L}\w*$/u.test(String(value)) ? `.${String(value)}` : `[${quoted}]`);
    const operand: Operand = { code, kind: 'choice', choices: choicesOf(columns), field };
    scope.declare(`${source.string('valueName') ?? source.name}.${String(value)}`, {
      field,
      operand: () => operand,
    });
  }
  return { kind: 'other' };
};

const KINDS: Record<string, Kind> = {
  text,
  rating,
  boolean,
  matrix,
  radiogroup: choice('select'),
  buttongroup: choice('select'),
  dropdown: choice('select', 'dropdown'),
  checkbox: choice('multiselect'),
  tagbox: choice('multiselect', 'dropdown'),
  ranking: choice('ranking'),
  imagepicker: (field, source, scope) =>
    choice(source.flag('multiSelect') ? 'multiselect' : 'select')(field, source, scope),
  comment(field, source) {
    Object.assign(field, { type: 'textarea', maxLength: source.number('maxLength') || undefined });
    return { kind: 'text' };
  },
  file(field, source) {
    const [accept, multiple, bytes] = [
      source.string('acceptedTypes'),
      source.flag('allowMultiple'),
      source.number('maxSize'),
    ];
    Object.assign(field, {
      type: 'file',
      accept,
      multiple,
      maxSize: bytes ? `${bytes / 1000} kB` : undefined,
    });
    return { kind: 'other' };
  },
  expression(field, source, scope) {
    Object.assign(field, { type: 'calculated', required: undefined });
    return calculation(field, source, scope);
  },
};

/** The nearest safe type, by what the element has and what its type is called. */
const unknown: Kind = (field, source, scope) => {
  const type = source.string('type') ?? '';
  let result: ReturnType<Kind> = { kind: 'text' };
  if (source.json.choices)
    result = choice(/check|multi|tag/i.test(type) ? 'multiselect' : 'select')(field, source, scope);
  else if (/yes.?no|bool|switch/i.test(type)) {
    const read = (value: Constant): Constant =>
      Array.isArray(value)
        ? value.map(read)
        : /^y(es)?$/i.test(String(value)) || (/^no?$/i.test(String(value)) ? false : value);
    result = Object.assign(boolean(field, source, scope), { read });
  } else if (/slider|number/i.test(type)) {
    Object.assign(field, {
      type: 'number',
      min: source.number('min'),
      max: source.number('max'),
      step: source.number('step'),
    });
    result = { kind: 'number' };
  } else field.type = /date/i.test(type) ? 'date' : 'text';
  const cause = type ? `the type \`${type}\` has no equivalent` : 'it has no type';
  scope.survey.ledger.lose(field, `${cause}, so it is now a \`${String(field.type)}\` field`);
  return result;
};

export function isKnown(type: string): boolean {
  return Object.hasOwn(KINDS, type);
}

export function kindOf(type: string): Kind {
  return isKnown(type) ? KINDS[type]! : unknown;
}
