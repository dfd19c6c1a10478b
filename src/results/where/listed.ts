/** What the menus know of a question whose options come from a file. */
import type { Field } from '../../engine/form.ts';
import { listOfRows } from '../../fields/list/option-list.ts';
import { listedLabel, listedValue, type Question } from './questions.ts';

/** More would be a long way through a dropdown. */
const MOST_PICKED = 100;
const MOST_NEAR = 5;

/** The plainest text that means the value: its label, unless another has that too. */
export function listedSpelling(question: Question, value: string): string {
  const label = listedLabel(question, value) ?? value;
  return [label, `${label} (${value})`].find((text) => listedValue(question, text) === value) ?? value;
}

function valuesFound({ optionsFrom }: Field, text: string, most: number): string[] {
  const list = listOfRows(optionsFrom!);
  return list
    .search(text, [])
    .rows.slice(0, most)
    .map((row) => list.valueAt(row));
}

/** Labels by value, where all versions together have few. */
export function fewListed(question: Question): Map<string, string> | undefined {
  const values = new Set(
    question.listed.flatMap((field) => [
      ...valuesFound(field, '', MOST_PICKED + 1),
      ...field.options!.map(({ value }) => value),
    ]),
  );
  if (values.size === 0 || values.size > MOST_PICKED) return undefined;
  return new Map([...values].map((value) => [value, listedSpelling(question, value)]));
}

/** For typed text that is no option in any version. It names those that come near. */
export function unlistedFault(question: Question, text: string): string | undefined {
  if (question.listed.length === 0 || listedValue(question, text) !== undefined) return undefined;
  const values = new Set(question.listed.flatMap((field) => valuesFound(field, text, MOST_NEAR)));
  const near = [...values].slice(0, MOST_NEAR).map((value) => `“${listedSpelling(question, value)}”`);
  const advice =
    near.length > 0 ? `Did you mean ${near.join(' or ')}?` : 'Type a label or a value of its list.';
  return `“${text}” names no single option of “${question.label}”. ${advice}`;
}
