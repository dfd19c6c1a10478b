/** A filter as people would say it. */
import type { Definition } from '../../engine/form.ts';
import { languageName } from '../../i18n/language-name.ts';
import { versionsIn, type Filter, type FilterKey } from '../filter.ts';
import { OUTCOME_NAMES } from '../outcomes.ts';
import { readCondition, readGroup, type Group } from './menus.ts';
import { listedLabel, questionsOf, type Question, type Questions } from './questions.ts';

const DAY = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeZone: 'UTC' });

function dayInWords(day: string): string {
  const instant = Date.parse(`${day}T00:00Z`);
  return Number.isNaN(instant) ? day : DAY.format(instant);
}

function valueInWords(question: Question, value: string): string {
  const { choices, type } = question;
  if (choices) return choices.get(value) ?? value;
  if (type.kind === 'text') return listedLabel(question, value) ?? `“${value}”`;
  const [day, time] = value.split('T');
  return type.kind.startsWith('date') ? [dayInWords(day!), time].filter(Boolean).join(', ') : value;
}

function groupInWords(questions: Questions, { match, parts }: Group): string {
  const words = parts.map((part) => partInWords(questions, part, parts.length > 1));
  const joined = words.join(match === 'any' || match === 'none' ? ' or ' : ' and ');
  return match === 'none' || match === 'not-all' ? `not (${joined})` : joined;
}

/** What no menu could have made stays as it was written. */
export function partInWords(questions: Questions, source: string, isNested = false): string {
  const condition = readCondition(questions, source);
  if (condition) {
    const { question, comparison, values } = condition;
    const shown =
      comparison.takes === 'number' ? values : values.map((value) => valueInWords(question, value));
    return `“${question.label}” ${comparison.words} ${shown.join(' or ')}`.trimEnd();
  }
  const group = readGroup(source);
  if (group.match === 'all' && group.parts.length === 1) return source;
  const words = groupInWords(questions, group);
  return isNested && (group.match === 'all' || group.match === 'any') ? `(${words})` : words;
}

function answerInWords(questions: Questions, { field, value }: Filter): string | undefined {
  if (!field) return value && `Any answer is “${value}”`;
  const question = questions.get(field);
  const choice = [...(question?.choices ?? [])].find(([each]) => each.toLowerCase() === value?.toLowerCase());
  const shown = value && (choice?.[1] ?? (question && listedLabel(question, value)) ?? `“${value}”`);
  return `“${question?.label ?? field}” ${question?.many && shown ? 'includes' : 'is'} ${shown ?? 'answered'}`;
}

/** Each part of a filter but `where` and the zone, with the keys of the address that state it. */
export function factsInWords(questions: Questions, filter: Filter): { keys: FilterKey[]; words: string }[] {
  const { status, outcome, channel, locale, from, to, search, timezone = 'UTC' } = filter;
  const days =
    from && from === to
      ? `On ${dayInWords(from)}`
      : [from && `From ${dayInWords(from)}`, to && `${from ? 'to' : 'Up to'} ${dayInWords(to)}`]
          .filter(Boolean)
          .join(' ');
  const facts: [FilterKey[], string | undefined][] = [
    [['search'], search && `Search: ${search}`],
    [['status'], status && `Status: ${status === 'all' ? 'all, spam too' : status}`],
    [['outcome'], outcome && `Outcome: ${outcome === 'all' ? 'any' : OUTCOME_NAMES[outcome].toLowerCase()}`],
    [['channel'], channel && `Channel: ${channel === 'api' ? 'API' : channel}`],
    [['language'], locale && `Language: ${languageName(locale)}`],
    [['version'], filter.version && `Version: ${versionsIn(filter)!.join(' or ')}`],
    [['from', 'to'], days && `${days} (${timezone})`],
    [['field', 'value'], answerInWords(questions, filter)],
  ];
  return facts.flatMap(([keys, words]) => (words ? { keys, words } : []));
}

/** A submission passes if all of the lines hold. Give every version, the live one first, for the labels of earlier ones. */
export function filterInWords(versions: Definition | Definition[], filter: Filter): string[] {
  const questions = questionsOf(Array.isArray(versions) ? versions : [versions]);
  const group = readGroup(filter.where);
  const conditions =
    group.match === 'all'
      ? group.parts.map((part) => partInWords(questions, part))
      : [groupInWords(questions, group)];
  return [...factsInWords(questions, filter).map(({ words }) => words), ...conditions];
}
