import { actionFor } from '../../engine/action.ts';
import type { Fault } from '../../engine/faults.ts';
import { fieldsOf } from '../../engine/form.ts';
import { fillsAny } from '../../engine/personal-link.ts';
import { newSeed } from '../../engine/shuffle.ts';
import { isTurnedAway } from '../../engine/submission.ts';
import { setInAction, withParameter } from '../action-query.ts';
import { askServer, type Refused } from '../ask-server.ts';
import { draftName, readDraft } from '../draft-store.ts';
import type { Feature, LiveForm, Stored } from '../live-form.ts';
import { showProblems } from '../problems.ts';
import { isRevisit } from '../revisit.ts';
import { gateOf } from '../start-gate.ts';
import { readStart, startName, writeStart, type KeptStart } from '../start-store.ts';
import { showEnding } from '../submit.ts';

/** `sent` says that the start has served a response. `ended` is one that turned the link's person away, which keeps its start. */
type Reply = Partial<KeptStart> & Refused & { sent?: true; ended?: Stored; errors?: Fault[] };

const TIMEOUT_MS = 10_000;
/** The link is only for the server's cookie, and must not make an address that a proxy refuses. */
const LONGEST_LINK = 4000;
const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 30_000;
/** The server gives a condition to someone else once it has not heard of a start for some time. */
const REMIND_MS = 4 * 60 * 1000;

function request({ data }: LiveForm, secret?: string): Promise<Reply> {
  const address = actionFor(withParameter(data.action, 'start', secret), 'start');
  const link = `&link=${encodeURIComponent(location.search.slice(1))}`;
  return askServer(link.length > LONGEST_LINK ? address : address + link, TIMEOUT_MS, { method: 'POST' });
}

/** Asking again cannot open a closed form, bring a key, or free a link that was used. */
function isFinal({ status }: Reply): boolean {
  return status === 400 || status === 401 || status === 403;
}

/** Next and Submit wait for the start. `whyNotReady` gives a reason where they cannot go on. */
function holdUntilStarted(
  live: LiveForm,
  needsDraw: boolean,
  whyNotReady: () => Promise<string | undefined>,
): void {
  const { intents } = live;
  const { next } = intents;
  const submit = live.submit.bind(live);
  intents.start = () => void whyNotReady();
  intents.next = (...press) => {
    if (live.start!.secret ?? !needsDraw) next!(...press);
    else void whyNotReady().then((reason) => reason ?? next!(...press));
  };
  live.submit = async (options) => {
    const error = live.start!.secret ? undefined : await whyNotReady();
    return error ? { success: false, error } : submit(options);
  };
}

/** If the start has served and its draft is still here, the reply was lost. Sending the draft again gets that reply. */
function continuesDraft(live: LiveForm): boolean {
  try {
    return readDraft(localStorage, draftName(live))?.key === live.key;
  } catch {
    return false;
  }
}

/** Holds the page to one start: this browser's, else the one that the server made the page with, else a new one. */
export const start: Feature = (live) => {
  const { data, signal } = live;
  // A stored response that is being changed has its values already, and so has a preview.
  if (data.assigned && !data.start) return;
  const name = startName(live);
  const needsDraw = fieldsOf(data.form).some((field) => field.isBalanced);
  const gate = gateOf(live);
  let current: KeptStart | undefined;
  let asking: Promise<Reply> | undefined;
  let askedAt = Date.now();
  let retryMs = FIRST_RETRY_MS;
  let timer: number | undefined;
  /** A start that the next response must not use: it has served, or belongs to a saved link. */
  let retired: string | undefined;
  let showsError = false;

  function adopt(next?: KeptStart): void {
    current = next;
    live.start!.secret = next?.start;
    data.assigned = next?.answers ?? {};
    live.seed = next?.seed ?? live.seed;
    if (next) writeStart(live, name, next);
    live.update();
    if (next && showsError) showProblems(live, []);
    if (next) showsError = false;
    // An order and a clock need nothing from the server before the first question.
    gate?.setShut(needsDraw && !next);
  }

  function sayWhyNot(reply: Reply): string {
    const words =
      (isFinal(reply) && (reply.notice ?? reply.errors?.[0]?.message)) || data.messages.notStarted!;
    showProblems(live, [], words, isFinal(reply) ? reply.noticeHtml : '');
    showsError = true;
    return words;
  }

  function retire(): void {
    retired = current?.start;
  }

  /** Drops the retired start. Another tab may have the next one already. */
  function renew(): void {
    if (readStart(name)?.start === retired) writeStart(live, name);
    live.seed &&= newSeed();
    adopt(readStart(name));
  }

  function retryLater(reply: Reply, secret?: string): void {
    if (gate?.isShut() && !showsError) sayWhyNot(reply);
    if (!isFinal(reply)) timer = window.setTimeout(() => void ask(secret), retryMs);
    retryMs = Math.min(retryMs * 2, LONGEST_RETRY_MS);
  }

  async function settle(secret?: string): Promise<Reply> {
    clearTimeout(timer);
    askedAt = Date.now();
    // A draft, which is read after this feature has begun, may bring the seed.
    await Promise.resolve();
    let reply = await request(live, secret);
    if (live.sent) return reply;
    if (reply.sent && !live.pending && !continuesDraft(live)) {
      retired = secret;
      if (!current) renew();
      else if (current.start === retired) live.reset();
    }
    // The page has gone on to a new response since it asked.
    const isDropped = !!secret && secret === retired && current?.start !== retired;
    if (isDropped) reply = await request(live, current?.start);
    const { start: given, answers = {}, seed } = reply;
    if (given) {
      retryMs = FIRST_RETRY_MS;
      // Another tab may have been quicker.
      const next = ((isDropped || !secret) && readStart(name)) || { start: given, answers, seed };
      if (JSON.stringify(next) !== JSON.stringify(current)) adopt(next);
      if (reply.sent) retire();
      if (reply.ended && !live.pending) showEnding(live, { ...reply.ended, answers: {} });
    } else if (!current && !signal.aborted) retryLater(reply, isDropped ? undefined : secret);
    return reply;
  }

  function ask(secret?: string): Promise<Reply> {
    if (asking) return asking;
    asking = settle(secret).finally(() => (asking = undefined));
    // An agent's answers are judged with the draw.
    live.toolQueue = Promise.all([live.toolQueue, asking]);
    return asking;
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

  live.start = { ready: async () => !(await whyNotReady()), retire };
  holdUntilStarted(live, needsDraw, whyNotReady);
  live.onUpdate((changed) => {
    if (!changed) setInAction(live, 'start', current?.start);
  });
  live.on('input', remind);
  live.on('askwell:step', remind);
  live.on('askwell:sent', () => {
    clearTimeout(timer);
    // Someone whom the link names gets no second try.
    const isKept = isTurnedAway(live.sent!.outcome) && fillsAny(location.search, data.personal ?? []);
    if (!isKept) retire();
    writeStart(live, name, isKept ? current : undefined);
  });
  live.on('askwell:restart', () => {
    if (current?.start !== retired) return;
    renew();
    if (!current) void ask();
    gate?.focus();
  });
  live.on('askwell:return', () => void ask(current?.start));
  live.onWindow('online', () => !current && !live.sent && void ask());
  live.onWindow('storage', ({ key, newValue }) => {
    if (key !== name || newValue || !current || live.sent || live.pending) return;
    // Another tab has sent this response. If this one has answers of its own, it keeps them and their condition.
    retire();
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
