import { hasContent, type Input } from '../../engine/input.ts';
import { readSlot } from '../../engine/judge.ts';
import { own } from '../../engine/submission.ts';
import { LANGUAGES, PASSING_DRAFTS, SIGNATURES, STEPS } from '../../engine/uses.ts';
import { leavesPage } from '../controls.ts';
import {
  announceSent,
  draftName,
  readDraft,
  SENT_ITEM,
  sweepDrafts,
  writeDraft,
  type SavedAnswers,
} from '../draft-store.ts';
import type { Feature, LiveForm } from '../live-form.ts';
import { isRevisit, navigationEntry } from '../revisit.ts';
import { responseOf } from '../submit.ts';

const PAUSE_MS = 250;

/** Marks a post whose answers are in the draft too. If a browser sends it again later, the draft is the newer. */
const DRAFTED = '&drafted';

/** What the person entered while the script loaded. */
function earlyInput({ verdict, data }: LiveForm): Input {
  // With no press on this page yet, whatever the controls hold is not theirs.
  if ((navigator as Partial<Navigator>).userActivation?.hasBeenActive === false) return {};
  const entries = Object.entries(verdict.input).flatMap(([key, raw]) => {
    const slot = verdict.slots.get(key);
    if (!slot || !hasContent(raw)) return [];
    const value = readSlot(slot);
    const opening = own(data.opening, key);
    // A repeat keeps the draft's instances, as the page has only the first ones.
    if (typeof opening === 'object' || value === opening) return [];
    return [[key, typeof value === 'number' ? value : raw] as const];
  });
  return Object.fromEntries(entries);
}

/**
 * Keeps the answers on this device until they are sent. With `drafts: false` they are kept only while the tab is on
 * another page, and only for Back and Forward, as the browser would keep them.
 */
export const drafts: Feature = (live) => {
  const { root, data, signal } = live;
  const outlivesVisit = !PASSING_DRAFTS || data.form.drafts !== false;
  const storage = outlivesVisit ? localStorage : sessionStorage;
  const name = draftName(live);
  const showNotice = (isShown: boolean): unknown =>
    root.querySelector('.aw-resumed')?.toggleAttribute('hidden', !isShown);
  const snapshot = (): string => JSON.stringify([live.verdict.input, live.steps?.current]);

  /** The form as it last matched the storage. A page that answers a post has answers that are not there yet. */
  let saved = data.address ? '' : snapshot();
  /** The key under which this page's answers were last stored or read. */
  let storedKey: string | undefined;
  /** The person has left the page, so another page may be writing the draft. */
  let isAway = false;
  let timer: number | undefined;

  function takeDraft(): SavedAnswers | undefined {
    const draft = readDraft(storage, name);
    if (!outlivesVisit) storage.removeItem(name);
    return draft;
  }

  /** Never removes another tab's response. */
  function remove(): void {
    if (readDraft(storage, name)?.key === storedKey) storage.removeItem(name);
    storedKey = undefined;
  }

  function save(): void {
    const current = snapshot();
    // A draft that does not outlive the visit left the storage when it was read, so it is written again.
    const isStored = current === saved && (outlivesVisit || !storedKey);
    if (live.sent || isAway || isStored) return;
    const { verdict, steps, key, channel, seed } = live;
    const input = SIGNATURES && live.forDraft ? live.forDraft(verdict.input) : verdict.input;
    if (hasContent(input)) {
      const draft = { input, numbers: data.numbers, step: steps?.current, key, channel, seed };
      // If the storage is full, the form works without it.
      if (!writeDraft(storage, name, draft)) return;
      storedKey = key;
    } else remove();
    saved = current;
  }

  function saveEvenIfUnchanged(): void {
    saved = '';
    save();
  }

  function leave(): void {
    save();
    isAway = true;
  }

  function continueResponse(draft: SavedAnswers): void {
    live.key = draft.key;
    live.channel = draft.channel;
  }

  function resume(draft: SavedAnswers, early?: Input): void {
    try {
      live.seed = draft.seed;
      live.restore({ ...draft.input, ...early }, draft.numbers);
    } catch {
      // It holds something that no control could have given.
      storage.removeItem(name);
      live.reset();
      return;
    }
    continueResponse(draft);
    storedKey = draft.key;
    if (STEPS) live.steps?.turnTo(draft.step ?? 0);
    showNotice(true);
    saved = hasContent(early) ? '' : snapshot();
  }

  function forget(): void {
    if (!isAway) remove();
    storedKey = undefined;
    saved = snapshot();
    showNotice(false);
  }

  /** A change of language posts the answers. */
  function handOver(button: HTMLElement): void {
    // The page of a server elsewhere could neither read this draft nor remove it.
    if (!data.action.startsWith('/')) {
      forget();
      return;
    }
    saveEvenIfUnchanged();
    button.setAttribute('formaction', data.action + (saved && storedKey ? DRAFTED : ''));
  }

  /** Tabs that hold one response show the same answers, and all go blank once it is sent. */
  function followOtherTab({ key: item, newValue }: StorageEvent): void {
    if (live.sent || live.pending || isAway) return;
    const response = responseOf(live.key);
    if (item === SENT_ITEM && responseOf(newValue) === response) live.reset();
    if (item !== name || !storedKey) return;
    const draft = readDraft(storage, name);
    // Another response has replaced the draft, so this one is saved again when the tab is left.
    if (!draft || responseOf(draft.key) !== response) saved = '';
    else if (saved === snapshot()) {
      live.restore(draft.input, draft.numbers);
      live.channel ??= draft.channel;
      saved = snapshot();
    }
  }

  /** The back-forward cache kept this page as it was, while the person went on in another. */
  function catchUp(): void {
    const draft = takeDraft();
    const shown = SIGNATURES && live.forDraft ? live.forDraft(live.verdict.input) : live.verdict.input;
    const isCurrent = draft?.key === live.key && JSON.stringify(draft.input) === JSON.stringify(shown);
    if (!isCurrent && !live.pending && saved === snapshot()) {
      if (draft || storedKey) live.reset();
      if (draft) resume(draft);
    }
    isAway = false;
  }

  sweepDrafts(storage);
  const draft = takeDraft();
  if (LANGUAGES && data.address && navigationEntry()?.name.endsWith(DRAFTED)) {
    if (draft) resume(draft);
    else live.reset();
    showNotice(false);
  } else if (draft && isRevisit()) resume(draft);
  // Any other post has newer answers than the draft.
  else if (draft && data.address) continueResponse(draft);
  else if (draft && outlivesVisit) resume(draft, earlyInput(live));

  live.on('askwell:hide', leave);
  // Chromium may show a page from the back-forward cache before it hides this one.
  live.onWindow('beforeunload', save);
  live.on('askwell:return', catchUp);
  if (STEPS) live.on('askwell:step', () => showNotice(false));
  live.on('askwell:restart', forget);
  live.on('askwell:sent', forget);
  if (LANGUAGES)
    live.on('submit', (event) => leavesPage(event) && handOver((event as SubmitEvent).submitter!));
  if (!outlivesVisit) return;

  for (const type of ['askwell:update', 'askwell:step'] as const) {
    live.on(type, () => {
      clearTimeout(timer);
      // Saving takes time for every field, so a longer form waits for a longer pause.
      timer = window.setTimeout(save, PAUSE_MS + live.verdict.slots.size);
    });
  }
  // The key must outlast a reload even if the link gave every answer.
  live.on('askwell:send', saveEvenIfUnchanged);
  live.on('askwell:sent', () => announceSent(live.key));
  live.onWindow('storage', followOtherTab);
  live.onWindow('blur', save);
  // A phone may end a hidden tab with no further event.
  document.addEventListener('visibilitychange', save, { signal });
  signal.addEventListener('abort', leave);
};
