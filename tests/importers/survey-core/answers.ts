/** Random answers, drawn near the values that the survey's own rules and bounds name. */
import type { ItemValue, Question } from 'survey-core';
import { isRecord } from '../../../src/engine/input.ts';
import type { YamlMap } from '../../../src/importers/imported.ts';

export type Pick = <Item>(items: Item[]) => Item;

export function picker(seed: number): Pick {
  let state = seed;
  return (items) => items[(state = (state * 48_271) % 2_147_483_647) % items.length]!;
}

const NUMBERS = [0, 1, 2, 3, 5, 18, 40, 2.5, -2.5, -7];
const TEXTS = ['abc', 'ABC', 'Ann Lee', '5', '05', '12', '0', 'Passw0rd!', 'ab-12', '12345'];
const TYPED: Record<string, string[]> = {
  email: ['ann@example.org', 'Bo@Example.org', 'abc'],
  url: ['https://example.org/a'],
  tel: ['+442079460000', '0123456789', '604-555-0123'],
  month: ['2027-03'],
  week: ['2027-W09'],
  time: ['00:00', '09:30', '18:00'],
};

export function localDay(date: Date): string {
  return date.toLocaleDateString('sv');
}

function days(): string[] {
  const offsets = [-7000, -6575, -400, -31, -1, 0, 1, 10, 400];
  return [
    '2020-01-31',
    '2020-02-29',
    ...offsets.map((offset) => localDay(new Date(Date.now() + offset * 86_400_000))),
  ];
}

/** By a name in lower case, the constants that rules compare it with. */
export function constantsIn(json: unknown, found = new Map<string, string[]>()): Map<string, string[]> {
  if (typeof json === 'object') for (const part of Object.values(json ?? {})) constantsIn(part, found);
  const comparisons =
    typeof json === 'string'
      ? json.matchAll(/\{(?:\w+\.)?([^{}]+)\}\s*(?:[=!<>]+|[a-z]+)\s*\[?\s*(?:['"]([^'"]+)|(-?[\w.]+))/gi)
      : [];
  for (const [, name, quoted, bare] of comparisons)
    found.set(name!.toLowerCase(), [...(found.get(name!.toLowerCase()) ?? []), quoted ?? bare!]);
  return found;
}

export function valuesOf(items: ItemValue[]): unknown[] {
  return items.map(({ value }) => value as unknown);
}

/** What a person can pick in SurveyJS. */
export function offered(question: Question): ItemValue[] {
  const items = (question.visibleRateValues ?? question.visibleChoices ?? []) as ItemValue[];
  return items.filter((item) => item !== question.selectAllItem && item.isEnabled);
}

function someOf(question: Question, pick: Pick): unknown[] {
  const items = offered(question);
  const most = Number(question.maxSelectedChoices) || 4;
  const drawn = new Set(Array.from({ length: Math.min(pick([1, 1, 2, 3, 4]), most) }, () => pick(items)));
  const some = items.filter((item) => drawn.has(item));
  const alone = some.find((item) => question.isNoneItem(item));
  return valuesOf(alone ? [alone] : some);
}

function ranked(question: Question, pick: Pick): unknown[] {
  const left = valuesOf(offered(question));
  return [...left].map(() => left.splice(left.indexOf(pick(left)), 1)[0]);
}

export function randomAnswer(question: Question, field: YamlMap, constants: string[], pick: Pick): unknown {
  const type = field.type as string;
  const named = constants.length > 0 && pick([true, true, false]) ? constants : [];
  if (question.getType() === 'boolean') return pick([question.getValueTrue(), question.getValueFalse()]);
  if (type === 'matrix') {
    const rows = valuesOf(question.visibleRowsSource ?? question.rows).filter(() =>
      pick([true, true, true, true, false]),
    );
    return Object.fromEntries(rows.map((row) => [row, pick(valuesOf(question.columns))]));
  }
  if (type === 'multiselect') return someOf(question, pick);
  if (type === 'ranking') return ranked(question, pick);
  if (question.visibleChoices ?? question.visibleRateValues) return pick(valuesOf(offered(question)));
  if (type === 'scale') return Number(field.min) + Number(field.step ?? 1) * pick([0, 1, 2]);
  if (type === 'number') {
    const validators = question.validators as unknown as YamlMap[];
    const bounds = [
      question.min,
      question.max,
      ...validators.flatMap(({ minValue, maxValue }) => [minValue, maxValue]),
    ];
    const near = [...named, ...bounds]
      .filter((each) => (each ?? '') !== '')
      .map(Number)
      .filter(isFinite);
    return pick([...NUMBERS, ...near.flatMap((each) => [each - 1, each, each + 1])]);
  }
  if (type === 'date') return pick([...days(), ...named.filter((each) => /^\d{4}-\d\d-\d\d$/.test(each))]);
  if (type === 'datetime') return `${pick(days())}T${pick(TYPED.time!)}`;
  const typed = TYPED[type] ?? TYPED[question.inputType as string];
  if (typed ?? (type !== 'text' && type !== 'textarea')) return typed && pick(typed);
  const text = pick(
    named.length > 0 ? named.flatMap((each) => [each, each.toUpperCase(), `${each}1`]) : TEXTS,
  );
  // The box takes no more.
  return text.slice(0, Number(question.getMaxLength()) || undefined).trim();
}

/** The same answer, as a post would give it. */
export function asInput(value: unknown, field: YamlMap): unknown {
  if (value === undefined || value === null) return undefined;
  if (field.type === 'boolean') return value === true || value === 'y';
  if (Array.isArray(value)) return value.map(String);
  if (isRecord(value))
    return Object.fromEntries(Object.entries(value).map(([row, cell]) => [row, String(cell)]));
  return typeof value === 'number' && !field.options && field.type !== 'text' ? value : String(value);
}
