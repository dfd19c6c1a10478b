import { actionFor } from '../../engine/action.ts';
import { BASE_PARAMETER, RESUME_PARAMETER } from '../../engine/back-links.ts';
import { TRAP } from '../../engine/trap.ts';
import { setInAction } from '../action-query.ts';
import { askServer, type Refused } from '../ask-server.ts';
import { clickedButton, find, leavesPage, readControls } from '../controls.ts';
import { element } from '../element.ts';
import type { Feature, LaterResult, LiveForm } from '../live-form.ts';
import { showProblems } from '../problems.ts';
import { dropDraft, recallLink, rememberLink, sweepLinks } from '../saved-link.ts';

interface Saved {
  resume: string;
  url: string;
  expiresAt: string;
  html: string;
}

type Reply = Partial<Saved> & Refused;

const TIMEOUT_MS = 30_000;
const PAUSE_MS = 2000;
/** A browser lets a request outlive its page only up to 64 KiB. */
const KEPT_ALIVE_CHARACTERS = 16_000;

function request({ data }: LiveForm, init?: RequestInit, query = ''): Promise<Reply> {
  return askServer<Saved>(actionFor(data.action, 'later') + query, TIMEOUT_MS, init);
}

/** What a plain post would carry: the answers as typed, and where the person is. */
function bodyOf({ root, steps, channel }: LiveForm): string {
  const carried = (name: string): string | undefined =>
    root.querySelector<HTMLInputElement>(`input[name=${name}]`)?.value;
  return JSON.stringify({
    ...readControls(root),
    _step: String(steps?.current ?? 0),
    _link: carried('_link') ?? location.search.slice(1),
    _assisted: channel ?? carried('_assisted'),
    [TRAP]: carried(TRAP),
  });
}

/** "Finish later". The page at a resume link has no draft, so it also saves to its link as the person goes on. */
export const later: Feature = (live) => {
  const { root, data, intents, signal } = live;
  const { back } = data;
  if (back?.kind === 'edit') return;
  const panel = find(root, '.aw-later');
  const button = find(root, '.aw-stop button');
  let secret = back?.secret;
  let base = back?.base;
  /** The body that the link holds. */
  let saved: string | undefined;
  let queue: Promise<unknown> = Promise.resolve();
  let isStopped = false;
  /** A link that is only opened is not saved to. A page that answers a post has newer answers than the link. */
  let isTouched = !base;
  let timer: number | undefined;

  function adopt(next?: string): void {
    secret = next;
    setInAction(live, RESUME_PARAMETER, next);
    if (!back) rememberLink(live, next);
    // A link that had expired is replaced.
    else if (next) history.replaceState(history.state, '', `?${RESUME_PARAMETER}=${next}`);
  }

  function show(html = ''): void {
    // The server made this, with the link escaped.
    panel.innerHTML = html;
    panel.hidden = !html;
  }

  /** One at a time, so that the first makes the link and the rest keep it. */
  function save(isAsked: boolean): Promise<Reply> {
    const done = queue.then(async (): Promise<Reply> => {
      const { key } = live;
      const body = bodyOf(live);
      if (!isAsked && (isStopped || body === saved || live.sent || live.pending)) return {};
      if (!isAsked && !isTouched && !live.channel) return {};
      const headers = { 'Content-Type': 'application/json' };
      const keepalive = body.length < KEPT_ALIVE_CHARACTERS;
      const guard = isAsked || !base ? '' : `&${BASE_PARAMETER}=${base}`;
      const reply = await request(live, { method: 'POST', headers, body, keepalive }, guard);
      if (!reply.resume || key !== live.key || live.sent) return reply;
      [saved, base, isStopped] = [body, reply.expiresAt, false];
      if (reply.resume !== secret) adopt(reply.resume);
      return reply;
    });
    queue = done;
    return done;
  }

  async function finishLater(): Promise<LaterResult> {
    button.ariaDisabled = 'true';
    const faults = (await live.uploads?.()) ?? [];
    await live.start?.ready();
    const { url, expiresAt, html, notice, noticeHtml, status } =
      faults.length > 0 ? ({} as Reply) : await save(true);
    button.ariaDisabled = null;
    if (url && expiresAt) {
      showProblems(live, []);
      show(html);
      panel.focus();
      return { success: true, url, expiresAt };
    }
    const isWorded = notice && status !== 503;
    const error = isWorded ? notice : data.messages.laterFailed!;
    show();
    showProblems(live, faults, error, isWorded ? noticeHtml : '');
    return { success: false, error };
  }

  async function saveQuietly(): Promise<void> {
    clearTimeout(timer);
    const { status, notice = '' } = await save(false);
    if (status !== 409 && status !== 410) return;
    isStopped = true;
    panel.replaceChildren(element('p', { role: 'alert' }, notice));
    panel.hidden = false;
  }

  live.finishLater = finishLater;
  intents.later = () => {
    if (!button.ariaDisabled) void finishLater();
  };
  live.on('askwell:sent', () => {
    clearTimeout(timer);
    show();
    root.querySelector('.aw-back')?.remove();
    if (!back) adopt();
  });

  if (back) {
    for (const type of ['input', 'click', 'submit'] as const) live.on(type, () => (isTouched = true));
    live.onUpdate(() => {
      saved ??= base ? bodyOf(live) : '';
      clearTimeout(timer);
      timer = window.setTimeout(() => void saveQuietly(), PAUSE_MS);
    });
    live.on('askwell:step', () => void saveQuietly());
    live.onWindow('beforeunload', () => void saveQuietly());
    document.addEventListener('visibilitychange', () => document.hidden && void saveQuietly(), { signal });
    // The controls are about to be emptied.
    for (const type of ['askwell:hide', 'askwell:restart'] as const) live.on(type, () => (isStopped = true));
    live.on('askwell:return', () => (isStopped = false));
    return;
  }

  // "Saved" would no longer be true of what the form shows.
  live.on('input', ({ target }) => panel.contains(target as Node) || show());
  live.on('askwell:step', () => show());
  live.on('askwell:restart', () => {
    show();
    secret = undefined;
    setInAction(live, RESUME_PARAMETER);
    sweepLinks();
  });
  // The saved response keeps its start. This is no `askwell:restart`, which also comes before a draft is put back.
  live.on('click', (event) => secret && clickedButton(event)?.value === 'restart' && live.start?.retire());
  // Another tab with this response may have made a link, which must end with it.
  live.on('askwell:send', () => {
    const recalled = !secret && recallLink(live);
    if (recalled) adopt(recalled);
  });
  // The page in the other language is the link's, and would leave this draft behind.
  live.on('submit', (event) => secret && leavesPage(event) && !event.defaultPrevented && dropDraft(live));

  function followDraft(): void {
    const recalled = recallLink(live);
    if (!recalled) return;
    adopt(recalled);
    void request(live).then(({ html, status, notice }) => {
      if (secret !== recalled || live.sent) return;
      if (html) show(html);
      else if (status === 410 && notice === data.messages.laterSent) live.reset();
    });
  }
  live.on('askwell:return', followDraft);
  followDraft();
};
