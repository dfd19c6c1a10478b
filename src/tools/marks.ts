import { fillIn } from '../engine/localised-form.ts';
import { hasContent } from '../engine/input.ts';
import { own } from '../engine/submission.ts';
import type { Slot, Verdict } from '../engine/verdict.ts';
import { boxesOf, findAll } from '../island/controls.ts';
import { element } from '../island/element.ts';
import type { LiveForm } from '../island/live-form.ts';
import { adoptStyle } from '../island/adopt-style.ts';

const CSS =
  '.aw .aw-mark,.aw .aw-said{border-radius:var(--_radius);padding:.15rem .6rem;background:var(--_tint);color:var(--_accent);font-size:.85rem}' +
  '.aw .aw-mark{width:fit-content}.aw .aw-said{margin-top:1rem}';
const MOST_NAMED = 8;

function statusOf({ root }: LiveForm): HTMLElement {
  return root.querySelector('.aw-said')!;
}

function unmark(box: Element | null | undefined): void {
  const mark = box?.querySelector(':scope>.aw-mark');
  if (!box || !mark) return;
  for (const each of [box, ...findAll(box, '[aria-describedby]')]) {
    const ids = each.getAttribute('aria-describedby');
    if (ids) each.setAttribute('aria-describedby', ids.replace(` ${mark.id}`, ''));
  }
  mark.remove();
}

/** A live region must be in the page, empty, before its first message. */
export function prepareMarks(live: LiveForm): void {
  const { root } = live;
  if (root.querySelector('.aw-said')) return;
  adoptStyle(CSS);
  root
    .querySelector('.aw-actions')!
    .before(element('div', { role: 'status' }, element('p', { className: 'aw-said' })));
  // Once the person edits an answer, it is theirs.
  live.on('input', ({ target }) => unmark((target as Element).closest('.aw-field')));
  // Clearing a choice and moving a ranked item are buttons, which send no input event.
  live.on('click', (event) =>
    unmark(
      event
        .composedPath()
        .find((each) => each instanceof HTMLButtonElement)
        ?.closest('.aw-field'),
    ),
  );
  live.on('askwell:restart', () => {
    findAll(root, '.aw-field').forEach(unmark);
    statusOf(live).textContent = '';
  });
}

/** Says, on the page and aloud, which questions an agent has changed. They may be on another step. */
export function announce(live: LiveForm, labels: string[]): void {
  const label = labels.slice(0, MOST_NAMED).join('; ') + (labels[MOST_NAMED] ? '; …' : '');
  statusOf(live).textContent = fillIn(live.data.messages.agentChanged!, { label });
  live.channel = 'agent';
}

export function isMarked({ root }: LiveForm, path: string): boolean {
  return !!root.querySelector(`[data-field="${path}"]>.aw-mark`);
}

export function markFilled(live: LiveForm, before: Verdict): void {
  const boxes = boxesOf(live.root);
  const entered = (slot?: Slot): unknown => slot && own(slot.scope.input, slot.field.key);
  const labels: string[] = [];
  for (const slot of live.verdict.slots.values()) {
    const { path, field, scope } = slot;
    const [was, is] = [entered(before.slots.get(path)), entered(slot)].map(
      (raw) => hasContent(raw) && JSON.stringify(raw),
    );
    const box = boxes.get(path)!;
    const error = box.querySelector(':scope>.aw-error');
    // An instance that has gone leaves no field to name, so its repeat is named.
    const isShorter = Number(before.slots.get(path)?.instances?.length) > Number(slot.instances?.length);
    if (field.fields ? !isShorter : was === is) continue;
    live.channel = 'agent';
    if (slot.shown) labels.push(scope.title + (live.engine.pipe?.(field.label, scope) ?? field.label));
    unmark(box);
    if (!is || field.fields || !error) continue;
    const id = `${error.id}-mark`;
    error.before(element('p', { className: 'aw-mark', id }, live.data.messages.agentFilled!));
    for (const each of [box, ...findAll(box, '[aria-describedby]')]) {
      const ids = each.getAttribute('aria-describedby');
      if (ids) each.setAttribute('aria-describedby', `${ids} ${id}`);
    }
  }
  if (labels[0]) announce(live, labels);
}
