/** What a change to the options of a file does to earlier answers. Those keep their labels, so rows may come and go. */
import type { Field, OptionsFrom, Text } from '../engine/form.ts';
import { wordingsOf } from '../fields/list/check-file.ts';
import { isHeld, listOfRows } from '../fields/list/option-list.ts';
import { code, count } from '../syntax/phrases.ts';
import type { Reporter } from './life-changes.ts';

const NAMED_VALUES = 3;

/** By value, its labels in every language: those of the file, and the field's own. */
function offeredBy({ options = [], optionsFrom }: Field<Text>): Map<string, string[]> {
  const offered = new Map(options.map(({ value, label = value }) => [value, wordingsOf(label)]));
  for (const label of optionsFrom ? wordingsOf(optionsFrom.label ?? optionsFrom.value) : []) {
    const list = listOfRows({ ...optionsFrom!, label });
    for (const value of list.values())
      offered.set(value, [...(offered.get(value) ?? []), ...list.labelsOf(value)]);
  }
  return offered;
}

function some(words: string[]): string {
  const more = words.length > NAMED_VALUES ? ` and ${count(words.length - NAMED_VALUES)} more` : '';
  return words.slice(0, NAMED_VALUES).join(', ') + more;
}

function isSameSource(one?: OptionsFrom<Text>, other?: OptionsFrom<Text>): boolean {
  return one?.file.digest === other?.file.digest && one?.value === other?.value;
}

/** Finds the new value that has an old one's label. Among namesakes, it is the one that differs only in leading zeros. */
function heirFinder(added: [string, string[]][]): (value: string, labels: string[]) => string | undefined {
  const likeness = (value: string, label: string): string =>
    JSON.stringify([value.replace(/^0+/, ''), label]);
  const pairs = added.flatMap(([value, labels]) => labels.map((label) => [label, value] as const));
  const byLabel = new Map(pairs);
  const byLikeness = new Map(pairs.map(([label, value]) => [likeness(value, label), value]));
  return (value, labels) =>
    labels.map((label) => byLikeness.get(likeness(value, label))).find(Boolean) ??
    labels.map((label) => byLabel.get(label)).find(Boolean);
}

/** Says whether it has dealt with the options, which it does where the two differ in their files. */
export function compareLists(
  name: string,
  before: Field<Text>,
  now: Field<Text>,
  { error, warning }: Record<'error' | 'warning', Reporter>,
): boolean {
  if (isSameSource(before.optionsFrom, now.optionsFrom)) return false;
  const key = now.optionsFrom ? 'optionsFrom' : 'options';
  if ([before, now].some(({ optionsFrom }) => optionsFrom && !isHeld(optionsFrom))) {
    warning(
      now,
      key,
      `the list of ${code(name)} changed, and the earlier one could not be read`,
      'check that it keeps its values',
    );
    return true;
  }
  const [olds, offered] = [offeredBy(before), offeredBy(now)];
  const heirOf = heirFinder([...offered].filter(([value]) => !olds.has(value)));
  const recoded: string[] = [];
  const removed: string[] = [];
  for (const [value, labels] of olds) {
    if (offered.has(value)) continue;
    const heir = heirOf(value, labels);
    if (heir === undefined) removed.push(code(value));
    else recoded.push(`${code(value)} became ${code(heir)}`);
  }
  if (recoded.length > 0) {
    const message = `in the options of ${code(name)}, ${some(recoded)}, which splits their answers in two`;
    error(now, key, message, 'keep the values; a spreadsheet drops leading zeros unless the column is text');
  }
  if (removed.length > 0) {
    const message = `the options of ${code(name)} no longer have ${some(removed)}`;
    warning(now, key, message, 'earlier answers keep their labels, so do not reuse those values');
  }
  return true;
}
