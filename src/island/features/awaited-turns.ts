import { stepsOf } from '../../engine/paging.ts';
import type { Fault } from '../../engine/faults.ts';
import type { Verdict } from '../../engine/verdict.ts';
import { find } from '../controls.ts';
import type { Feature, SubmitOptions, SubmitResult } from '../live-form.ts';
import { lock } from '../submit.ts';
import { needsApproval, stepReached } from './turns.ts';

/** The button shows that it is busy only after this, or a quick reply would make it flicker. */
const NOTICED_MS = 150;
/** After this the person goes on. The reply is still heard when it comes. */
const PATIENCE_MS = 4000;

/** Next waits for the server's reply. It does so on every page, or the wait would show which page screens. */
export const awaitedTurns: Feature = (live) => {
  const { root, data } = live;
  const submit = live.submit.bind(live);
  if (!live.turns) return;
  const [turns, steps] = [live.turns, live.steps!];
  const button = find(root, '.aw-actions button');
  /** Ends the wait under way, and says whether the person then goes on. */
  let release: ((goesOn: boolean) => void) | undefined;

  function showBusy(): () => void {
    const label = button.textContent;
    const unlock = lock(root, button);
    button.textContent = data.messages.sending!;
    return () => {
      unlock();
      button.textContent = label;
    };
  }

  steps.goOn = (step) => {
    if (release) return;
    let showIdle: (() => void) | undefined;
    const finish = (goesOn: boolean): void => {
      if (release !== finish) return;
      release = undefined;
      timers.forEach(clearTimeout);
      showIdle?.();
      if (goesOn && !live.sent) steps.go(step);
    };
    const timers = [
      setTimeout(() => (showIdle = showBusy()), NOTICED_MS),
      setTimeout(finish, PATIENCE_MS, true),
    ];
    release = finish;
    void turns.send(live.verdict, step).then(() => finish(true));
  };
  // The person has gone elsewhere meanwhile. The listener for `popstate` must come before the page is painted.
  addEventListener('popstate', () => release?.(false), { signal: live.signal, capture: true });
  for (const type of ['askwell:step', 'askwell:restart', 'askwell:hide'] as const)
    live.on(type, () => release?.(false));
  // A client-side router has brought another page, whose history is not this form's.
  live.signal.addEventListener('abort', () => release?.(false));

  const { settled } = turns;
  turns.settled = () =>
    Promise.race([settled(), new Promise<void>((resolve) => setTimeout(resolve, PATIENCE_MS))]);

  live.mayStop = (verdict: Verdict): boolean => {
    const [first] = stepsOf(verdict);
    const faults = verdict.faults.filter(({ field }) => !verdict.slots.get(field)!.type?.isApproval);
    // The person is not asked to approve answers that the agent must correct anyway.
    const isWrong = needsApproval(live) && faults.some(({ code }) => code !== 'required' && code !== 'min');
    return !isWrong && stepReached({ ...verdict, faults }) !== first;
  };

  async function submitSoFar(verdict: Verdict, options: SubmitOptions): Promise<SubmitResult> {
    await turns.send(verdict, undefined, options.channel);
    return live.sent ? { success: true, id: live.sent.id } : submit(options);
  }

  // An agent's answers may end the form before the questions that it has left out.
  live.submit = (options = {}) => {
    release?.(false);
    const { input, faults = [], signal } = options;
    const verdict = input && !live.pending && !signal?.aborted && live.judge(input);
    if (!verdict || verdict.faults.length === 0 || !live.mayStop!(verdict)) return submit(options);
    const isJudged = ({ field, code }: Fault): boolean => verdict.slots.get(field)?.fault?.code === code;
    return faults.every(isJudged) ? submitSoFar(verdict, options) : submit(options);
  };
};
