import { fillIn } from '../engine/localised-form.ts';
import { hasContent } from '../engine/input.ts';
import { labelOf } from '../engine/judge.ts';
import { own } from '../engine/submission.ts';
import type { Slot, Verdict } from '../engine/verdict.ts';
import { boxesOf, clickedButton, find, findAll } from '../island/controls.ts';
import { element } from '../island/element.ts';
import type { LiveForm } from '../island/live-form.ts';
import { adoptStyle } from '../island/adopt-style.ts';

const CSS = `
  .aw .aw-mark, .aw .aw-said { border-radius: var(--_radius); padding: 0.15rem 0.6rem; background: var(--_tint);
    color: var(--_accent); font-size: 0.85rem }
  .aw .aw-mark { width: fit-content }
  .aw .aw-said { margin-top: 1rem }`;
const MOST_NAMED = 8;

/** Changes `aria-describedby` on a field's box, and on the controls inside it. */
function editDescriptions(box: Element, edit: (ids: string) => string): void {
  for (const each of [box, ...findAll(box, '[aria-describedby]')]) {
    const ids = each.getAttribute('aria-describedby');
    if (ids) each.setAttribute('aria-describedby', edit(ids));
  }
}

function unmark(box: Element | null | undefined): void {
  const mark = box?.querySelector(':scope>.aw-mark');
  if (!box || !mark) return;
  editDescriptions(box, (ids) => ids.replace(` ${mark.id}`, ''));
  mark.remove();
}

/** A live region must be in the page, empty, before its first message. */
export function prepareMarks(live: LiveForm): void {
  const { root } = live;
  if (root.querySelector('.aw-said')) return;
  adoptStyle(CSS);
  const status = element('p', { className: 'aw-said' });
  find(root, '.aw-actions').before(element('div', { role: 'status' }, status));
  // Once the person edits an answer, it is theirs.
  live.on('input', ({ target }) => unmark((target as Element).closest('.aw-field')));
  // Clearing a choice and moving a ranked item are buttons, which send no input event.
  live.on('click', (event) => unmark(clickedButton(event)?.closest('.aw-field')));
  live.on('askwell:restart', () => {
    findAll(root, '.aw-field').forEach(unmark);
    status.textContent = '';
  });
}

/** Says, on the page and aloud, which questions an agent has changed. They may be on another step. */
export function announce(live: LiveForm, labels: string[]): void {
  const label = labels.slice(0, MOST_NAMED).join('; ') + (labels.length > MOST_NAMED ? '; …' : '');
  find(live.root, '.aw-said').textContent = fillIn(live.data.messages.agentChanged!, { label });
  live.channel = 'agent';
}

export function isMarked({ root }: LiveForm, path: string): boolean {
  return !!root.querySelector(`[data-field="${path}"]>.aw-mark`);
}

/** What a field's controls hold, in a form that can be compared. */
function enteredIn(slot?: Slot): string | undefined {
  const raw = slot && own(slot.scope.input, slot.field.key);
  return hasContent(raw) ? JSON.stringify(raw) : undefined;
}

function hasChanged(slot: Slot, before?: Slot): boolean {
  // An instance that has gone leaves no field to name, so its repeat is named.
  if (slot.instances) return slot.instances.length < (before?.instances?.length ?? 0);
  return !slot.field.fields && enteredIn(slot) !== enteredIn(before);
}

/** Marks the answers that differ from `before` as an agent's. */
export function markFilled(live: LiveForm, before: Verdict): void {
  const boxes = boxesOf(live.root);
  const labels: string[] = [];
  for (const slot of live.verdict.slots.values()) {
    if (!hasChanged(slot, before.slots.get(slot.path))) continue;
    live.channel = 'agent';
    if (slot.shown) labels.push(labelOf(slot));
    const box = boxes.get(slot.path)!;
    unmark(box);
    const error = box.querySelector(':scope>.aw-error');
    if (!error || slot.instances || !enteredIn(slot)) continue;
    const id = `${error.id}-mark`;
    error.before(element('p', { className: 'aw-mark', id }, live.data.messages.agentFilled!));
    editDescriptions(box, (ids) => `${ids} ${id}`);
  }
  if (labels.length > 0) announce(live, labels);
}
