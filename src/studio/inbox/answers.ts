import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import { display, optionLabel } from '../../engine/display.ts';
import type { LocalisedForm } from '../../engine/localised-form.ts';
import { flatten, type Field } from '../../engine/form.ts';
import { listOf } from '../../engine/input.ts';
import { piped } from '../../engine/judge.ts';
import { recall } from '../../engine/recall.ts';
import {
  own,
  type Answer,
  type Answers,
  type FileReference,
  type Submission,
} from '../../engine/submission.ts';
import { isRepeatSlot, type Scope, type Slot } from '../../engine/verdict.ts';
import { formatSize, isFileField } from '../../fields/file/accept.ts';
import { instanceName } from '../../fields/repeat/answer.ts';
import { SERVER_ENGINE } from '../../fields/server-engine.ts';
import { shapeOf } from '../../fields/types.ts';
import type { FormVisit } from '../route.ts';

/** A partial will do for the submission. */
type AnswersVisit = FormVisit & { submission: Omit<Submission, 'status' | 'outcome'> };

function absent(text: string): Element {
  return h('dd.absent', text);
}

export function answerPair(label: string, value: Element): Element {
  return h('div', h('dt', { dir: 'auto' }, label), value);
}

function fileLink(visit: AnswersVisit, { id, name, size }: FileReference): Child[] {
  const href = visit.formUrl(`/submissions/${visit.submission.id}/files/${encodeURIComponent(id)}`);
  return [h('a', { href }, h('bdi', name)), ' ', h('span.muted', formatSize(size))];
}

export function answerContent(visit: AnswersVisit, slot: Slot, answer: Answer): Child {
  const { field, scope } = slot;
  if (isRepeatSlot(slot)) {
    const parts = slot.instances.map((instance, index) => [
      h('p.instance', instanceName(slot, index)),
      answerList(visit, slot.field.fields, instance),
    ]);
    return parts.flat();
  }
  if (field.rows) {
    const cells = field.rows.map(({ value, label = value }) => {
      const column = own(answer as Answers, value) as string | undefined;
      if (column === undefined) return answerPair(label, absent('Skipped'));
      return answerPair(label, h('dd', { dir: 'auto' }, optionLabel(field.columns, column)));
    });
    return h('dl.answers', cells);
  }
  const items = (listOf(answer) as Answer[]).map((item) =>
    isFileField(field) ? fileLink(visit, item as FileReference) : [display(slot, item, scope.localised)],
  );
  if (!Array.isArray(answer)) return h('span.typed', ...items[0]!);
  const entries = items.map((item) => h('li', ...item));
  return h(shapeOf(field)?.list === 'ranked' ? 'ol' : 'ul', entries);
}

function answerList(visit: AnswersVisit, fields: Field[], scope: Scope): Element | null {
  const pairs = flatten(fields).flatMap((field) => {
    const slot = scope.slots.get(scope.prefix + field.key)!;
    const answer = slot.value;
    if (!slot.type || (field.otherOf && !slot.shown && answer === undefined)) return [];
    const label = piped(field.label, scope) || field.key;
    if (answer !== undefined)
      return answerPair(label, h('dd', { dir: 'auto' }, answerContent(visit, slot, answer)));
    if (!slot.shown) return answerPair(label, absent('Not shown'));
    return answerPair(label, absent(slot.type.isFromLink || field.value ? 'No value' : 'Skipped'));
  });
  return pairs.length > 0 ? h('dl.answers', pairs) : null;
}

export function answersOf(visit: AnswersVisit, localised: LocalisedForm): Child[] {
  const verdict = recall(SERVER_ENGINE, localised, visit.submission);
  return localised.form.pages.flatMap(({ title, fields }) => {
    const list = answerList(visit, fields, verdict);
    return list ? [title && h('h3', { dir: 'auto' }, piped(title, verdict)), list] : [];
  });
}
