/** Where a form ends before its last page. It runs on the server alone, since a screener that can be read can be passed. */
import type { Expression, Rule } from './expression.ts';
import type { Ending } from './form.ts';
import { faultsUpTo, isSlotOnPage, stepsOf } from './paging.ts';
import { evaluate, type Slot, type Verdict } from './verdict.ts';

/** Stands for a value that a question still to come can change. */
const OPEN = Symbol('open');

/** What is certain at some point of a form, whatever the person goes on to answer. */
class Certainty {
  readonly #verdict: Verdict;
  readonly #isBehind: (slot: Slot) => boolean;
  readonly #settled = new Map<Slot, boolean>();

  constructor(verdict: Verdict, isBehind: (slot: Slot) => boolean) {
    this.#verdict = verdict;
    this.#isBehind = isBehind;
    // In the order of asking, so that a long chain of conditions is not a deep one.
    for (const slot of verdict.slots.values()) if (!slot.scope.prefix) this.isSettled(slot);
  }

  holds({ when }: { when?: Rule }): boolean {
    return this.#truthOf(when) === true;
  }

  /** Whether a top-level field has its final answer, or will never have one. */
  isSettled(slot: Slot): boolean {
    if (!this.#settled.has(slot)) this.#settled.set(slot, this.#isBehind(slot) || this.#needsNobody(slot));
    return this.#settled.get(slot)!;
  }

  #needsNobody(slot: Slot): boolean {
    const { field } = slot;
    const truths = [this.#truthOf(this.#verdict.localised.form.pages[slot.page]!.when)];
    for (let each: Slot | undefined = slot; each; each = each.parent)
      truths.push(this.#truthOf(each.field.when));
    const offersNone =
      !field.optionsFrom && field.options?.every(({ when }) => this.#truthOf(when) === false);
    if (truths.includes(false) || offersNone) return true;
    if (truths.includes(OPEN)) return false;
    return field.value ? this.#valueOf(field.value.tree) !== OPEN : !!field.locked || !isSlotOnPage(slot);
  }

  #truthOf(rule: Rule | undefined): boolean | typeof OPEN {
    const value = rule ? this.#valueOf(rule.tree) : true;
    return value === OPEN ? OPEN : !!value;
  }

  #valueOf(tree: Expression): unknown {
    if (!Array.isArray(tree)) return tree;
    const verdict = this.#verdict;
    const [name, ...parts] = tree;
    if (name === 'get') {
      const slot = verdict.slots.get(parts[0] as string);
      return slot && this.isSettled(slot) ? evaluate(tree, verdict) : OPEN;
    }
    const args = parts.map((part) => this.#valueOf(part));
    if (name === 'or' && args.includes(true)) return true;
    if (name === 'and' && args.includes(false)) return false;
    const needed = name === 'choose' ? args.slice(0, 1) : args;
    return needed.includes(OPEN) ? OPEN : verdict.engine.operators[name]!(args, verdict);
  }
}

export interface EarlyEnd<Item> {
  /** The last page that counts. */
  step: number;
  /** The rule that held. */
  ending: Item;
  /** With no fault, and with the later pages as not shown. */
  verdict: Verdict;
}

function certaintyAfter(verdict: Verdict, step: number): Certainty {
  return new Certainty(verdict, ({ page }) => page <= step);
}

/** The verdict of someone who stops after `step`. It keeps what later pages get from the link, the server or a formula. */
export function cutAfter(whole: Verdict, step: number): Verdict {
  const certainty = certaintyAfter(whole, step);
  const kept = new Set<Slot>();
  for (const slot of whole.slots.values()) {
    if (slot.page <= step || slot.scope.prefix || slot.value === undefined) continue;
    if (!certainty.isSettled(slot)) continue;
    for (let each: Slot | undefined = slot; each; each = each.parent) kept.add(each);
  }
  const verdict: Verdict = { ...whole, slots: new Map(), answers: {}, faults: [] };
  for (const [path, slot] of whole.slots) {
    const stays = slot.page <= step || kept.has(slot);
    verdict.slots.set(path, stays ? slot : { ...slot, shown: false, value: undefined, fault: undefined });
  }
  for (const [key, answer] of Object.entries(whole.answers))
    if (verdict.slots.get(key)!.shown) verdict.answers[key] = answer;
  return verdict;
}

/** The pages up to `step` that Next would let these answers pass. */
export function stepsPassed(verdict: Verdict, step = Infinity): number[] {
  const { pages } = verdict.localised.form;
  const steps = stepsOf(verdict).filter((each) => each <= step && each < pages.length);
  return steps.slice(
    0,
    countLeading(steps, (each) => faultsUpTo(verdict, each).length === 0),
  );
}

/** How many items pass a test that, once it fails, fails for all the rest. */
function countLeading<Item>(items: Item[], passes: (item: Item) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (passes(items[middle]!)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The first page after which one of these rules is certain to hold. `step` is the page that was just passed, if not all were. */
export function firstToHold<Item extends { when?: Rule }>(
  verdict: Verdict,
  rules: Item[],
  step?: number,
): EarlyEnd<Item> | undefined {
  // What is certain also holds for the answers as they stand, and most responses match no rule.
  const candidates = rules.filter(({ when }) => when && evaluate(when.tree, verdict));
  if (candidates.length === 0) return undefined;
  const holding = (after: number): Item | undefined => {
    const certainty = certaintyAfter(verdict, after);
    return candidates.find((rule) => certainty.holds(rule));
  };
  const steps = stepsPassed(verdict, step);
  const last = steps[countLeading(steps, (each) => !holding(each))];
  return last === undefined
    ? undefined
    : { step: last, ending: holding(last)!, verdict: cutAfter(verdict, last) };
}

export function screenedAt(
  verdict: Verdict,
  screenOut: Ending[] = [],
  step?: number,
): EarlyEnd<Ending> | undefined {
  return firstToHold(verdict, screenOut, step);
}

/** The entry that screened a response out, from its cut verdict or its stored row. */
export function screenOutOf(verdict: Verdict, screenOut: Ending[] = []): Ending | undefined {
  const certainty = new Certainty(verdict, ({ shown }) => shown);
  return screenOut.find((entry) => certainty.holds(entry));
}
