import { fieldsOf } from '../../engine/form.ts';
import { newSeed } from '../../engine/shuffle.ts';
import { find, focusInside } from '../controls.ts';
import { draftName, readDraft } from '../draft-store.ts';
import type { Feature, LiveForm } from '../live-form.ts';
import { showProblems } from '../problems.ts';
import { isRevisit } from '../revisit.ts';
import { readStart, startName, writeStart, type KeptStart } from '../start-store.ts';

/** The server's JSON, for success or failure. */
type Reply = Partial<KeptStart> & { sent?: true; status?: number; notice?: string; noticeHtml?: string };

const TIMEOUT_MS = 10_000;
/** The link is only for the server's cookie, and must not make an address that a proxy refuses. */
const LONGEST_LINK = 4000;
const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 30_000;
/** The server gives a condition to someone else once it has not heard of a start for some time. */
const REMIND_MS = 4 * 60 * 1000;

function withStart(action: string, secret?: string): string {
  return action.replace(/([?&])start=\w+&/, '$1').replace('?', secret ? `?start=${secret}&` : '?');
}

async function request({ data }: LiveForm, secret?: string): Promise<Reply> {
  const address = withStart(data.action, secret).replace(/page(\/?\?)/, 'start$1');
  const link = `&link=${encodeURIComponent(location.search.slice(1))}`;
  try {
    const response = await fetch(link.length > LONGEST_LINK ? address : address + link, {
      method: 'POST',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    return (await response.json()) as Reply;
  } catch {
    return {};
  }
}

/** A draft whose response was stored is one whose reply was lost. Sent again with its start, it gets that result. */
function continuesDraft(live: LiveForm): boolean {
  try {
    return readDraft(localStorage, draftName(live))?.key === live.key;
  } catch {
    return false;
  }
}

/** Holds the page to one start: this browser's, else the one that the server made the page with, else a new one. */
export const start: Feature = (live) => {
  const { root, data, intents, signal } = live;
  // A stored response that is being changed has its values already, and so has a preview.
  if (data.assigned && !data.start) return;
  const name = startName(live);
  const needsDraw = fieldsOf(data.form).some((field) => field.isBalanced);
  const gate = root.querySelector<HTMLElement>('.aw-start');
  const questions = gate?.previousElementSibling as HTMLElement;
  let current: KeptStart | undefined;
  let asking: Promise<Reply> | undefined;
  let askedAt = Date.now();
  let retryMs = FIRST_RETRY_MS;
  let timer: number | undefined;
  let isSpent = false;
  let hasSaidSo = false;

  function adopt(next?: KeptStart): void {
    const wasShut = gate?.hidden === false;
    const hadFocus = gate?.matches(':focus-within');
    current = next;
    isSpent = false;
    live.start!.secret = next?.start;
    data.assigned = next?.answers ?? {};
    live.seed = next?.seed ?? live.seed;
    if (next) writeStart(live, name, next);
    live.update();
    if (hasSaidSo && next) showProblems(live, []);
    if (next) hasSaidSo = false;
    if (!gate) return;
    // An order and a clock need nothing from the server before the first question.
    questions.hidden = needsDraw && !next;
    gate.hidden = !questions.hidden;
    if (wasShut && gate.hidden) live.steps?.turnTo(0);
    if (hadFocus) focusInside(questions);
  }

  function sayWhyNot({ status, notice, noticeHtml }: Reply): string {
    const isFinal = status === 401 || status === 403;
    const words = (isFinal && notice) || data.messages.notStarted!;
    showProblems(live, [], words, isFinal ? noticeHtml : '');
    hasSaidSo = true;
    return words;
  }

  async function settle(secret?: string): Promise<Reply> {
    clearTimeout(timer);
    askedAt = Date.now();
    // A draft, which is read after this feature has begun, may bring the seed.
    await Promise.resolve();
    let reply = await request(live, secret);
    if (reply.sent && !live.pending && !live.sent && !continuesDraft(live)) {
      writeStart(live, name);
      if (current) live.reset();
      renew();
      reply = await request(live);
    } else if (live.sent) return reply;
    const { start: given, answers = {}, seed, status } = reply;
    if (given) {
      retryMs = FIRST_RETRY_MS;
      // Another tab may have been quicker.
      const next = (!secret && readStart(name)) || { start: given, answers, seed };
      if (JSON.stringify(next) !== JSON.stringify(current)) adopt(next);
      isSpent = !!reply.sent;
    } else if (!current && !signal.aborted) {
      if (gate?.hidden === false && !hasSaidSo) sayWhyNot(reply);
      if (status !== 401 && status !== 403) timer = window.setTimeout(() => void ask(secret), retryMs);
      retryMs = Math.min(retryMs * 2, LONGEST_RETRY_MS);
    }
    return reply;
  }

  function ask(secret?: string): Promise<Reply> {
    if (asking) return asking;
    asking = settle(secret).finally(() => (asking = undefined));
    // An agent's answers are judged with the draw.
    live.toolQueue = Promise.all([live.toolQueue, asking]);
    return asking;
  }

  /** The next response gets a draw of its own. */
  function renew(): void {
    live.seed &&= newSeed();
    adopt(readStart(name));
  }

  /** Gives the reason, which it also shows, where the form cannot go on. */
  async function whyNotReady(): Promise<string | undefined> {
    const reply = await (current ? undefined : needsDraw ? ask() : asking);
    return current || !needsDraw ? undefined : sayWhyNot(reply!);
  }

  function remind(): void {
    if (!current || live.sent || Date.now() - askedAt < REMIND_MS) return;
    askedAt = Date.now();
    writeStart(live, name, current);
    void request(live, current.start);
  }

  live.start = {
    ready: async () => !(await whyNotReady()),
    async continueWith(secret) {
      await asking;
      await ask(secret);
    },
  };
  live.onUpdate((changed) => {
    if (changed) return;
    data.action = withStart(data.action, current?.start);
    // A change of language posts the form itself. A field named `setAttribute` would hide that method.
    Element.prototype.setAttribute.call(find(root, 'form'), 'action', data.action);
  });

  const { next } = intents;
  intents.start = () => void whyNotReady();
  intents.next = (...args) => {
    if (current ?? !needsDraw) next!(...args);
    else void whyNotReady().then((reason) => reason ?? next!(...args));
  };
  const submit = live.submit.bind(live);
  live.submit = async (options) => {
    const error = current ? undefined : await whyNotReady();
    return error ? { success: false, error } : submit(options);
  };

  live.on('input', remind);
  live.on('askwell:step', remind);
  live.on('askwell:sent', () => {
    isSpent = true;
    clearTimeout(timer);
    writeStart(live, name);
  });
  live.on('askwell:restart', () => {
    if (!isSpent) return;
    renew();
    if (!current) void ask();
    gate?.querySelector('button')!.focus();
  });
  live.on('askwell:return', () => void ask(current?.start));
  live.onWindow('online', () => !current && !live.sent && void ask());
  live.onWindow('storage', ({ key, newValue }) => {
    if (key !== name || newValue || !current || live.sent || live.pending) return;
    // Another tab has sent this response. Answers of this tab's own stay, under the condition that they were given in.
    isSpent = true;
    if (JSON.stringify(live.verdict.answers) === JSON.stringify(live.judge(data.opening).answers))
      live.reset();
  });
  signal.addEventListener('abort', () => clearTimeout(timer));

  const kept = readStart(name);
  const served = data.start &&
    data.assigned && { start: data.start, answers: data.assigned, seed: data.seed };
  // A page from the history may have been made for a response that has been sent since.
  const fresh = (served && !isRevisit() && served) || undefined;
  adopt(data.address ? (fresh ?? kept) : (kept ?? fresh));
  if (!current || current.start !== fresh?.start) void ask(current?.start ?? data.start);
};
