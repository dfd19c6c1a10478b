import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import type { Messages } from '../engine/localised-form.ts';
import { flatten, type Field } from '../engine/form.ts';
import { hasContent, isRecord, type Input } from '../engine/input.ts';
import { isSlotOnPage } from '../engine/paging.ts';
import { PIPE } from '../engine/pipe.ts';
import { own } from '../engine/submission.ts';
import { isFileField } from '../fields/file/accept.ts';
import { fromControls } from '../fields/list/posted.ts';
import { labelOfValue } from '../fields/list/rows.ts';
import { controlValues } from '../fields/signature/answer.ts';
import { ANSWER_TYPES, shapeOf, traitsOf } from '../fields/types.ts';

/** A label comes back once for each answer, so a long one must not multiply. */
const LONGEST_LABEL = 100;

const BOOLEAN_MESSAGES: Record<string, string> = { true: 'yes', false: 'no' };

function shortened(label: string): string {
  const text = label.replace(PIPE, '…');
  return text.length > LONGEST_LABEL ? `${text.slice(0, LONGEST_LABEL).toWellFormed()}…` : text;
}

/** A matrix's rows stand as questions of their own. */
function membersOf({ fields = [], rows, columns: options }: Field): Field[] {
  return rows?.map(({ value: key, label = key }) => ({ key, label, type: 'select', options })) ?? fields;
}

function typedValue(sent: unknown, field: Field, messages: Messages): Child {
  if (traitsOf(field).picture) return controlValues(sent).name || messages.signed;
  const value = field.optionsFrom ? fromControls(sent, !!shapeOf(field)?.list) : sent;
  if (Array.isArray(value)) {
    const entered = value.filter((item) => hasContent(item));
    const items = entered.map((item) => h('li', typedValue(item, field, messages)));
    return h(shapeOf(field)?.list === 'ticked' ? 'ul' : 'ol', items);
  }
  if (isRecord(value) && !isFileField(field)) return typedAnswers(value, membersOf(field), messages);
  const text = String(isRecord(value) ? value.name : value);
  if (/[\r\n]/.test(text)) {
    return h('textarea', { readOnly: true, rows: 6, ariaLabel: shortened(field.label) }, `\n${text}`);
  }
  const answer = shapeOf(field)?.kind === 'boolean' && own(BOOLEAN_MESSAGES, text);
  const label = answer ? messages[answer]! : labelOfValue(field, text);
  return label === text ? text : shortened(label);
}

/** What a post holds, for its sender to copy. It judges nothing, and a name with no field is its own label. */
export function typedAnswers(input: Input, fields: Field[], messages: Messages): Element {
  const byKey = new Map(flatten(fields).map((field) => [field.key, field]));
  const rows = Object.entries(input).flatMap(([key, value]) => {
    const field: Field = byKey.get(key) ?? { key, label: key, type: 'text' };
    if (key.startsWith('_') || !isSlotOnPage({ field, type: ANSWER_TYPES[field.type] }) || !hasContent(value))
      return [];
    return [h('dt', h('strong', shortened(field.label))), h('dd', typedValue(value, field, messages))];
  });
  return h('dl', rows);
}
