import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import { display, optionLabel } from '../../engine/display.ts';
import { flatten, type Field } from '../../engine/form.ts';
import { listOf } from '../../engine/input.ts';
import { piped } from '../../engine/judge.ts';
import { own, type Answer, type Answers, type FileReference } from '../../engine/submission.ts';
import { isRepeatSlot, type Scope, type Slot, type Verdict } from '../../engine/verdict.ts';
import { formatSize, isFileField } from '../../fields/file/accept.ts';
import { instanceName } from '../../fields/repeat/answer.ts';
import { shapeOf } from '../../fields/types.ts';
import type { SubmissionVisit } from '../route.ts';

function absent(text: string): Element {
  return h('dd.absent', text);
}

export function answerPair(label: string, value: Element): Element {
  return h('div', h('dt', { dir: 'auto' }, label), value);
}

/** Where an upload can be downloaded, if it is kept. */
export type FileUrl = (id: string) => string | undefined;

export function uploadUrl(visit: SubmissionVisit, id: string): string {
  return visit.formUrl(`/submissions/${visit.submission.id}/files/${encodeURIComponent(id)}`);
}

function fileLink(fileUrl: FileUrl, { id, name, size }: FileReference): Child[] {
  const href = fileUrl(id);
  if (!href) return [h('bdi', name), ' ', h('span.muted', `${formatSize(size)}, not kept`)];
  return [h('a', { href }, h('bdi', name)), ' ', h('span.muted', formatSize(size))];
}

export function answerContent(fileUrl: FileUrl, slot: Slot, answer: Answer): Child {
  const { field, scope } = slot;
  if (isRepeatSlot(slot)) {
    const parts = slot.instances.map((instance, index) => [
      h('p.instance', instanceName(slot, index)),
      answerList(fileUrl, slot.field.fields, instance),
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
    isFileField(field) ? fileLink(fileUrl, item as FileReference) : [display(slot, item, scope.localised)],
  );
  if (!Array.isArray(answer)) return h('span.typed', ...items[0]!);
  const entries = items.map((item) => h('li', ...item));
  return h(shapeOf(field)?.list === 'ranked' ? 'ol' : 'ul', entries);
}

function answerList(fileUrl: FileUrl, fields: Field[], scope: Scope): Element | null {
  const pairs = flatten(fields).flatMap((field) => {
    const slot = scope.slots.get(scope.prefix + field.key)!;
    const answer = slot.value;
    if (!slot.type || (field.otherOf && !slot.shown && answer === undefined)) return [];
    const label = piped(field.label, scope) || field.key;
    if (answer !== undefined)
      return answerPair(label, h('dd', { dir: 'auto' }, answerContent(fileUrl, slot, answer)));
    if (!slot.shown) return answerPair(label, absent('Not shown'));
    return answerPair(label, absent(slot.type.isFromLink || field.value ? 'No value' : 'Skipped'));
  });
  return pairs.length > 0 ? h('dl.answers', pairs) : null;
}

export function answersOf(verdict: Verdict, fileUrl: FileUrl): Child[] {
  return verdict.localised.form.pages.flatMap(({ title, fields }) => {
    const list = answerList(fileUrl, fields, verdict);
    return list ? [title && h('h3', { dir: 'auto' }, piped(title, verdict)), list] : [];
  });
}
