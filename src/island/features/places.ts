import { hasContent } from '../../engine/input.ts';
import { piped } from '../../engine/judge.ts';
import { placeOf } from '../../engine/form.ts';
import { stepsOf } from '../../engine/paging.ts';
import {
  asSeenBy,
  formMark,
  fullChoices,
  hasCapacity,
  markedLabel,
  optionMark,
  type PlaceMark,
  type Vacancies,
} from '../../engine/vacancies.ts';
import type { Slot } from '../../engine/verdict.ts';
import { boxesOf, find, findAll } from '../controls.ts';
import { element } from '../element.ts';
import type { Boxes, Feature, LiveForm } from '../live-form.ts';
import { showProblems } from '../problems.ts';

interface Status {
  closedHtml?: string;
  places?: Vacancies;
}

const TIMEOUT_MS = 5000;

function write(target: HTMLElement, text: string, state = ''): void {
  if (target.textContent !== text) target.textContent = text;
  if (target.dataset.state !== state) target.dataset.state = state;
}

function paintOption(option: HTMLOptionElement, slot: Slot, label: string, mark?: PlaceMark): void {
  const template = markedLabel(label, mark);
  if (option.dataset.pipe) option.dataset.pipe = template;
  write(option, piped(template, slot.scope), mark?.state);
  option.disabled = !!option.hidden || (mark?.state === 'full' && !option.selected);
}

function paintBox(input: HTMLInputElement, mark?: PlaceMark): void {
  const words = input.parentElement!.querySelector<HTMLElement>('.aw-left');
  if (words) write(words, mark ? ` ${mark.text}` : '', mark?.state);
  const isBarred = mark?.state === 'full' && !input.checked;
  // `disabled` would drop the keyboard's focus.
  const hasFocus = input.matches(':focus');
  input.disabled = isBarred && !hasFocus;
  input.ariaDisabled = isBarred && hasFocus ? 'true' : null;
}

/** A full option that is chosen stays so, and stays enabled, or a post would leave it out. */
function paintField(box: HTMLElement, slot: Slot, places: Vacancies | undefined): void {
  const options = slot.field.options!;
  for (const control of findAll<HTMLInputElement | HTMLOptionElement>(box, 'input,option')) {
    const option = options[placeOf(options, control.value)];
    if (option?.capacity === undefined) continue;
    const mark = optionMark(places, slot, option);
    if (control instanceof HTMLOptionElement) paintOption(control, slot, option.label ?? option.value, mark);
    else paintBox(control, mark);
  }
}

/** Gives a function that shows why the form is closed or, with no reason, that it is open again. */
function closedNotice(live: LiveForm): (html?: string) => void {
  const { root, data } = live;
  const notice = element('div', { className: 'aw-note', role: 'alert' });
  let shown: string | undefined;
  live.on('askwell:sent', () => notice.remove());
  return (html) => {
    if (!html && !shown) return;
    // The server made this from the author's Markdown.
    if (html !== shown) notice.innerHTML = html ?? '';
    shown = html;
    const isInSummary = notice.textContent === find(root, '.aw-summary .aw-notice').textContent;
    if (!html || isInSummary) notice.remove();
    else if (!notice.isConnected) find(root, '.aw-title').after(notice);
    find(root, '.aw-places').hidden = !!html;
    // What the person has typed stays on the screen.
    const { input } = live.verdict;
    const isTyped = (key: string): boolean =>
      hasContent(input[key]) && JSON.stringify(input[key]) !== JSON.stringify(data.opening[key]);
    find(root, 'form').hidden = !!html && !isInSummary && !Object.keys(input).some(isTyped);
  };
}

/** Shows what is left, and asks the server again whenever that may have changed or is about to matter. */
export const places: Feature = (live) => {
  const { root, data, signal, intents } = live;
  const submit = live.submit.bind(live);
  const showClosed = closedNotice(live);
  const button = find(root, '.aw-actions button');
  let counts = data.places;
  let holder = data.held;
  let asked = 0;
  /** The last try got no reply, so the place that looks taken may be this person's own. */
  let mayBeStored = false;
  let wasSent = false;

  function paint(changed?: Boxes | null): void {
    // The controls are locked, and get back the state that they had.
    if (button.ariaDisabled) return;
    const { current } = known;
    const { text, state } = formMark(current, data, holder);
    write(find(root, '.aw-places'), text, state);
    for (const [path, box] of changed ?? boxesOf(root)) {
      const slot = live.verdict.slots.get(path)!;
      if (hasCapacity(slot.field)) paintField(box, slot, current);
    }
  }

  function show(): void {
    known.current = counts && asSeenBy(counts, holder);
    paint();
  }

  async function refresh(): Promise<void> {
    if (live.sent || mayBeStored) return;
    const turn = ++asked;
    const address = data.action.replace(/page(\/?\?)/, 'status$1');
    const status = await fetch(address, { signal: AbortSignal.timeout(TIMEOUT_MS) })
      .then((response) => (response.ok ? (response.json() as Promise<Status>) : undefined))
      // The server decides at submission anyway.
      .catch(() => undefined);
    if (!status || turn !== asked) return;
    counts = status.places;
    show();
    showClosed(holder ? undefined : status.closedHtml);
  }

  const known: NonNullable<LiveForm['places']> = {
    refresh,
    faults: (verdict) => (mayBeStored ? [] : fullChoices(verdict, known.current)),
    hold(response) {
      holder = response;
      show();
      showClosed();
    },
  };
  live.places = known;

  live.on('askwell:send', () => {
    wasSent = true;
    // An answer that is still on its way may count this very response.
    asked++;
  });
  live.submit = async (options) => {
    const result = await submit(options);
    if (wasSent) {
      wasSent = false;
      mayBeStored = !result.success && result.error === data.messages.notSent;
      if (!result.success) await refresh();
    }
    paint();
    return result;
  };

  const { next } = intents;
  // The last step always asks the server, which alone knows.
  intents.next = (...press) => {
    const { steps, verdict } = live;
    const isOnward = steps && steps.current < stepsOf(verdict).at(-1)!;
    const isHere = ({ field }: { field: string }): boolean =>
      verdict.slots.get(field)?.page === steps?.current;
    const full = isOnward ? known.faults(verdict).filter(isHere) : [];
    if (full.length === 0) {
      next!(...press);
      return;
    }
    showProblems(live, [...verdict.faults.filter(isHere), ...full]);
    void refresh();
  };

  live.onUpdate(paint);
  live.on('focusout', ({ target }) => (target as Element).ariaDisabled && paint());
  live.on('click', (event) => {
    if (event.target instanceof HTMLInputElement && event.target.ariaDisabled) event.preventDefault();
  });
  live.on('askwell:sent', () => {
    // A page turn can end the form too, and no late answer may bring the questions back.
    asked++;
    const title = find(root, '.aw-thanks>*');
    title.dataset.usual ??= title.textContent;
    title.textContent = live.sent!.ending?.title ?? title.dataset.usual;
  });
  live.on('askwell:restart', () => (mayBeStored = false));

  // Several of these come together, and one request serves them all.
  let timer: number | undefined;
  const refreshSoon = (): void => {
    clearTimeout(timer);
    timer = window.setTimeout(() => {
      if (!document.hidden && !live.pending && !signal.aborted) void refresh();
    }, 50);
  };
  for (const type of ['askwell:return', 'askwell:restart', 'askwell:step'] as const)
    live.on(type, refreshSoon);
  live.onWindow('focus', refreshSoon);
  live.onWindow('online', refreshSoon);
  document.addEventListener('visibilitychange', refreshSoon, { signal });
  show();
  // After the later features, which may add to the address.
  queueMicrotask(() => void refresh());
};
