/** People ask whether an answer contains something in the words of other languages. What to do depends on the question. */
import type { Definition } from '../../engine/form.ts';
import { code } from '../../syntax/phrases.ts';
import { isFreeText } from './examples.ts';
import { STRAIGHT_TEXT } from './source.ts';
import { subjectsOf, type Subject } from './subjects.ts';

const PART = '[\\p{L}_][\\p{L}\\p{M}\\p{N}_]*';
const NAME = `(?<![\\p{L}\\p{M}\\p{N}_.])(?<name>(?!(?:not|and|or|in)\\s)${PART}(?:\\.${PART})*)`;
const VERB = '(?:contains?|includes?|has|i?like|match(?:es)?|(?:starts|ends)[ _]?with)\\b';
const VALUE = `(?<value>${STRAIGHT_TEXT.source}|\\d+)`;

const ATTEMPTS = [
  `${NAME}\\s+(?<not>(?:does\\s+)?not\\s+)?${VERB}\\s*${VALUE}?`,
  `${NAME}\\.${VERB}\\s*\\(\\s*${VALUE}?`,
  `\\b${VERB}\\s*\\(\\s*${NAME}\\s*,?\\s*${VALUE}?`,
].map((source) => new RegExp(source, 'gisu'));

/** Right for a list, so it is the cause of a mistake only with a text. */
const IN_NAME = new RegExp(`${VALUE}\\s+(?:not\\s+)?in\\s+${NAME}`, 'gsu');

function forText({ source }: Subject, value: string, isNegated = false): string {
  const call = code(`${isNegated ? 'not ' : ''}contains(${source}, ${value})`);
  return `write ${call}. To ignore letter case and accents, use the filter “search”`;
}

/** Where the question is not known. */
export const EITHER_WAY =
  'for an option that was ticked, put it before `in` and the key. For part of a text, write `contains(key, part)`';

function adviceFor(subject: Subject, value: string, isNegated: boolean): string | undefined {
  const { source, many, type } = subject;
  if (isFreeText(subject)) return forText(subject, value, isNegated);
  if (many) return `write ${code(`${value} ${isNegated ? 'not in' : 'in'} ${source}`)}`;
  if (type.rows) return undefined;
  return `it has one answer, so write ${code(`${source} ${isNegated ? '!=' : '=='} ${value}`)}`;
}

/** The fix for a mistake at this place in `source`, if that is such an attempt. */
export function adviceOnContaining(versions: Definition[], source: string, at: number): string | undefined {
  for (const pattern of [...ATTEMPTS, IN_NAME]) {
    const found = source
      .matchAll(pattern)
      .find(({ 0: text, index }) => index <= at && at < index + text.length);
    // A mistake inside a call of the language's own has advice of its own.
    if (!found || (/^matches\(/.test(found[0]) && at > found.index)) continue;
    const { name, value = "'…'", not } = found.groups!;
    const [subject] = versions.flatMap((each) => subjectsOf(each).get(name!) ?? []);
    if (pattern === IN_NAME)
      return subject && !subject.many && isFreeText(subject) ? forText(subject, value) : undefined;
    return (subject && adviceFor(subject, value, !!not)) ?? EITHER_WAY;
  }
  return undefined;
}
