import type { Fault } from '../engine/faults.ts';
import { TRAP } from '../engine/trap.ts';
import { find, readControls } from './controls.ts';
import type { LiveForm, Outcome, SubmitOptions } from './live-form.ts';
import { showProblems } from './problems.ts';

/** The server's JSON, for success or failure. A proxy's error page gives none of it. */
interface Reply {
  id?: string;
  ending?: { html?: string; redirect?: string };
  /** The refusal in the person's language. */
  notice?: string;
  errors?: Fault[];
}

const PATIENCE_MS = 30_000;

/** Keys that sort by time stay together in the store's index. `randomUUID` is missing on plain HTTP. */
export function newKey(): string {
  return [Date.now(), ...crypto.getRandomValues(new Uint32Array(4))].join('-');
}

function showEnding(root: HTMLElement, { html = '', redirect }: NonNullable<Reply['ending']>): void {
  const box = find(root, '.aw-thanks');
  // The server made this from the author's Markdown, with answers escaped.
  find(box, 'div').innerHTML = html;
  find(root, 'form').hidden = true;
  box.hidden = false;
  box.focus();
  // A frame cancels this, and has the whole page go instead.
  const leaving = new CustomEvent('askwell:leave', { detail: redirect, cancelable: true });
  // Later, so that a tool's result is delivered before the page goes.
  if (redirect) setTimeout(() => dispatchEvent(leaving) && (location.href = redirect), 200);
}

export function submitter(live: LiveForm): LiveForm['submit'] {
  const { root, data } = live;
  const { messages } = data;
  const button = find(root, '.aw-actions button');

  function fail(errors: Fault[], notice?: string): Outcome {
    button.textContent = notice ? messages.retry! : messages.submit!;
    showProblems(live, errors, notice);
    return { success: false, error: notice ?? errors[0]!.message, errors };
  }

  async function send({
    input,
    faults = [],
    channel = live.channel,
    signal,
  }: SubmitOptions): Promise<Outcome> {
    faults = [...((await live.uploads?.()) ?? []), ...faults];
    const verdict = live.judge(input ?? readControls(root));
    const found = verdict.faults.filter(({ field }) => !faults.some((fault) => fault.field === field));
    const { answers } = verdict;
    if (found.length + faults.length) return fail([...found, ...faults]);

    const stop = new AbortController();
    const abort = (): void => stop.abort();
    const timer = setTimeout(abort, PATIENCE_MS);
    signal?.addEventListener('abort', abort);
    if (signal?.aborted) abort();
    // Not `disabled`, which would drop the keyboard's focus.
    button.setAttribute('aria-disabled', 'true');
    button.textContent = messages.sending!;
    live.emit('askwell:send');
    let reply: Reply = {};
    try {
      const response = await fetch(channel ? data.action.replace(/page$/, channel) : data.action, {
        method: 'POST',
        headers: { 'Content-Type': 'application/json', 'Idempotency-Key': live.key },
        body: JSON.stringify({
          ...answers,
          [TRAP]: (find(root, `[name=${TRAP}]`) as HTMLInputElement).value || undefined,
        }),
        signal: stop.signal,
      });
      reply = (await response.json()) as Reply;
      // 422: an earlier try was stored after all, and the answers have changed since.
      if (response.ok || response.status === 422) live.key = newKey();
    } catch {
      // Whether the answers arrived is unknown, and the key makes it safe to try again.
    }
    clearTimeout(timer);
    button.removeAttribute('aria-disabled');

    const { id, errors, notice, ending = {} } = reply;
    if (!id) return errors ? fail(errors) : fail([], notice ?? messages.notSent);
    live.sent = { id, answers };
    button.textContent = messages.submit!;
    showProblems(live, []);
    showEnding(root, ending);
    live.emit('askwell:sent', { id });
    return { success: true, id };
  }

  return (options = {}) => (live.pending ??= send(options).finally(() => (live.pending = undefined)));
}
