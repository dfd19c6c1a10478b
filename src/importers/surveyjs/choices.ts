import { LIMITS } from '../../engine/limits.ts';
import type { YamlMap } from '../imported.ts';
import { literal } from '../expressions.ts';
import { compare } from './translate-comparison.ts';
import type { Constant } from './compare-constants.ts';
import { addVisibility, restrict, translateRule } from './rules.ts';
import type { Namespace } from './namespace.ts';
import { SourceObject } from './source-object.ts';
import { setText } from './text.ts';
import { not, truthOf, type PossibleAnswer } from './operands.ts';
import { answerShape, takes } from '../ask-type.ts';

/** Each is switched on by `show…Item`, and worded by `…Text`. */
const SPECIAL_ITEMS = [
  { flags: ['showNoneItem', 'hasNone'], value: 'none', wording: 'noneText', text: 'None' },
  { flags: ['showRefuseItem'], value: 'refused', wording: 'refuseText', text: 'Refuse to answer' },
  { flags: ['showDontKnowItem'], value: 'dontknow', wording: 'dontKnowText', text: "Don't know" },
];

export function choicesOf(options: unknown): PossibleAnswer[] {
  return (options as YamlMap[]).map(({ value }) => ({
    value: value as Constant,
    code: literal(String(value)),
  }));
}

/** Choices, rows or columns. The old spelling `value|text` is one too. */
export function readItems(items: SourceObject[], scope: Namespace): YamlMap[] {
  scope.survey.limits.spend('choices', items.length);
  return items.map((item) => {
    const typed = item.string('value') ?? item.string('text') ?? '';
    const isPair = Object.keys(item.json).length === 1 && /^[^|]+\|/.test(typed);
    const [value = '', ...text] = isPair ? typed.split('|') : [typed];
    const option = scope.survey.ledger.track<YamlMap>({ value: value.trim() }, item.place);
    setText(option, 'label', isPair ? text.join('|') : item.get('text'), scope);
    addVisibility(option, item, scope);
    option.exclusive = item.flag('isExclusive');
    if (item.get('randomize') === false) option.pinned = true;
    item.reportUnread(option, scope.survey.ledger);
    return option;
  });
}

export function range(min: number, max: number, step: number, scope: Namespace): YamlMap[] {
  const length = Math.min(Math.floor((max - min) / step + 1e-9) + 1, LIMITS.options + 1);
  if (length > 0) scope.survey.limits.spend('choices', length);
  return Array.from({ length }, (_, index) => ({
    value: String(Number((min + index * step).toPrecision(15))),
  }));
}

/** The options of a question that takes them from an earlier one. */
function carryForward(field: YamlMap, source: SourceObject, scope: Namespace): YamlMap[] | undefined {
  const name = source.string('choicesFromQuestion');
  if (!name) return undefined;
  const { ledger, later } = scope.survey;
  const lose = (message: string): void => ledger.lose(field, message);
  const [origin] = scope.resolve(name);
  if (!origin?.field.options) {
    lose(`choicesFromQuestion \`${name}\` is not an earlier question with choices`);
    return undefined;
  }
  const mode = source.string('choicesFromQuestionMode') ?? 'all';
  if (mode !== 'all' && !source.flag('hideIfChoicesEmpty')) lose('it is now hidden while it has no choices');
  const originals = (origin.field.options as YamlMap[]).filter(({ exclusive }) => !exclusive);
  scope.survey.limits.spend('choices', originals.length);
  return originals.map((original) => {
    const option: YamlMap = { value: original.value };
    ledger.added.conditions.add(option);
    later.push(() => {
      option.label = structuredClone(original.label);
      if (mode === 'all') return;
      const answer = origin.operand();
      const isChosen = compare('anyof', answer, { constant: [option.value as string] }, lose);
      restrict(option, mode === 'selected' ? isChosen : not(isChosen));
    });
    return option;
  });
}

function sortOptions(options: YamlMap[], direction: number, locale: string): void {
  const textOf = ({ label, value }: YamlMap): string =>
    String((typeof label === 'object' ? (label as YamlMap)[locale] : label) ?? value);
  const { compare: order } = new Intl.Collator(locale, { numeric: true });
  const sorted = options
    .filter(({ pinned }) => !pinned)
    .sort((a, b) => direction * order(textOf(a), textOf(b)));
  options.splice(0, options.length, ...sorted, ...options.filter(({ pinned }) => pinned));
}

export function addOptions(field: YamlMap, source: SourceObject, scope: Namespace): void {
  const { ledger, later, locales } = scope.survey;
  const options = carryForward(field, source, scope) ?? readItems(source.list(['choices']), scope);
  const [min = 0, max, step] = ['choicesMin', 'choicesMax', 'choicesStep'].map((name) => source.number(name));
  if (max !== undefined && max > min) options.push(...range(min, max, step || 1, scope));
  const filter = source.string('choicesVisibleIf');
  for (const option of filter ? options : []) {
    if (!('when' in option)) ledger.added.conditions.add(option);
    later.push(() => {
      const item = option.value as string;
      const value = translateRule(filter!, { property: 'choicesVisibleIf', subject: field, scope, item });
      if (value) restrict(option, truthOf(value));
    });
  }
  const order = source.string('choicesOrder')?.toLowerCase() ?? 'none';
  for (const { flags, value, wording, text } of SPECIAL_ITEMS.filter((item) => source.flag(...item.flags))) {
    const json = {
      value,
      text: source.get(wording) ?? text,
      isExclusive: answerShape(field).list === 'ticked',
    };
    const [option] = readItems([new SourceObject(json, `${source.path}.${flags[0]!}`)], scope);
    options.push(Object.assign(option!, { pinned: order !== 'none' || undefined }));
  }
  Object.assign(field, { options, shuffle: order === 'random' || undefined });
  if (order === 'asc' || order === 'desc')
    later.push(() => sortOptions(options, order === 'asc' ? 1 : -1, [...locales][0]!));
  if (takes(field, 'other') && source.flag('showOtherItem', 'hasOther')) {
    field.other = true;
    setText(field, 'other', source.get('otherText'), scope);
  }
  if (options.every((option) => 'when' in option || filter) && !source.flag('hideIfChoicesEmpty')) {
    ledger.lose(field, 'it cannot be shown without a choice to offer');
  }
}
