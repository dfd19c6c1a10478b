import { fillCounted } from '../../engine/plurals.ts';
import { advance, faultsUpTo, fillsPage, firstStop, stepBefore, stepsOf } from '../../engine/paging.ts';
import { boxesOf, find, findAll, focusInside } from '../controls.ts';
import type { Boxes, Feature, LiveForm } from '../live-form.ts';
import { showProblems } from '../problems.ts';

/** Shows the first step from `wanted` on that logic does not skip, and gives its index. */
function paint({ root, data: { messages, locale }, verdict }: LiveForm, wanted: number): number {
  const steps = stepsOf(verdict);
  const current = steps.find((step) => step >= wanted) ?? steps.at(-1)!;
  const place = { number: steps.indexOf(current) + 1, total: steps.length };
  for (const [index, page] of findAll(root, '.aw-step').entries()) page.hidden = index !== current;
  root.querySelector('.aw-intro')?.toggleAttribute('hidden', place.number > 1);
  find(root, '.aw-progress span').textContent = fillCounted(messages.progress!, place, locale);
  Object.assign(find(root, 'progress'), { max: place.total, value: place.number });
  // A change of language is a post, and comes back to this step.
  find(root, '[name=_step]').setAttribute('value', String(current));
  const [next, back] = findAll(root, '.aw-actions button') as [HTMLElement, HTMLElement];
  if (!next.hasAttribute('aria-disabled'))
    next.textContent = place.number < place.total ? messages.next! : messages.submit!;
  back.hidden = place.number === 1;
  return current;
}

/** Gives a function that says whether an update may have added a step, or taken one away. */
function watchPages(live: LiveForm): (changed: Boxes | null) => boolean {
  let onShow: Set<string>[];
  return (changed) => {
    const { slots } = live.verdict;
    if (!changed) onShow = live.data.form.pages.map(() => new Set());
    let differs = !changed;
    for (const path of (changed ?? slots).keys()) {
      const slot = slots.get(path)!;
      const paths = onShow[slot.page]!;
      const wasEmpty = paths.size === 0;
      if (fillsPage(slot)) paths.add(path);
      else paths.delete(path);
      if (wasEmpty !== (paths.size === 0)) differs = true;
    }
    return differs;
  };
}

export const steps: Feature = (live) => {
  const { root, intents, signal } = live;
  const address = location.pathname + location.search;
  let reviewed = !!root.querySelector('[name=_reviewed]');

  const pager: NonNullable<LiveForm['steps']> = {
    current: Number(find(root, '[name=_step]').getAttribute('value')),
    go,
    goOn: go,
    arrive() {
      const title = root.querySelector<HTMLElement>('.aw-step:not([hidden]) .aw-step-title');
      (title ?? find(root, '.aw-progress')).focus({ preventScroll: true });
    },
    turnTo(step) {
      pager.current = paint(live, step);
      reviewed ||= pager.current === live.data.form.pages.length;
      remember('replaceState');
      live.emit('askwell:step');
    },
    turnToFaults(faults) {
      const stop = firstStop(live.verdict, faults, pager.current);
      if (stop.step !== pager.current) remember('pushState');
      pager.turnTo(stop.step);
      return stop.faults;
    },
  };
  live.steps = pager;

  function remember(how: 'pushState' | 'replaceState'): void {
    history[how]({ ...(history.state as object), [root.id]: pager.current }, '');
  }

  function show(step: number): void {
    showProblems(live, []);
    root.querySelector('.aw-more')?.remove();
    pager.turnTo(step);
    pager.arrive();
    root.scrollIntoView();
  }

  function go(step: number): void {
    remember('pushState');
    show(step);
  }

  async function next(): Promise<void> {
    const [from, key] = [pager.current, live.key];
    const failed = (await live.settle?.(findAll(root, '.aw-step')[from])) ?? [];
    // The person turned the page, or started again, meanwhile.
    if (from !== pager.current || key !== live.key) return;
    live.update();
    const stop =
      failed.length > 0 ? { step: from, faults: failed } : advance(live.verdict, { step: from, reviewed });
    if (!stop) await live.submit();
    else if (stop.faults.length > 0) showProblems(live, stop.faults);
    else pager.goOn(stop.step);
  }

  intents.next = () => void next();
  intents.back = () => go(stepBefore(live.verdict, pager.current));
  intents.change = (path) => {
    go(live.verdict.slots.get(path)!.page);
    focusInside(boxesOf(root).get(path)!);
  };

  const button = find(root, '.aw-actions button');
  const changesSteps = watchPages(live);
  live.onUpdate((changed) => {
    // After an edit, the button no longer offers to try the same answers again.
    if (changesSteps(changed) || button.textContent === live.data.messages.retry)
      pager.current = paint(live, pager.current);
  });
  live.on('askwell:restart', () => {
    reviewed = false;
    show(0);
  });

  /** The step of the history's current entry, if that entry is this form's. */
  const stepInHistory = (): number | undefined =>
    location.pathname + location.search === address
      ? (history.state as Record<string, number> | null)?.[root.id]
      : undefined;

  remember('replaceState');
  live.onWindow('popstate', () => {
    const wanted = stepInHistory();
    if (wanted === undefined || wanted === pager.current || live.sent) return;
    // Forward must not pass a page that has become incomplete.
    const { verdict } = live;
    const skipped = wanted > pager.current ? faultsUpTo(verdict, wanted - 1) : [];
    show(firstStop(verdict, skipped, wanted).step);
  });
  // Astro's router hears `popstate` first, and would swap in a blank form. Cancelling this event means
  // a full reload, so its load is left waiting, until the next navigation supersedes it.
  addEventListener(
    'astro:before-preparation',
    (event) => {
      const load = event as Event & { navigationType: string; loader(): Promise<void> };
      if (load.navigationType !== 'traverse' || stepInHistory() === undefined) return;
      load.loader = () => new Promise(() => undefined);
      // Nor should the site's loading indicator start.
      event.stopPropagation();
    },
    { signal, capture: true },
  );
};
