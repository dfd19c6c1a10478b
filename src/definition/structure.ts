/** What can be settled only once all of a form's fields are read: their keys, number and nesting. */
import { LIMITS, MOST_QUESTIONS } from '../engine/limits.ts';
import type { PartialField } from '../syntax/readers/field-keys.ts';
import type { Report } from '../syntax/report.ts';
import { code, count } from '../syntax/phrases.ts';
import { definitionOf } from './field.ts';

/** A few lines can ask for a million radios: a matrix multiplies its lists, and a repeat its fields. */
const MAX_CHOICES = 100_000;

interface Parent {
  fields?: PartialField[];
}

type Keyed = Pick<PartialField, 'key' | 'otherOf'>;

/** Takes a key on one level, or reports that it is taken. */
export function claimKey(part: Keyed, taken: Map<string, Keyed>, noun: string, report: Report): void {
  if (part.key === undefined) return;
  const first = taken.get(part.key);
  if (!first) {
    taken.set(part.key, part);
    return;
  }
  // Two choices with one key are already reported.
  if (first.otherOf && part.otherOf) return;
  const [blamed, rival] = part.otherOf ? [first, part] : [part, first];
  const { line } = report.position(report.placeOf(rival, 'key'));
  const use = rival.otherOf ? 'holds the text for `other`' : 'is already used';
  const message = `the key ${code(part.key)} ${use} on line ${line}`;
  report.error(report.placeOf(blamed, 'key'), message, `give each ${noun} a key of its own`);
}

/** How many choices one copy of a field puts on the page. */
function choicesIn(field: PartialField): number {
  return definitionOf(field)?.countChoices?.(field) ?? field.options?.length ?? 0;
}

function withFollower(field: PartialField, report: Report): PartialField[] {
  const follower = definitionOf(field)?.follower?.(field, report);
  return follower ? [field, follower] : [field];
}

/** Returns whether the form is small and shallow enough for its logic to be checked. */
export function settleFields(pages: Parent[], report: Report): boolean {
  let [fields, questions, choices, unnamed, fits] = [0, 0, 0, 0, true];
  const exceed = (field: PartialField, message: string, fix: string): void => {
    if (fits) report.error(report.placeOf(field), message, fix);
    fits = false;
  };

  /** `copies` is how often the blank form shows these fields. */
  const settle = (parent: Parent, taken: Map<string, Keyed>, depth: number, copies: number): void => {
    parent.fields = (parent.fields ?? []).flatMap((field) => withFollower(field, report));
    for (const field of parent.fields) {
      // An author's key starts with a letter, so this one is always free.
      field.key ??= `_${field.type}${++unnamed}`;
      claimKey(field, taken, 'field', report);
      fields += 1;
      questions += copies;
      // A repeat that starts empty still has its template.
      choices += choicesIn(field) * (copies || 1);
      if (fields > LIMITS.fields) {
        const message = `the form has more than ${count(LIMITS.fields)} fields`;
        exceed(field, message, 'keep to that limit, or split the form');
      }
      if (questions > MOST_QUESTIONS) {
        const message = `the form starts with more than ${count(MOST_QUESTIONS)} fields, counting every instance`;
        exceed(field, message, 'lower the `min` of its repeats');
      }
      if (choices > MAX_CHOICES) {
        const message = `the form starts with more than ${count(MAX_CHOICES)} choices, counting every cell and instance`;
        exceed(field, message, 'shorten its lists, or split the form');
      }
      const members = definitionOf(field)?.members;
      if (!members) continue;
      if (depth === LIMITS.nesting) {
        const message = `groups and repeats nest more than ${LIMITS.nesting} deep here`;
        exceed(field, message, 'move this one up a level');
      }
      if (members === 'shared') settle(field, taken, depth + 1, copies);
      else settle(field, new Map(), depth + 1, copies * ('min' in field ? Number(field.min) : 0));
    }
  };

  const topLevel = new Map<string, Keyed>();
  for (const page of pages) settle(page, topLevel, 0, 1);
  return fits;
}
