import { asksPerson } from '../../engine/answer-type.ts';
import { faultsUpTo, stepsOf } from '../../engine/paging.ts';
import { TRAP } from '../../engine/trap.ts';
import type { Verdict } from '../../engine/verdict.ts';
import { clickedButton, find } from '../controls.ts';
import type { Feature, LiveForm, Stored } from '../live-form.ts';
import { studyUrl } from '../study-request.ts';
import { showEnding } from '../submit.ts';

const TIMEOUT_MS = 30_000;

/** The step that these answers lead to on the way to `wanted`: a page with a fault is not passed. */
export function stepReached(verdict: Verdict, wanted = Infinity): number {
  const steps = stepsOf(verdict);
  return steps.find((step) => step >= wanted || faultsUpTo(verdict, step).length > 0) ?? steps.at(-1)!;
}

/** Whether what an agent has written stays in the page until the person or the site approves. */
export function needsApproval({ engine, data }: LiveForm): boolean {
  return !!data.alwaysTools || asksPerson(engine.types, data.form);
}

/** Sends the answers so far at each page turn. The server may reply that the form has ended. */
export const turns: Feature = (live) => {
  const { root, steps } = live;
  // An edit is judged when it is saved.
  if (live.data.back?.kind === 'edit') return;
  /** The latest request, which replaces any earlier one. */
  let latest: { key: string; content: string; stop: AbortController; done: Promise<void> } | undefined;
  let shown = steps!.current;

  async function post(
    verdict: Verdict,
    step: number,
    channel: string | undefined,
    stop: AbortController,
  ): Promise<void> {
    const { key } = live;
    const trap = (find(root, `[name=${TRAP}]`) as HTMLInputElement).value || undefined;
    const body = JSON.stringify({ ...verdict.answers, [TRAP]: trap });
    if ((await live.start?.ready()) === false || key !== live.key) return;
    setTimeout(() => stop.abort(), TIMEOUT_MS);
    const response = await fetch(studyUrl(live, 'turn', step, channel), {
      method: 'POST',
      headers: { 'Content-Type': 'application/json', 'Idempotency-Key': key },
      body,
      signal: stop.signal,
    });
    if (response.status === 400) await live.checkLink?.();
    if (!response.ok) throw new Error(response.statusText);
    const reply = (await response.json()) as Partial<Stored>;
    // A submit under way gets the same ending, and someone who has started again has left that response.
    if (reply.id && key === live.key && !live.sent && !live.pending)
      showEnding(live, { ...reply, id: reply.id, answers: verdict.answers });
  }

  function send(verdict: Verdict, wanted?: number, channel = live.channel): Promise<void> {
    const step = stepReached(verdict, wanted);
    const content = JSON.stringify([live.key, step, verdict.answers]);
    if (content === latest?.content) return latest.done;
    latest?.stop.abort();
    const stop = new AbortController();
    // The person goes on, and the next turn or the submit decides.
    const done = post(verdict, step, channel, stop).catch(() => {
      if (latest?.stop === stop) latest.content = '';
    });
    latest = { key: live.key, content, stop, done };
    return done;
  }

  live.turns = { send, settled: async () => latest?.done };
  steps!.goOn = (step) => {
    void send(live.verdict, step);
    steps!.go(step);
  };

  // Back, Forward and a tool have turned the page already, and the server hears of it afterwards.
  live.on('askwell:step', () => {
    const [from, to] = [shown, (shown = steps!.current)];
    if (from === to || live.sent || live.pending || (live.channel && needsApproval(live))) return;
    // A new response has turned no page yet.
    if (to !== stepsOf(live.verdict)[0] || latest?.key === live.key) void send(live.verdict, to);
  });

  // Not `askwell:restart`, which also comes before a draft of the same response is put back.
  live.on('click', (event) => {
    if (clickedButton(event)?.value !== 'restart' || !live.data.form.partials || live.sent) return;
    const url = studyUrl(live, 'turn');
    void Promise.resolve(latest?.done)
      .then(() => fetch(url, { method: 'DELETE', keepalive: true }))
      .catch(() => undefined);
  });
};
