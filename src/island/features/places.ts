import { actionFor } from '../../engine/action.ts';
import type { Fault } from '../../engine/faults.ts';
import { stepsOf } from '../../engine/paging.ts';
import { asSeenBy, fullChoices, type Vacancies } from '../../engine/vacancies.ts';
import { askServer } from '../ask-server.ts';
import { closedNotice } from '../closed-notice.ts';
import { find } from '../controls.ts';
import type { Boxes, Feature, LiveForm } from '../live-form.ts';
import { paintMarks } from '../place-marks.ts';
import { showProblems } from '../problems.ts';

interface Status {
  open: boolean;
  closedHtml?: string;
  places?: Vacancies;
}

type Places = NonNullable<LiveForm['places']>;

const TIMEOUT_MS = 5000;
const GATHER_MS = 50;

/** Next does not pass a page with a full option chosen. On the last step it submits, as only the server can be sure. */
function stopAtFull(live: LiveForm, known: Places): void {
  const { intents } = live;
  const { next } = intents;
  intents.next = (...press) => {
    const { steps, verdict } = live;
    const isOnward = steps && steps.current < stepsOf(verdict).at(-1)!;
    const isHere = ({ field }: Fault): boolean => verdict.slots.get(field)?.page === steps?.current;
    const full = isOnward ? known.faults(verdict).filter(isHere) : [];
    if (full.length === 0) {
      next!(...press);
      return;
    }
    showProblems(live, [...verdict.faults.filter(isHere), ...full]);
    void known.refresh();
  };
}

/** Several of these events come together, and one request serves them all. */
function refreshWhenStale(live: LiveForm, known: Places): void {
  const { signal } = live;
  let timer: number | undefined;
  const refreshSoon = (): void => {
    clearTimeout(timer);
    timer = window.setTimeout(() => {
      if (!document.hidden && !live.pending && !signal.aborted) void known.refresh();
    }, GATHER_MS);
  };
  for (const type of ['askwell:return', 'askwell:restart', 'askwell:step'] as const)
    live.on(type, refreshSoon);
  live.onWindow('focus', refreshSoon);
  live.onWindow('online', refreshSoon);
  document.addEventListener('visibilitychange', refreshSoon, { signal });
}

/** Someone on the waiting list gets another title than "Thank you". */
function retitleEnding(live: LiveForm): void {
  const title = find(live.root, '.aw-thanks>*');
  const usual = title.textContent;
  live.on('askwell:sent', () => (title.textContent = live.sent!.ending?.title ?? usual));
}

/** Shows what is left, and asks the server again whenever that may have changed or is about to matter. */
export const places: Feature = (live) => {
  const { root, data } = live;
  const submit = live.submit.bind(live);
  const showNotice = closedNotice(live);
  const showClosed = (html?: string): void => {
    find(root, '.aw-places').hidden = !!html;
    showNotice(html);
  };
  const button = find(root, '.aw-actions button');
  let counts = data.places;
  let holder = data.held;
  /** A reply counts only while this is the number of its request. */
  let asked = 0;
  /** The last try got no reply, so the place that looks taken may be this person's own. */
  let mayBeStored = false;
  let wasSent = false;

  function paint(changed?: Boxes | null): void {
    // During a submit the controls are locked, and unlocking would undo the marks.
    if (!button.ariaDisabled) paintMarks(live, known.current, holder, changed);
  }

  function show(): void {
    known.current = counts && asSeenBy(counts, holder);
    paint();
  }

  async function refresh(): Promise<void> {
    if (live.sent || mayBeStored) return;
    const turn = ++asked;
    const status = await askServer<Status>(actionFor(data.action, 'status'), TIMEOUT_MS);
    // With no reply the old counts stay. The server decides at submission anyway.
    if (status.open === undefined || turn !== asked) return;
    counts = status.places;
    show();
    showClosed(holder ? undefined : status.closedHtml);
  }

  const known: Places = {
    refresh,
    faults: (verdict) => (mayBeStored ? [] : fullChoices(verdict, known.current)),
    hold(response) {
      holder = response;
      show();
      showClosed();
    },
  };
  live.places = known;

  live.on('askwell:send', () => {
    wasSent = true;
    // A reply that is still on its way may count this very response.
    asked++;
  });
  live.submit = async (options) => {
    const result = await submit(options);
    if (wasSent) {
      wasSent = false;
      mayBeStored = !result.success && result.error === data.messages.notSent;
      if (!result.success) await refresh();
    }
    paint();
    return result;
  };

  live.onUpdate(paint);
  live.on('focusout', ({ target }) => (target as Element).ariaDisabled && paint());
  live.on('click', (event) => {
    if (event.target instanceof HTMLInputElement && event.target.ariaDisabled) event.preventDefault();
  });
  // A page turn can end the form too, and a late reply must not bring the questions back.
  live.on('askwell:sent', () => asked++);
  live.on('askwell:restart', () => (mayBeStored = false));

  stopAtFull(live, known);
  refreshWhenStale(live, known);
  retitleEnding(live);
  show();
  // After the later features, which may add to the address.
  queueMicrotask(() => void refresh());
};
