/** Text that comes out empty is no answer, as an empty box is none. */
import { listOf } from '../input.ts';
import { LONGEST_TEXT } from '../limits.ts';
import { acceptsText } from '../text-machine.ts';
import type { Operation, Scope } from '../verdict.ts';

/** Going through this many characters costs about what one of the meter's steps does. */
const CHARACTERS_PER_STEP = 16;

/** `String` writes very small and very large numbers with an exponent. */
function spelt(value: unknown): string {
  return typeof value === 'number' && String(value).includes('e')
    ? value.toLocaleString('en', { useGrouping: false, maximumSignificantDigits: 21 })
    : String(value);
}

function textsOf(values: unknown[], { engine }: Scope): string[] {
  const texts = values.map(spelt);
  for (const text of texts) engine.meter?.spend(text.length / CHARACTERS_PER_STEP);
  return texts;
}

/** Without an answer for each argument, the result is unknown. */
function withTexts(args: unknown[], scope: Scope, work: (...texts: string[]) => unknown): unknown {
  const result = args.includes(undefined) ? undefined : work(...textsOf(args, scope));
  return result === '' ? undefined : result;
}

/** In code points, as `maxLength` counts. */
export const length: Operation = (args, scope) => withTexts(args, scope, (text) => Array.from(text).length);
export const lower: Operation = (args, scope) => withTexts(args, scope, (text) => text.toLowerCase());
export const upper: Operation = (args, scope) => withTexts(args, scope, (text) => text.toUpperCase());
export const trim: Operation = (args, scope) => withTexts(args, scope, (text) => text.trim());

export const contains: Operation = (args, scope) =>
  withTexts(args, scope, (text, part) => text.includes(part));
export const startsWith: Operation = (args, scope) =>
  withTexts(args, scope, (text, part) => text.startsWith(part));
export const endsWith: Operation = (args, scope) =>
  withTexts(args, scope, (text, part) => text.endsWith(part));

/** The build has put a machine in the pattern's place. */
export const matches: Operation = ([value, machine], scope) =>
  withTexts([value], scope, (text) => acceptsText(machine as string, text, scope.engine.meter));

export const substring: Operation = (args, scope) =>
  withTexts(args, scope, (text, ...ends) =>
    Array.from(text)
      .slice(...ends.map(Number))
      .join(''),
  );

/** An empty part is no answer, so it is left out. With no separator, JavaScript would cut an emoji in two. */
export const split: Operation = (args, scope) =>
  withTexts(args, scope, (text, separator) =>
    separator ? text.split(separator).filter(Boolean) : Array.from(text),
  );

/** It skips what is unanswered. Calculations that join each other could double the length with each. */
export const join: Operation = ([values, separator = ''], scope) => {
  const texts = textsOf(listOf(values), scope);
  const between = separator as string;
  const size = texts.reduce((total, text) => total + between.length + text.length, -between.length);
  return size > LONGEST_TEXT ? undefined : texts.join(between) || undefined;
};

export const concat: Operation = (args, scope) => join([args.flatMap(listOf)], scope);
