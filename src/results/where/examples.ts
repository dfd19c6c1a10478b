/** Conditions to show as examples, made of a form's own keys and values. */
import type { Definition } from '../../engine/form.ts';
import { whereValue } from './conditions.ts';
import { subjectsOf, type Subject } from './subjects.ts';

/** A longer value would hide the shape of the condition. */
const LONGEST = 60;

function comparisonOn(definition: Definition, { name, source, type, many, bands }: Subject): string[] {
  if (type.range && !many) {
    const [min, max] = type.range;
    return [`${source} <= ${bands?.[0]?.to ?? Math.min(min + 1, max - 1)}`];
  }
  const value = type.kind === 'boolean' ? 'true' : type.values?.[0];
  const written = value !== undefined && whereValue(definition, name, value);
  return written && written.length <= LONGEST ? [written] : [];
}

export function isFreeText({ type }: Subject): boolean {
  return type.kind === 'text' && !type.values;
}

/** Each list is in the order of asking, but for texts, which lead `answered`. */
export function exampleConditions(definition: Definition): { compared: string[]; answered: string[] } {
  const subjects = [...subjectsOf(definition).values()].filter(({ name }) => !name.startsWith('_'));
  const textsFirst = subjects.toSorted((a, b) => Number(isFreeText(b)) - Number(isFreeText(a)));
  return {
    compared: subjects.flatMap((subject) => comparisonOn(definition, subject)),
    answered: textsFirst.map(({ source }) => `answered(${source})`),
  };
}
