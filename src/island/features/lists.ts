import { actionFor } from '../../engine/action.ts';
import { controlTexts } from '../../engine/input.ts';
import { own } from '../../engine/submission.ts';
import type { Slot } from '../../engine/verdict.ts';
import { findKnown, heardOf, queryOf } from '../../fields/list/answer.ts';
import { awaitsRows } from '../../fields/list/listed.ts';
import type { ListedOption, OptionsReply } from '../../fields/list/option-list.ts';
import { waitFor } from '../../fields/page-script.ts';
import { combobox, type Combobox, type Item } from '../../fields/search/combobox.ts';
import { askServer } from '../ask-server.ts';
import { boxesOf, controlsOf, findAll, slotAround } from '../controls.ts';
import { element } from '../element.ts';
import type { Feature } from '../live-form.ts';

const TIMEOUT_MS = 15_000;
/** Between two keys of someone who is still typing. */
const PAUSE_MS = 150;

function remember({ field, scope }: Slot, option: ListedOption): void {
  for (const text of [option.value, option.text ?? option.label])
    heardOf(field).meant.set(queryOf(field, text, scope), option);
}

/** Each chosen value has an unseen checkbox, whose title is the label that the person saw. */
function hold(box: HTMLElement, value: string): void {
  box.append(
    element('input', { type: 'checkbox', name: box.dataset.field, value, checked: true, hidden: true }),
  );
}

/** `optionsFrom`: the page asks the server for the rows that it needs. */
export const lists: Feature = (live) => {
  const { root, data } = live;
  const { messages } = data;
  const made = new WeakMap<HTMLElement, Combobox>();
  const asking = new Map<string, Promise<Partial<OptionsReply>>>();

  function lookUp(slot: Slot, text: string, more = ''): Promise<Partial<OptionsReply>> {
    const query = queryOf(slot.field, text, slot.scope);
    const address = `${actionFor(data.action, 'options')}&${query}${more}`;
    async function ask(): Promise<Partial<OptionsReply>> {
      const reply = await askServer<OptionsReply>(address, TIMEOUT_MS);
      asking.delete(address);
      if (!reply.options) return reply;
      const { meant, hasRows } = heardOf(slot.field);
      meant.set(query, reply.exact ?? null);
      if (!text) hasRows.set(query, reply.total! > 0);
      // A long form's verdict changes in place, so the earlier answers may be others by now.
      if (reply.exact && query === queryOf(slot.field, text, slot.scope)) remember(slot, reply.exact);
      live.update();
      return reply;
    }
    if (!asking.has(address)) asking.set(address, ask());
    return asking.get(address)!;
  }

  function enhance(box: HTMLElement, slot: Slot): Combobox {
    const isList = slot.type!.schema(slot.field).type === 'array';
    const hadFocus = box.matches(':focus-within');
    for (const option of JSON.parse(box.dataset.chosen ?? '[]') as ListedOption[]) remember(slot, option);
    const entered = controlsOf(box).flatMap(({ type, checked, value }) =>
      (checked || type === 'text') && value.trim() ? value.trim() : [],
    );
    // The one text box took only the first of a link's values.
    const opening = controlTexts(own(data.opening, slot.path), data.numbers);
    const texts = isList && opening[0] === entered.join() ? opening : entered;
    for (const plain of findAll(box, '.aw-error~*')) plain.remove();
    const release = (value?: string): void => {
      for (const control of controlsOf(box)) if (!isList || control.value === value) control.remove();
    };
    const widget = combobox(box, {
      isList,
      isLocked: slot.field.locked,
      messages,
      async search(text, isWanted) {
        await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
        if (!isWanted()) return {};
        widget.say(messages.searching);
        return { notice: messages.searchFailed, ...(await lookUp(slotAround(live, box)!, text)) };
      },
      add(item) {
        if (item.label) remember(slotAround(live, box)!, item as ListedOption);
        release(item.value);
        hold(box, item.value);
        box.lastChild!.dispatchEvent(new Event('input', { bubbles: true }));
      },
      remove(value) {
        release(value);
        box.dispatchEvent(new Event('input', { bubbles: true }));
      },
    });
    for (const text of isList ? texts : texts.slice(-1)) hold(box, text);
    if (hadFocus) box.querySelector('input')!.focus();
    return widget;
  }

  function widgetOf(box: HTMLElement, slot: Slot): Combobox {
    if (!made.has(box)) made.set(box, enhance(box, slot));
    return made.get(box)!;
  }

  /** Says whether it changed the answer. */
  function paint(box: HTMLElement, slot: Slot): boolean {
    let hasChanged = !made.has(box);
    const widget = widgetOf(box, slot);
    const items = new Map<string, Item>();
    for (const control of controlsOf(box)) {
      const { value, title, checked } = control;
      const option = findKnown(slot.field, value, slot.scope);
      // Under another parent the same value may be another option.
      const isStale = slot.shown && title && option !== undefined && option?.label !== title;
      if (isStale) widget.say(messages.choiceCleared);
      if (isStale || !checked) {
        control.remove();
        hasChanged = true;
        continue;
      }
      if (option && !title) Object.assign(control, { value: option.value, title: option.label });
      if (option === undefined && slot.shown) void lookUp(slot, value);
      // A label that several rows share is shown with its value, as it was in the list.
      const label = control.title ? (option?.text ?? control.title) : undefined;
      items.set(control.value, { value: control.value, label });
    }
    widget.show([...items.values()]);
    return hasChanged;
  }

  live.onUpdate((changed) => {
    let hasChanged = false;
    for (const [path, box] of changed ?? boxesOf(root)) {
      const slot = live.verdict.slots.get(path)!;
      if (slot.field.optionsFrom && paint(box, slot)) hasChanged = true;
    }
    if (hasChanged) live.update();
  });

  live.on('askwell:fill', (event) => {
    const boxes = boxesOf(root);
    for (const slot of (event as CustomEvent<Slot[]>).detail) {
      const { field, scope, path } = slot;
      if (!field.optionsFrom) continue;
      const box = boxes.get(path)!;
      widgetOf(box, slot);
      for (const control of controlsOf(box)) control.remove();
      const raw = own(scope.input, field.key) ?? (field.locked && field.default);
      for (const text of controlTexts(raw && slot.type!.read(raw, field, data), data.numbers))
        hold(box, text);
    }
  });

  live.lookUp = lookUp;
  /** With no reply it passes, since the server has the last word. */
  async function askForRows(slot: Slot): Promise<void> {
    const query = queryOf(slot.field, '', slot.scope);
    if ((await lookUp(slot, '')).options) return;
    heardOf(slot.field).hasRows.set(query, false);
    live.update();
  }

  // A reply may find a fault, reveal a question, or say that a required one has nothing to choose.
  waitFor(live, (within) => {
    const unsure = [...boxesOf(root)].flatMap(([path, box]) => {
      const slot = live.verdict.slots.get(path)!;
      return within.contains(box) && awaitsRows(slot) ? askForRows(slot) : [];
    });
    return [...unsure, ...asking.values()].map((asked) => asked.then(() => []));
  });
  live.onWindow('online', () => live.update());
};
