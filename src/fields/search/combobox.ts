/** A text box that offers options as one types, after ARIA's combobox with a listbox. Other controls hold the answer. */
import type { Messages } from '../../engine/localised-form.ts';

export interface Item {
  value: string;
  /** Absent from typed text that is not known to mean an option. */
  label?: string;
  /** Shown in the list in place of the label. */
  text?: string;
  isBarred?: boolean;
}

export interface Offer {
  options?: Item[];
  /** How many there are, or why there are none. */
  notice?: string;
}

export interface ComboboxSource {
  isList: boolean;
  isLocked?: boolean;
  messages: Messages;
  /** `isWanted` turns false once a later search has begun. */
  search(text: string, isWanted: () => boolean): Offer | Promise<Offer>;
  /** Of a single choice, it takes the place of the one before. */
  add(item: Item): void;
  remove(value: string): void;
}

export interface Combobox {
  /** Follows the answer. */
  show(chosen: Item[]): void;
  say(notice?: string): void;
}

function append(parent: Element, tag: string, properties: object): HTMLElement {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

/** Adds it to the end of a field's box, whose own controls the caller has hidden or removed. */
export function combobox(box: HTMLElement, source: ComboboxSource): Combobox {
  const { isList, isLocked, messages } = source;
  // A repeat renumbers the ids that have a path in them, but not what ARIA says of those.
  const id = `aw-search-${Math.random()}`;
  const error = box.querySelector('.aw-error')!;
  const chips = append(box, 'div', { className: 'aw-chosen' });
  const input = append(box, 'input', {
    id: error.id.replace(/-error$/, ''),
    role: 'combobox',
    ariaAutoComplete: 'list',
    autocomplete: 'off',
    spellcheck: false,
    placeholder: messages.typeToSearch,
    readOnly: isLocked,
  }) as HTMLInputElement;
  const popup = append(box, 'div', { className: 'aw-search' });
  const status = append(popup, 'div', { role: 'status' });
  const list = append(popup, 'div', { id, role: 'listbox', tabIndex: -1 });
  box.firstElementChild!.id = `${id}-name`;
  for (const named of [input, list]) named.setAttribute('aria-labelledby', `${id}-name`);
  input.setAttribute('aria-controls', id);
  input.setAttribute(
    'aria-describedby',
    Array.from(box.querySelectorAll('.aw-hint,.aw-error'), (each) => each.id).join(' '),
  );

  let chosen: Item[] = [];
  let offered: Item[] = [];
  let chipsState = '';
  let active = -1;
  let searches = 0;
  /** The box holds text that the answer does not have yet. */
  let isTyping = false;

  function activate(place: number): void {
    active = place;
    for (const option of list.children) option.ariaSelected = String(option === list.children[place]);
    input.setAttribute('aria-activedescendant', list.children[place]?.id ?? '');
    list.children[place]?.scrollIntoView({ block: 'nearest' });
  }

  function say(notice = ''): void {
    status.textContent = notice;
  }

  function offer({ options = [], notice }: Offer): void {
    searches++;
    offered = options;
    list.replaceChildren();
    options.forEach((item, place) => {
      append(list, 'div', {
        id: `${id}-${place}`,
        role: 'option',
        textContent: item.text ?? item.label,
        ariaDisabled: item.isBarred,
        ariaChecked: isList ? chosen.some(({ value }) => value === item.value) : null,
        onclick: () => choose(item),
      });
    });
    list.hidden = options.length === 0;
    input.ariaExpanded = String(!list.hidden);
    activate(-1);
    say(notice);
  }

  async function search(): Promise<void> {
    if (isLocked) return;
    const own = ++searches;
    // A choice that has been made is no search, so the whole list opens.
    const text = isTyping || typed() ? input.value.trim() : '';
    activate(-1);
    const found = await source.search(text, () => own === searches);
    if (own !== searches) return;
    offer(found);
    if (text && offered.length > 0) activate(0);
  }

  /** Text that was left in the box stands in the answer, so that it is judged and not lost. */
  function typed(): Item | undefined {
    return chosen.findLast(({ label }) => label === undefined);
  }

  function replaceText(item: Item): void {
    const before = isList ? typed() : chosen[0];
    isTyping = false;
    offer({});
    if (before && (isList || !item.value)) source.remove(before.value);
    if (item.value) source.add(item);
    show(chosen);
  }

  function choose(item: Item): void {
    if (item.isBarred) return;
    const isChosen = isList && chosen.some(({ value, label }) => label && value === item.value);
    // Someone who types a name means to have it, even if they have it already.
    const isUndone = isChosen && !isTyping;
    replaceText(isChosen ? { value: '' } : item);
    if (isUndone) source.remove(item.value);
  }

  function leave(): void {
    if (isTyping) replaceText({ value: input.value.trim() });
    else offer({});
  }

  function show(items: Item[]): void {
    chosen = items;
    const inBox = isList ? typed() : items[0];
    if (!isTyping) input.value = inBox?.label ?? inBox?.value ?? '';
    const shown = isList ? items.filter((item) => item !== inBox) : [];
    // Making them anew would drop the focus.
    const state = JSON.stringify(shown);
    if (state === chipsState) return;
    chipsState = state;
    chips.replaceChildren();
    for (const { value, label = value } of shown) {
      append(chips, 'button', {
        type: 'button',
        textContent: label,
        ariaLabel: `${messages.remove} ${label}`,
        disabled: isLocked,
        onclick() {
          input.focus();
          source.remove(value);
        },
      });
    }
  }

  input.oninput = () => {
    isTyping = true;
    void search();
  };
  input.onclick = () => list.hidden && void search();
  input.onblur = leave;
  // The box keeps the focus.
  popup.onmousedown = (event) => event.preventDefault();
  input.onkeydown = (event) => {
    const { key } = event;
    // These keys belong to an input method while it composes. Safari ends that just before its last key.
    // eslint-disable-next-line @typescript-eslint/no-deprecated
    if (event.isComposing || event.keyCode === 229) return;
    const isOpen = !list.hidden;
    if (key === 'ArrowDown' || key === 'ArrowUp') {
      if (!isOpen) void search();
      else
        activate(
          (key === 'ArrowUp' ? (active > 0 ? active : offered.length) - 1 : active + 1) % offered.length,
        );
    } else if (key === 'Enter' && (isOpen || isTyping)) {
      if (active < 0) leave();
      else choose(offered[active]!);
    } else if (key === 'Escape' && (isOpen || isTyping)) {
      // The first press closes the list, and the second takes back the text.
      isTyping &&= isOpen;
      offer({});
      show(chosen);
    } else return;
    event.preventDefault();
  };

  const markFault = (): void => {
    input.ariaInvalid = error.textContent ? 'true' : null;
  };
  new MutationObserver(markFault).observe(error, { childList: true });
  markFault();
  offer({});
  return { show, say };
}
