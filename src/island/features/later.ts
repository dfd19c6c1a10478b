import { RESUME_PARAMETER } from '../../engine/back-links.ts';
import { clickedButton, find, leavesPage } from '../controls.ts';
import { element } from '../element.ts';
import { bodyOf, laterLink, type LaterLink, type Reply } from '../later-link.ts';
import type { BackData, Feature, LaterResult, LiveForm } from '../live-form.ts';
import { showProblems } from '../problems.ts';
import { dropDraft, recallLink, rememberLink, sweepLinks } from '../saved-link.ts';

const PAUSE_MS = 2000;

/** With no HTML, it hides the panel. The server made the HTML, with the link escaped. */
function show(panel: HTMLElement, html = ''): void {
  panel.innerHTML = html;
  panel.hidden = !html;
}

/** The page at a resume link has no draft, so it saves to its link as the person goes on. */
function saveAsTheyGo(live: LiveForm, link: LaterLink, panel: HTMLElement, { base }: BackData): void {
  /** A link that is only opened is not saved to. A page that answers a post has newer answers than the link. */
  let isTouched = !base;
  let isAway = false;
  let timer: number | undefined;

  function isWanted(body: string): boolean {
    if (isAway || link.isOvertaken || live.sent || live.pending) return false;
    return body !== link.saved && (isTouched || !!live.channel);
  }

  async function saveQuietly(): Promise<void> {
    clearTimeout(timer);
    const { status, notice = '' } = await link.save(isWanted);
    if (status !== 409 && status !== 410) return;
    link.isOvertaken = true;
    panel.replaceChildren(element('p', { role: 'alert' }, notice));
    panel.hidden = false;
  }

  // A link that had expired is replaced.
  link.onMade = (secret) => history.replaceState(history.state, '', `?${RESUME_PARAMETER}=${secret}`);
  for (const type of ['input', 'click', 'submit'] as const) live.on(type, () => (isTouched = true));
  live.onUpdate(() => {
    link.saved ??= base ? bodyOf(live) : '';
    clearTimeout(timer);
    timer = window.setTimeout(() => void saveQuietly(), PAUSE_MS);
  });
  live.on('askwell:step', () => void saveQuietly());
  live.onWindow('beforeunload', () => void saveQuietly());
  document.addEventListener('visibilitychange', () => document.hidden && void saveQuietly(), {
    signal: live.signal,
  });
  // The controls are about to be emptied.
  for (const type of ['askwell:hide', 'askwell:restart'] as const) live.on(type, () => (isAway = true));
  live.on('askwell:return', () => (isAway = false));
}

/** On any other page the link goes with the device's draft, and lasts as long as that does. */
function keepWithDraft(live: LiveForm, link: LaterLink, panel: HTMLElement): void {
  async function followDraft(): Promise<void> {
    const recalled = recallLink(live);
    if (!recalled) return;
    link.use(recalled);
    const { html, status, notice } = await link.read();
    if (link.secret !== recalled || live.sent) return;
    if (html) show(panel, html);
    else if (status === 410 && notice === live.data.messages.laterSent) live.reset();
  }

  link.onMade = (secret) => rememberLink(live, secret);
  // "Saved" would no longer be true of what the form shows.
  live.on('input', ({ target }) => panel.contains(target as Node) || show(panel));
  live.on('askwell:step', () => show(panel));
  // Another tab with this response may have made a link, which must end with it.
  live.on('askwell:send', () => link.use(link.secret ?? recallLink(live)));
  live.on('askwell:sent', () => {
    link.use();
    rememberLink(live);
  });
  live.on('askwell:restart', () => {
    show(panel);
    link.use();
    sweepLinks();
  });
  // The saved response keeps its start. Not `askwell:restart`, which also comes before a draft is put back.
  live.on(
    'click',
    (event) => link.secret && clickedButton(event)?.value === 'restart' && live.start?.retire(),
  );
  // The page in the other language is the link's, and would leave this draft behind.
  live.on(
    'submit',
    (event) => link.secret && leavesPage(event) && !event.defaultPrevented && dropDraft(live),
  );
  live.on('askwell:return', () => void followDraft());
  void followDraft();
}

/** "Finish later". */
export const later: Feature = (live) => {
  const { root, data, intents } = live;
  if (data.back?.kind === 'edit') return;
  const panel = find(root, '.aw-later');
  const button = find(root, '.aw-stop button');
  const link = laterLink(live);

  async function finishLater(): Promise<LaterResult> {
    button.ariaDisabled = 'true';
    const faults = (await live.settle?.()) ?? [];
    await live.start?.ready();
    const reply: Reply = faults.length > 0 ? {} : await link.save();
    const { url, expiresAt, html, notice, noticeHtml, status } = reply;
    button.ariaDisabled = null;
    show(panel, html);
    if (url && expiresAt) {
      showProblems(live, []);
      panel.focus();
      return { success: true, url, expiresAt };
    }
    const isWorded = notice && status !== 503;
    const error = isWorded ? notice : data.messages.laterFailed!;
    showProblems(live, faults, error, isWorded ? noticeHtml : '');
    return { success: false, error };
  }

  live.finishLater = finishLater;
  intents.later = () => {
    if (!button.ariaDisabled) void finishLater();
  };
  live.on('askwell:sent', () => {
    show(panel);
    root.querySelector('.aw-back')?.remove();
  });
  if (data.back) saveAsTheyGo(live, link, panel, data.back);
  else keepWithDraft(live, link, panel);
};
