/** What each type of question becomes, apart from the keys that all share. */
import { LIMITS } from '../../engine/limits.ts';
import { own } from '../../engine/submission.ts';
import { answerShape, takes } from '../ask-type.ts';
import { behaviour, cosmetic, type YamlMap } from '../imported.ts';
import { addCheck } from './checks.ts';
import { addOptions, choicesOf, range, readItems } from './choices.ts';
import type { Constant } from './compare-constants.ts';
import type { Namespace } from './namespace.ts';
import { listCode, type Operand } from './operands.ts';
import type { SourceObject } from './source-object.ts';
import { setText } from './text.ts';
import { validatorType } from './validators.ts';

/** Fills in the field, and tells how a condition sees its answer. */
type Converter = (field: YamlMap, source: SourceObject, scope: Namespace) => Omit<Operand, 'code'>;

const INPUT_TYPES = new Map(
  Object.entries({ 'datetime-local': 'datetime' }).concat(
    ['text', 'number', 'email', 'url', 'tel', 'date', 'time', 'datetime'].map((type) => [type, type]),
  ),
);

/** A dropdown of SurveyJS can always be searched. Here that is worth its script from this many choices. */
const SEARCH_FROM = 20;
const MOST_STARS = 10;
const MOST_FACES = 5;

function points(min: number, max: number, step: number, scope: Namespace): Omit<Operand, 'code'> {
  const choices = range(min, max, step, scope).map(({ value }) => ({
    value: Number(value),
    code: String(value),
  }));
  return { kind: 'choice', choices };
}

const slider: Converter = (field, source, scope) => {
  const [min = 0, max = 100, step = 1] = ['min', 'max', 'step'].map((name) => source.number(name));
  const isWhole = step > 0 && Number.isInteger(step) && min % step === 0 && max % step === 0;
  if (isWhole && (max - min) / step < LIMITS.scalePoints) {
    Object.assign(field, { type: 'scale', display: 'slider', min, max, step: step === 1 ? undefined : step });
    return points(min, max, step, scope);
  }
  scope.survey.ledger.lose(
    field,
    cosmetic('a slider with very many or fractional steps is now a typed number'),
  );
  Object.assign(field, { type: 'number', min, max, step: min % step === 0 ? step : undefined });
  return { kind: 'number' };
};

function inputTypeOf(source: SourceObject): string {
  const input = source.string('inputType')?.toLowerCase() ?? 'text';
  if (input !== 'text') return input;
  const validators = source.list(['validators'], 'type').map(validatorType);
  if (validators.includes('numeric') || /^(numeric|currency)$/.test(String(source.json.maskType)))
    return 'number';
  return validators.includes('email') ? 'email' : input;
}

const text: Converter = (field, source, scope) => {
  const { ledger, maxTextLength } = scope.survey;
  const input = inputTypeOf(source);
  if (input === 'range') return slider(field, source, scope);
  if (!INPUT_TYPES.has(input)) ledger.lose(field, `the inputType \`${input}\` is now plain text`);
  if (input === 'url' || input === 'tel')
    ledger.lose(field, `an answer of the type \`${input}\` is now checked for its form`);
  Object.assign(field, {
    type: INPUT_TYPES.get(input) ?? 'text',
    autocomplete: source.string('autocomplete', 'autoComplete'),
  });
  const { kind } = answerShape(field);
  if (kind === 'number') {
    // A plain input has no bounds in SurveyJS, whatever its validators.
    for (const key of source.json.inputType === input ? ['min', 'max', 'step'] : [])
      field[key] = source.number(key);
    return { kind };
  }
  if (kind === 'date' || kind === 'datetime' || kind === 'time') {
    for (const key of ['min', 'max']) field[key] = source.string(key);
    return { kind };
  }
  const isUntyped = takes(field, 'maxLength');
  if (isUntyped) field.maxLength = (source.number('maxLength') ?? maxTextLength) || undefined;
  return { kind: 'text', isUntyped };
};

/** SurveyJS refuses too few choices even where there are none, but lets "None" stand alone. */
function addChoiceCounts(field: YamlMap, source: SourceObject, scope: Namespace): void {
  field.max = source.number('maxSelectedChoices') || undefined;
  const least = source.number('minSelectedChoices') ?? 0;
  if (least < 1) return;
  field.required = true;
  const alone = choicesOf((field.options as YamlMap[]).filter(({ exclusive }) => exclusive));
  const key = field.key as string;
  if (least > 1 && alone.length === 0) field.min = least;
  else if (least > 1) {
    const check = {
      field,
      scope,
      place: source.place,
      message: undefined,
      fallback: `Choose at least ${least}.`,
    };
    addCheck(check, () => `count(${key}) >= ${least} or ${listCode(alone)} in ${key}`);
  }
}

function choice(type: string, isDropdown = false): Converter {
  return (field, source, scope) => {
    Object.assign(field, { type, display: undefined });
    addOptions(field, source, scope);
    const options = field.options as YamlMap[];
    const { list } = answerShape(field);
    if (isDropdown) {
      const search = source.string('searchEnabled');
      const isSearched =
        search === 'true' || (search !== 'false' && (!!list || options.length >= SEARCH_FROM));
      field.display = isSearched ? 'search' : 'dropdown';
    }
    if (list === 'ticked') addChoiceCounts(field, source, scope);
    if (list === 'ranked' && source.flag('selectToRankEnabled')) {
      field.max = source.number('maxSelectedChoices') || undefined;
      scope.survey.ledger.lose(field, 'a ranking must now fill every place, or none');
    }
    const added = field.other && !options.some(({ value }) => value === 'other') ? [{ value: 'other' }] : [];
    return { kind: list ? 'list' : 'choice', choices: choicesOf([...options, ...added]) };
  };
}

function ratingDisplay(source: SourceObject, min: number, max: number): string | undefined {
  const type = source.json.rateType ?? source.json.rateDisplayMode;
  const fits =
    (type === 'stars' && min === 1 && max <= MOST_STARS) || (type === 'smileys' && max - min < MOST_FACES);
  if (fits) source.get('rateType', 'rateDisplayMode');
  if (fits) return type === 'stars' ? 'stars' : 'emoji';
  return source.string('displayMode') === 'dropdown' ? 'dropdown' : undefined;
}

const rating: Converter = (field, source, scope) => {
  const listed = source.list(['rateValues']);
  const [first = 1, step = 1, count] = ['rateMin', 'rateStep', 'rateCount'].map((name) =>
    source.number(name),
  );
  source.get('autoGenerate');
  const min = listed.length > 0 ? Number(listed[0]!.json.value) : first;
  const last = source.number('rateMax') ?? first + ((count ?? 5) - 1) * step;
  const max = listed.length > 0 ? min + listed.length - 1 : count || 'rateMax' in source.json ? last : 5;
  const isBare = ({ json }: SourceObject, index: number): boolean =>
    json.value === min + index && Object.keys(json).length === 1;
  if (!Number.isInteger(min) || (listed.length > 0 ? !listed.every(isBare) : step !== 1)) {
    const options = listed.length > 0 ? readItems(listed, scope, field) : range(min, max, step || 1, scope);
    Object.assign(field, { type: 'select', options });
    return { kind: 'choice', choices: choicesOf(options) };
  }
  Object.assign(field, { type: 'scale', min, max, display: ratingDisplay(source, min, max) });
  setText(field, 'minLabel', source.get('minRateDescription', 'mininumRateDescription'), scope);
  setText(field, 'maxLabel', source.get('maxRateDescription', 'maximumRateDescription'), scope);
  return points(min, max, 1, scope);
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
  Object.assign(field, { type: 'matrix', display: 'grid', rows, columns, shuffle });
  field.required = source.flag('eachRowRequired', 'isAllRowRequired');
  const defaults = source.json.defaultValue as Record<string, Constant> | undefined;
  for (const { value, code: quoted } of choicesOf(rows)) {
    const code =
      String(field.key) + (/^\p{L}\w*$/u.test(String(value)) ? `.${String(value)}` : `[${quoted}]`);
    const operand: Operand = { code, kind: 'choice', choices: choicesOf(columns), field };
    scope.declare(`${source.valueName}.${String(value)}`, {
      field,
      operand: () => operand,
      preset: own(defaults, String(value)),
    });
  }
  return { kind: 'other' };
};

const CONVERTERS: Record<string, Converter> = {
  text,
  rating,
  slider,
  boolean,
  matrix,
  radiogroup: choice('select'),
  buttongroup: choice('select'),
  dropdown: choice('select', true),
  checkbox: choice('multiselect'),
  tagbox: choice('multiselect', true),
  ranking: choice('ranking'),
  imagepicker: (field, source, scope) =>
    choice(source.flag('multiSelect') ? 'multiselect' : 'select')(field, source, scope),
  comment(field, source, { survey }) {
    Object.assign(field, {
      type: 'textarea',
      maxLength: (source.number('maxLength') ?? survey.maxTextLength) || undefined,
    });
    return { kind: 'text' };
  },
  file(field, source) {
    const bytes = source.number('maxSize');
    Object.assign(field, {
      type: 'file',
      accept: source.string('acceptedTypes'),
      multiple: source.flag('allowMultiple'),
      max: source.flag('allowMultiple') && source.number('maxFiles'),
      maxSize: bytes ? `${bytes / 1000} kB` : undefined,
    });
    return { kind: 'other' };
  },
  signaturepad(field) {
    field.type = 'signature';
    return { kind: 'other' };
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
  let result: ReturnType<Converter> = isDate ? { kind: 'date' } : { kind: 'text', isUntyped: true };
  if (source.json.choices)
    result = choice(/check|multi|tag/i.test(type) ? 'multiselect' : 'select')(field, source, scope);
  else if (/yes.?no|bool|switch/i.test(type)) {
    result = Object.assign(boolean(field, source, scope), { normalise: yesOrNoAsBoolean });
  } else if (/slider|number/i.test(type)) {
    field.type = 'number';
    for (const key of ['min', 'max', 'step']) field[key] = source.number(key);
    result = { kind: 'number' };
  } else field.type = isDate ? 'date' : 'text';
  const cause = type ? `the type \`${type}\` has no equivalent` : 'a question has no type';
  scope.survey.ledger.lose(field, behaviour(`${cause}, so it is now a \`${String(field.type)}\` field`));
  return result;
};

export function isQuestionType(type: string): boolean {
  return type === 'expression' || Object.hasOwn(CONVERTERS, type);
}

export function converterOf(type: string): Converter {
  return Object.hasOwn(CONVERTERS, type) ? CONVERTERS[type]! : unknown;
}
