/** Edits that would break or split the answers that an earlier version collected. */
import type { Diagnostic } from '../syntax/diagnostic.ts';
import type { ReadResult } from '../definition/read.ts';
import { code } from '../syntax/phrases.ts';
import { flatten, type Definition, type Field, type Option, type Text } from '../engine/form.ts';
import { ANSWER_TYPES, shapeOf } from '../fields/types.ts';
import { compareFieldLife, compareLife, type Reporter } from './life-changes.ts';
import { compareLists } from './list-changes.ts';

type AuthoredField = Field<Text>;

type Reporters = Record<Diagnostic['severity'], Reporter>;

const NEW_KEY = 'give the new question a new key';
const HOLDINGS = 'submissions, destinations, keys and invitations';

function isFreeText(field: AuthoredField): boolean {
  const shape = shapeOf(field);
  return shape?.kind === 'text' && !shape.among && !field.optionsFrom;
}

/** By the name of their column, such as `guests.age`. The text of an `other` follows its option. */
function questionsOf(fields: AuthoredField[], prefix = ''): [string, AuthoredField][] {
  return flatten(fields)
    .filter((field) => ANSWER_TYPES[field.type] && !field.otherOf)
    .flatMap((field) => [
      [prefix + field.key, field] as [string, AuthoredField],
      ...questionsOf(field.fields ?? [], `${prefix}${field.key}.`),
    ]);
}

/** In any language, as a version may have gained one, or have another as its main. */
function isWordedAlike(one: Text, other: Text): boolean {
  const [words, others] = [one, other].map((text) =>
    typeof text === 'object' ? Object.values('translations' in text ? text.translations : text) : [text],
  ) as [string[], string[]];
  return words.some((each) => others.includes(each));
}

function compareOptions(name: string, before: AuthoredField, now: AuthoredField, { error }: Reporters): void {
  const wording = ({ label, value }: Option<Text>): Text => label ?? value;
  for (const key of ['options', 'rows', 'columns'] as const) {
    const [olds, options] = [before[key] ?? [], now[key] ?? []];
    const added = options.filter(({ value }) => !olds.some((old) => old.value === value));
    for (const [index, old] of olds.entries()) {
      if (options.some(({ value }) => value === old.value)) continue;
      const subject = `the ${key.slice(0, -1)} ${code(old.value)} of ${code(name)}`;
      const heir = added.find(
        (each) => isWordedAlike(wording(each), wording(old)) || each === options[index],
      );
      if (heir) {
        const fix = `keep the value, and change only the label: ${code(`{ value: ${old.value}, label: … }`)}`;
        error(now, key, `${subject} became ${code(heir.value)}, which splits its answers in two`, fix);
      } else {
        const fix = 'keep it, or accept that old and new answers had different choices';
        error(now, key, `${subject} was removed, but earlier answers hold it`, fix);
      }
    }
  }
}

function compareField(name: string, before: AuthoredField, now: AuthoredField, report: Reporters): void {
  const [oldScale, scale] = [before, now].map((field) => shapeOf(field)?.range?.join('–'));
  const areScales = oldScale && scale;
  const [was, is] = [before, now].map((field) => field.custom ?? field.type) as [string, string];
  if (before.type !== now.type && !(isFreeText(before) && isFreeText(now)) && !areScales) {
    const message = `the type of ${code(name)} changed from ${code(was)} to ${code(is)}, so earlier answers no longer fit it`;
    report.error(now, 'type', message, NEW_KEY);
  } else if (areScales && oldScale !== scale) {
    const message = `the scale of ${code(name)} changed from ${oldScale} to ${scale}, so the same number means something else`;
    report.error(now, 'max', message, NEW_KEY);
  } else if (before.value && before.value.source !== now.value?.source) {
    const message = `${code(name)} is calculated in another way, and earlier values are not recalculated`;
    report.warning(now, 'value', message, 'give it a new key if they cannot be compared');
  } else if (!compareLists(name, before, now, report)) compareOptions(name, before, now, report);
}

function compareForms(earlier: Definition, definition: Definition, report: Reporters): void {
  const before = questionsOf(earlier.pages.flatMap((page) => page.fields));
  const now = questionsOf(definition.pages.flatMap((page) => page.fields));
  const [known, current] = [new Map(before), new Map(now)];
  const added = now.filter(([name]) => !known.has(name));
  for (const [index, [name, old]] of before.entries()) {
    const field = current.get(name);
    if (field) compareField(name, old, field, report);

    // The members of a repeat that is gone go with it.
    if (field || (name.includes('.') && !current.has(name.slice(0, name.lastIndexOf('.'))))) continue;
    const alike = added.filter(([, each]) => each.type === old.type);
    const heir =
      alike.find(([, each]) => each.key === old.key || isWordedAlike(each.label, old.label)) ??
      alike.find((entry) => entry === now[index]);
    if (heir) {
      const message = `${code(name)} seems to have been renamed to ${code(heir[0])}, which splits its answers into two columns`;
      report.error(heir[1], 'key', message, 'keep the old key, unless it is another question');
    } else {
      const fix = 'its earlier answers stay in the exports, so do not reuse the key for something else';
      report.warning(definition, undefined, `the question ${code(name)} was removed`, fix);
    }
  }
}

function moveAdvice({ handle, workspace }: Definition): string {
  return `if it is the same form, run ${code(`npx askwell move ${handle} --to ${workspace}`)} after the deploy`;
}

function collect(
  { definition, locate }: ReadResult,
  find: (now: Definition, report: Reporters) => void,
): Diagnostic[] {
  if (!definition || !locate) return [];
  const found: Diagnostic[] = [];
  const reporter =
    (severity: Diagnostic['severity']): Reporter =>
    (at, key, message, fix) =>
      found.push({ severity, ...locate(at, key), message, fix });
  find(definition, { error: reporter('error'), warning: reporter('warning') });
  return found;
}

export function answerChangesSince(earlier: Definition, reading: ReadResult): Diagnostic[] {
  return collect(reading, (now, { error, warning }) => {
    const was = earlier.workspace;
    const hasMoved = was !== now.workspace;
    const message = `the workspace changed from ${code(was)} to ${code(now.workspace)}, but the form's ${HOLDINGS} stay with ${code(was)}`;
    if (hasMoved) warning(now, 'workspace', message, moveAdvice(now));
    // The earlier answers meet these edits only if someone moves them.
    compareForms(earlier, now, { error: hasMoved ? warning : error, warning });
  });
}

/** These depend on the version that is replaced, whichever one a response was given to. */
export function lifeChangesSince(earlier: Definition, reading: ReadResult): Diagnostic[] {
  return collect(reading, (now, { warning }) => {
    const known = new Map(questionsOf(earlier.pages.flatMap((page) => page.fields)));
    for (const [name, field] of questionsOf(now.pages.flatMap((page) => page.fields)))
      if (known.has(name)) compareFieldLife(name, known.get(name)!, field, warning);
    compareLife(earlier, now, warning);
  });
}

export function changesSince(earlier: Definition, reading: ReadResult): Diagnostic[] {
  return [...answerChangesSince(earlier, reading), ...lifeChangesSince(earlier, reading)];
}

/** For a new file with the handle of one that was removed before the ref. */
export function reuseOf({ workspace: was }: Definition, reading: ReadResult): Diagnostic[] {
  return collect(reading, (now, { warning }) => {
    const reuse = `the handle ${code(now.handle)} belonged to a form of the workspace ${code(was)} that was removed`;
    const rename = 'if it is another form, give its file another name';
    if (was === now.workspace)
      warning(now, undefined, `${reuse}, and this one takes over its ${HOLDINGS}`, rename);
    else warning(now, 'workspace', `${reuse}, and its ${HOLDINGS} stay there`, moveAdvice(now));
  });
}
