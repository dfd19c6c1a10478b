/** Which field shows the message of a check. */
import type { Rule } from '../../engine/expression.ts';
import type { Check, Text } from '../../engine/form.ts';
import { ANSWER_TYPES } from '../../fields/types.ts';
import type { Report } from '../../syntax/report.ts';
import { code } from '../../syntax/phrases.ts';
import { definitionOf } from '../field.ts';
import { resolve } from './names.ts';
import { entriesNamed, findEntry, hasAnswer, type OutlineField, type Viewpoint } from './outline.ts';
import type { Context } from './types.ts';
import { attempt, Mistake } from '../../syntax/expression/term.ts';

function answerable({ level }: Viewpoint): OutlineField[] {
  return [...level.entries.values()].filter(({ field }) => hasAnswer(field));
}

function lastChangeable(entries: Iterable<OutlineField>, view: Viewpoint): OutlineField | undefined {
  return [...entries]
    .filter(({ field, level }) => level === view.level && !field.locked)
    .filter(({ field }) => !ANSWER_TYPES[field.type]?.isFromLink && !definitionOf(field)?.keys.value)
    .sort((a, b) => b.index - a.index)[0];
}

/** A check of calculated fields alone falls on the last answer that they are worked out from. */
function defaultField(assert: Rule, view: Viewpoint): OutlineField | undefined {
  // `assert: true` turns a check off, so any field will do.
  const entries = new Set(assert.tree === true ? answerable(view) : entriesNamed(assert, view));
  const direct = lastChangeable(entries, view);
  if (direct) return direct;
  for (const entry of entries) {
    if (entry.field.value) for (const source of entriesNamed(entry.field.value, entry)) entries.add(source);
  }
  return lastChangeable(entries, view);
}

function checkChosen(key: string, context: Context): void {
  const { view, outline } = context;
  const inside = outline.entries.find((entry) => entry.field.key === key)?.level.repeat;
  if (inside && !findEntry(key, view)) {
    const repeat = code(inside.field.key);
    const fix = `name ${repeat}, or move the check to the \`checks\` of that repeat`;
    throw new Mistake(0, `${code(key)} is inside the repeat ${repeat}`, fix);
  }
  if (resolve(key, 0, context).level === view.level) return;
  const fix = 'name one of its fields, or move the check out of it';
  throw new Mistake(0, `${code(key)} is outside this repeat`, fix);
}

/** `assert` is absent when it has a fault. */
export function settleField(
  check: Check<Text>,
  assert: Rule | undefined,
  context: Context,
  report: Report,
): void {
  if (check.field) {
    check.field = check.field.normalize();
    const mistake = attempt(() => checkChosen(check.field, context));
    if (mistake instanceof Mistake && mistake.fix) {
      report.error(report.placeOf(check, 'field'), mistake.message, mistake.fix);
    }
  } else if (assert && !report.wrote(check, 'field')) {
    const entry = defaultField(assert, context.view);
    const message = 'this check names no answer that can be changed here';
    const fix = 'add `field`, with the key of the question that shows the message';
    if (entry) check.field = entry.field.key;
    else report.error(report.placeOf(check, 'assert'), message, fix);
  }
}
