import { LIMITS } from '../../engine/limits.ts';
import type { DraftMap } from '../draft.ts';
import { literal } from '../names.ts';
import { compare } from './compare.ts';
import { addVisibility, restrict, translateRule } from './rules.ts';
import type { Choice, Constant, Scope } from './scope.ts';
import { Source } from './source.ts';
import { setText } from './text.ts';
import { not, truthOf } from './value.ts';

/** Each is switched on by `show…Item`, and worded by `…Text`. */
const SPECIAL_ITEMS = [
  { flags: ['showNoneItem', 'hasNone'], value: 'none', wording: 'noneText', text: 'None' },
  { flags: ['showRefuseItem'], value: 'refused', wording: 'refuseText', text: 'Refuse to answer' },
  { flags: ['showDontKnowItem'], value: 'dontknow', wording: 'dontKnowText', text: "Don't know" },
];

export function choicesOf(options: unknown): Choice[] {
  return (options as DraftMap[]).map(({ value }) => ({
    value: value as Constant,
    code: literal(String(value)),
  }));
}

/** Choices, rows or columns. The old spelling `value|text` is one too. */
export function readItems(items: Source[], scope: Scope): DraftMap[] {
  scope.survey.budget.spend('choices', items.length);
  return items.map((item) => {
    const typed = item.string('value') ?? item.string('text') ?? '';
    const isPair = Object.keys(item.json).length === 1 && /^[^|]+\|/.test(typed);
    const [value = '', ...text] = isPair ? typed.split('|') : [typed];
    const option = scope.survey.ledger.track<DraftMap>({ value: value.trim() }, item.place);
    setText(option, 'label', isPair ? text.join('|') : item.get('text'), scope);
    addVisibility(option, item, scope);
    option.exclusive = item.flag('isExclusive');
    if (item.get('randomize') === false) option.pinned = true;
    item.reportUnread(option, scope.survey.ledger);
    return option;
  });
}

export function range(min: number, max: number, step: number, scope: Scope): DraftMap[] {
  const length = Math.min(Math.floor((max - min) / step + 1e-9) + 1, LIMITS.options + 1);
  if (length > 0) scope.survey.budget.spend('choices', length);
  return Array.from({ length }, (_, index) => ({
    value: String(Number((min + index * step).toPrecision(15))),
  }));
}

function carryForward(field: DraftMap, source: Source, scope: Scope): DraftMap[] | undefined {
  const name = source.string('choicesFromQuestion');
  if (!name) return undefined;
  const { ledger, later } = scope.survey;
  const lose = (message: string): void => ledger.lose(field, message, { changesVisibility: true });
  const [origin] = scope.resolve(name);
  if (!origin?.field.options) {
    lose(`choicesFromQuestion \`${name}\` is not an earlier question with choices`);
    return undefined;
  }
  const mode = source.string('choicesFromQuestionMode') ?? 'all';
  if (mode !== 'all' && !source.flag('hideIfChoicesEmpty')) lose('it is now hidden while it has no choices');
  const originals = (origin.field.options as DraftMap[]).filter(({ exclusive }) => !exclusive);
  scope.survey.budget.spend('choices', originals.length);
  return originals.map((original) => {
    const option: DraftMap = { value: original.value };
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

function sortOptions(options: DraftMap[], direction: number, locale: string): void {
  const textOf = ({ label, value }: DraftMap): string =>
    String((typeof label === 'object' ? (label as DraftMap)[locale] : label) ?? value);
  const { compare: order } = new Intl.Collator(locale, { numeric: true });
  const sorted = options
    .filter(({ pinned }) => !pinned)
    .sort((a, b) => direction * order(textOf(a), textOf(b)));
  options.splice(0, options.length, ...sorted, ...options.filter(({ pinned }) => pinned));
}

export function addOptions(field: DraftMap, source: Source, scope: Scope): void {
  const { ledger, later, locales } = scope.survey;
  const options = carryForward(field, source, scope) ?? readItems(source.list(['choices']), scope);
  const [min = 0, max, step] = ['choicesMin', 'choicesMax', 'choicesStep'].map((name) => source.number(name));
  if (max !== undefined && max > min) options.push(...range(min, max, step || 1, scope));
  const filter = source.string('choicesVisibleIf');
  for (const option of filter ? options : []) {
    if (!('when' in option)) ledger.added.conditions.add(option);
    later.push(() => {
      const value = translateRule(filter!, {
        property: 'choicesVisibleIf',
        subject: field,
        scope,
        item: option.value as string,
      });
      if (value) restrict(option, truthOf(value));
    });
  }
  const order = source.string('choicesOrder')?.toLowerCase() ?? 'none';
  for (const { flags, value, wording, text } of SPECIAL_ITEMS.filter((item) => source.flag(...item.flags))) {
    const json = { value, text: source.get(wording) ?? text, isExclusive: field.type === 'multiselect' };
    const [option] = readItems([new Source(json, `${source.path}.${flags[0]!}`)], scope);
    options.push(Object.assign(option!, { pinned: order !== 'none' || undefined }));
  }
  Object.assign(field, { options, shuffle: order === 'random' || undefined });
  if (order === 'asc' || order === 'desc')
    later.push(() => sortOptions(options, order === 'asc' ? 1 : -1, [...locales][0]!));
  if (field.type !== 'ranking' && source.flag('showOtherItem', 'hasOther')) {
    field.other = true;
    setText(field, 'other', source.get('otherText'), scope);
  }
  if (options.every((option) => 'when' in option || filter) && !source.flag('hideIfChoicesEmpty')) {
    ledger.lose(field, 'it cannot be shown without a choice to offer', { changesVisibility: true });
  }
}
