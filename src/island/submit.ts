import type { Fault } from '../engine/faults.ts';
import { TRAP } from '../engine/trap.ts';
import { WAITS } from '../engine/uses.ts';
import type { Refused } from './ask-server.ts';
import { find, findAll, readControls } from './controls.ts';
import type { LiveForm, Stored, SubmitResult, SubmitOptions } from './live-form.ts';
import { showProblems } from './problems.ts';

/** The server's JSON, for success or failure. A proxy's error page gives none of it. */
type Reply = Partial<Stored> & Refused & { errors?: Fault[] };

const TIMEOUT_MS = 30_000;
/** Time for a tool's result to be delivered before the page goes. */
export const LEAVE_DELAY_MS = 200;

/** Keys that sort by time stay together in the store's index. `randomUUID` is missing on plain HTTP. */
export function newKey(): string {
  return [Date.now(), ...crypto.getRandomValues(new Uint32Array(4))].join('-');
}

/** A key is `response` or `response_2`. The number counts the changes that were sent after it was stored. */
export function responseOf(key?: string | null): string | undefined {
  return key?.split('_')[0];
}

function nextKey(key: string): string {
  const [response, changes = 0] = key.split('_');
  return `${response}_${Number(changes) + 1}`;
}

/** Ends the response with what the server has stored. */
export function showEnding(live: LiveForm, sent: NonNullable<LiveForm['sent']>): void {
  const { root } = live;
  const box = find(root, '.aw-thanks');
  live.sent = sent;
  showProblems(live, []);
  // The server made this from the author's Markdown, with answers escaped.
  find(box, 'div').innerHTML = sent.ending?.html ?? '';
  find(root, 'form').hidden = true;
  box.hidden = false;
  box.focus();
  live.emit('askwell:sent', { id: sent.id });
}

/** A question with the key `submit` hides the form's own method. */
function postPlainly(root: HTMLElement): void {
  HTMLFormElement.prototype.submit.call(find(root, 'form'));
}

/** Until the returned function is called, the screen stays as it was sent. */
export function lock(root: HTMLElement, button: HTMLElement): () => void {
  const others = findAll<HTMLInputElement>(root, 'form :is(input,select,textarea,button):enabled').filter(
    (control) => control !== button,
  );
  if (others.some((control) => control.matches(':focus'))) button.focus();
  const setLocked = (isLocked: boolean): void => {
    // Not `disabled`, which would drop the keyboard's focus.
    button.ariaDisabled = isLocked ? 'true' : null;
    for (const control of others) control.disabled = isLocked;
  };
  // Firefox would keep the controls disabled after a reload.
  const unlockOnUnload = ({ persisted }: PageTransitionEvent): void => setLocked(persisted);
  addEventListener('pagehide', unlockOnUnload);
  setLocked(true);
  return () => {
    removeEventListener('pagehide', unlockOnUnload);
    setLocked(false);
  };
}

export function submitter(live: LiveForm): LiveForm['submit'] {
  const { root, data } = live;
  const { messages } = data;
  const button = find(root, '.aw-actions button');

  function fail(errors: Fault[], notice?: string, { noticeHtml, status }: Reply = {}): SubmitResult {
    // Trying again cannot open a closed form, or bring a key.
    button.textContent = notice && status !== 401 && status !== 403 ? messages.retry! : messages.submit!;
    showProblems(live, errors, notice, noticeHtml);
    return { success: false, error: notice ?? errors[0]!.message, errors };
  }

  async function send(options: SubmitOptions): Promise<SubmitResult> {
    const { input, channel = live.channel, signal } = options;
    const { key } = live;
    const faults = [...((await live.settle?.()) ?? []), ...(options.faults ?? [])];
    if (WAITS && key !== live.key)
      return { success: false, error: 'The person started again, so nothing was sent.' };
    const verdict = live.judge(input ?? readControls(root));
    const found = verdict.faults.filter(({ field }) => !faults.some((fault) => fault.field === field));
    const errors = [...found, ...faults];
    if (errors.length > 0) return fail(errors);
    const { answers } = verdict;

    const stop = new AbortController();
    const abort = (): void => stop.abort();
    const timer = setTimeout(abort, TIMEOUT_MS);
    signal?.addEventListener('abort', abort);
    if (signal?.aborted) abort();
    const unlock = lock(root, button);
    button.textContent = messages.sending!;
    live.emit('askwell:send');
    let reply: Reply = {};
    try {
      const response = await fetch(channel ? data.action.replace(/page$/, channel) : data.action, {
        method: 'POST',
        headers: { 'Content-Type': 'application/json', 'Idempotency-Key': key },
        body: JSON.stringify({
          ...answers,
          [TRAP]: (find(root, `[name=${TRAP}]`) as HTMLInputElement).value || undefined,
        }),
        signal: stop.signal,
      });
      reply = (await response.json()) as Reply;
      // 422: an earlier try was stored after all, and the answers have changed since.
      if (response.status === 422) live.key = nextKey(key);
    } catch {
      // Whether the answers arrived is unknown, and the key makes it safe to try again.
    }
    clearTimeout(timer);
    unlock();

    const { id, notice } = reply;
    // The form has changed, and a plain post gets the new one with these answers in it.
    if (reply.status === 409) setTimeout(postPlainly, LEAVE_DELAY_MS, root);
    if (!id) return reply.errors ? fail(reply.errors) : fail([], notice ?? messages.notSent, reply);
    button.textContent = messages.submit!;
    showEnding(live, { ...reply, id, answers });
    return { success: true, id };
  }

  return (options = {}) => {
    live.pending ??= send(options).finally(() => delete live.pending);
    return live.pending;
  };
}
