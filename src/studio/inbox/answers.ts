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
import { shapeOf, traitsOf } from '../../fields/types.ts';
import type { FormVisit } from '../route.ts';

/** A partial will do for the submission. */
type AnswersVisit = FormVisit & { submission: Omit<Submission, 'status' | 'outcome'> };

function absent(text: string): Element {
  return h('dd.absent', text);
}

export function answerPair(label: string, value: Element): Element {
  return h('div', h('dt', { dir: 'auto' }, label), value);
}

function fileUrl(visit: AnswersVisit, { id }: FileReference): string {
  return visit.formUrl(`/submissions/${visit.submission.id}/files/${encodeURIComponent(id)}`);
}

function fileLink(visit: AnswersVisit, file: FileReference): Child[] {
  const link = h('a', { href: fileUrl(visit, file) }, h('bdi', file.name));
  return [link, ' ', h('span.muted', formatSize(file.size))];
}

function itemContent(visit: AnswersVisit, slot: Slot, item: Answer): Child[] {
  const { field, scope } = slot;
  const { picture, mapLink } = traitsOf(field);
  const words = display(slot, item, scope.localised);
  if (mapLink) {
    const map = h('a', { href: mapLink(item), rel: 'noreferrer', target: '_blank' }, 'Show on OpenStreetMap');
    return [h('bdi', { dir: 'ltr' }, words), ' · ', map];
  }
  if (!isFileField(field)) return [words];
  const file = item as FileReference;
  const image = picture && h('img.signed', { src: `${fileUrl(visit, file)}?as=picture`, alt: words });
  return [image, ...fileLink(visit, file)];
}

export function answerContent(visit: AnswersVisit, slot: Slot, answer: Answer): Child {
  const { field } = slot;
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
  const items = (listOf(answer) as Answer[]).map((item) => itemContent(visit, slot, item));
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
