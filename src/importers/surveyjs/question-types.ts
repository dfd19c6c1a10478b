/** What each type of question becomes, apart from the keys that all share. */
import type { YamlMap } from '../imported.ts';
import { addOptions, choicesOf, range, readItems } from './choices.ts';
import type { Constant } from './compare-constants.ts';
import { calculation } from './rules.ts';
import type { Namespace, NamedAnswer } from './namespace.ts';
import type { SourceObject } from './source-object.ts';
import { setText } from './text.ts';
import type { Operand } from './operands.ts';
import { answerShape, takes } from '../ask-type.ts';

/** Fills in the field, and tells how a condition sees its answer. */
type Converter = (
  field: YamlMap,
  source: SourceObject,
  scope: Namespace,
) => Omit<Operand, 'code'> | NamedAnswer['operand'];

const INPUT_TYPES = new Map(
  Object.entries({ range: 'number', 'datetime-local': 'datetime' }).concat(
    ['text', 'number', 'email', 'url', 'tel', 'date', 'time', 'datetime'].map((type) => [type, type]),
  ),
);

const text: Converter = (field, source, scope) => {
  const input = source.string('inputType')?.toLowerCase() ?? 'text';
  const validators = source
    .list(['validators'])
    .map((each) => each.string('type')?.replace(/validator$/i, ''));
  let type = INPUT_TYPES.get(input) ?? 'text';
  if (input === 'text' && validators.includes('numeric')) type = 'number';
  else if (input === 'text' && validators.includes('email')) type = 'email';
  if (!INPUT_TYPES.has(input)) scope.survey.ledger.lose(field, `inputType \`${input}\` is now plain text`);
  Object.assign(field, { type, autocomplete: source.string('autocomplete', 'autoComplete') });
  if (takes(field, 'step')) {
    for (const key of ['min', 'max', 'step']) field[key] = source.number(key);
    return { kind: 'number' };
  }
  if (takes(field, 'min')) {
    for (const key of ['min', 'max']) field[key] = source.string(key);
    return { kind: 'date' };
  }
  const isUntyped = takes(field, 'maxLength');
  if (isUntyped) field.maxLength = source.number('maxLength') || undefined;
  return { kind: 'text', isUntyped };
};

function choice(type: string, display?: string): Converter {
  return (field, source, scope) => {
    Object.assign(field, { type, display });
    addOptions(field, source, scope);
    if (takes(field, 'min')) field.min = source.number('minSelectedChoices') || undefined;
    if (takes(field, 'max')) field.max = source.number('maxSelectedChoices') || undefined;
    const options = field.options as YamlMap[];
    const added = field.other && !options.some(({ value }) => value === 'other') ? [{ value: 'other' }] : [];
    return { kind: answerShape(field).list ? 'list' : 'choice', choices: choicesOf([...options, ...added]) };
  };
}

const rating: Converter = (field, source, scope) => {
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

const boolean: Converter = (field, source, scope) => {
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

const matrix: Converter = (field, source, scope) => {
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
    scope.declare(`${source.valueName}.${String(value)}`, { field, operand: () => operand });
  }
  return { kind: 'other' };
};

const CONVERTERS: Record<string, Converter> = {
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
    const bytes = source.number('maxSize');
    Object.assign(field, {
      type: 'file',
      accept: source.string('acceptedTypes'),
      multiple: source.flag('allowMultiple'),
      maxSize: bytes ? `${bytes / 1000} kB` : undefined,
    });
    return { kind: 'other' };
  },
  expression(field, source, scope) {
    Object.assign(field, { type: 'calculated', required: undefined });
    return calculation(field, source, scope);
  },
};

function yesOrNoAsBoolean(value: Constant): Constant {
  if (Array.isArray(value)) return value.map(yesOrNoAsBoolean);
  if (/^y(es)?$/i.test(String(value))) return true;
  return /^no?$/i.test(String(value)) ? false : value;
}

/** The nearest safe type, by what the element has and what its type is called. */
const unknown: Converter = (field, source, scope) => {
  const type = source.string('type') ?? '';
  const isDate = /date/i.test(type);
  let result: ReturnType<Converter> = { kind: 'text', isUntyped: !isDate };
  if (source.json.choices)
    result = choice(/check|multi|tag/i.test(type) ? 'multiselect' : 'select')(field, source, scope);
  else if (/yes.?no|bool|switch/i.test(type)) {
    result = Object.assign(boolean(field, source, scope), { normalise: yesOrNoAsBoolean });
  } else if (/slider|number/i.test(type)) {
    field.type = 'number';
    for (const key of ['min', 'max', 'step']) field[key] = source.number(key);
    result = { kind: 'number' };
  } else field.type = isDate ? 'date' : 'text';
  const cause = type ? `the type \`${type}\` has no equivalent` : 'it has no type';
  scope.survey.ledger.lose(field, `${cause}, so it is now a \`${String(field.type)}\` field`);
  return result;
};

export function isQuestionType(type: string): boolean {
  return Object.hasOwn(CONVERTERS, type);
}

export function converterOf(type: string): Converter {
  return isQuestionType(type) ? CONVERTERS[type]! : unknown;
}
