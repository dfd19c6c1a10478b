import type { NumberStyle } from '../../engine/edition.ts';
import { hasContent, type Input } from '../../engine/input.ts';
import { readSlot } from '../../engine/judge.ts';
import { isGiven } from '../../engine/opening.ts';
import { own } from '../../engine/submission.ts';
import { find, leavesPage } from '../controls.ts';
import type { Feature } from '../live-form.ts';

interface Draft {
  input: Input;
  numbers: NumberStyle;
  step?: number;
  /** If the last try did arrive, a send after a reload must not store it again. */
  key: string;
  channel?: 'agent';
  expires: number;
}

const PREFIX = 'askwell:draft:';
const LIFE_MS = 7 * 24 * 60 * 60 * 1000;
const PAUSE_MS = 250;

/** Keeps the answers on this device until they are sent. All the languages of a form share one draft. */
export const drafts: Feature = (live) => {
  const { root, data, signal } = live;
  const name = PREFIX + data.action.replace(/\?.*/, '#') + root.id.replace(/_.*/, '');
  const notice = find(root, '.aw-resumed');
  const read = (item: string): Draft | null =>
    JSON.parse(localStorage.getItem(item) ?? 'null') as Draft | null;
  for (const item of Object.keys(localStorage)) {
    if (item.startsWith(PREFIX) && read(item)!.expires < Date.now()) localStorage.removeItem(item);
  }

  const draft = read(name);
  if (draft) [live.key, live.channel] = [draft.key, draft.channel];
  // A page that answers a post, such as a change of language, has newer answers than any draft.
  if (draft && !data.address) {
    // The link's hidden values win, and so does what was typed while the script loaded.
    for (const [key, raw] of Object.entries(live.verdict.input)) {
      const slot = live.verdict.slots.get(key)!;
      const [value, opening] = [readSlot(slot), own(data.opening, key)];
      // A repeat keeps the draft's instances, as a browser that refills the page knows only the first ones.
      const isChanged = typeof opening !== 'object' && value !== opening;
      if (hasContent(raw) && (isGiven(slot.field) || isChanged)) draft.input[key] = value;
    }
    live.fill(draft.input, draft.numbers);
    live.steps?.turnTo(draft.step ?? 0);
    notice.hidden = false;
  }

  const snapshot = (): string => JSON.stringify([live.verdict.input, live.steps?.current]);
  let saved = data.address ? '' : snapshot();
  let timer: number | undefined;

  function save(): void {
    if (live.sent || saved === (saved = snapshot())) return;
    const { verdict, steps, key, channel } = live;
    const { input } = verdict;
    const next: Draft = {
      input,
      numbers: data.numbers,
      step: steps?.current,
      key,
      channel,
      expires: Date.now() + LIFE_MS,
    };
    try {
      if (hasContent(input)) localStorage.setItem(name, JSON.stringify(next));
      else localStorage.removeItem(name);
    } catch {
      // The storage is full, and the form works without it.
    }
  }

  function saveSoon(): void {
    clearTimeout(timer);
    // Saving takes time for every field, so a longer form waits for a longer pause.
    timer = window.setTimeout(save, PAUSE_MS + live.verdict.slots.size);
  }

  function forget(): void {
    saved = snapshot();
    notice.hidden = true;
    localStorage.removeItem(name);
  }

  live.onUpdate(saveSoon);
  live.on('askwell:step', () => {
    notice.hidden = true;
    saveSoon();
  });
  // The key must outlast a reload even if the link gave every answer.
  live.on('askwell:send', () => {
    saved = '';
    save();
  });
  live.on('askwell:sent', forget);
  live.on('askwell:restart', forget);
  // A change of language takes the answers to a server elsewhere, whose page could not remove this draft.
  live.on('submit', (event) => data.action[0] !== '/' && leavesPage(event) && forget());
  // A phone may end a hidden tab with no further event.
  document.addEventListener('visibilitychange', save, { signal });
  addEventListener('pagehide', save, { signal });
  signal.addEventListener('abort', save);
};
