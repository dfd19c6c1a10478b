import type { Fault } from '../engine/faults.ts';
import type { Slot, Verdict } from '../engine/verdict.ts';

/** The part of a form in the page that a type's script may use. The island's `LiveForm` adds the rest. */
export interface PageForm {
  root: HTMLElement;
  /** The judgement of what the controls hold. In a long form, an edit changes it in place. */
  verdict: Verdict;
  /** What each button's verb does. */
  intents: Record<string, (argument: string, button: HTMLElement) => void>;
  /** Judges the controls again, and lets each feature follow. */
  update(): void;
  /** `changed` has the only boxes that can differ. It is null when any can, or the number of instances. */
  onUpdate(listener: (changed: Map<string, HTMLElement> | null) => void): void;
  /** Waits for the answers that are on their way, in the form or a part of it. Gives those that failed. `waitFor` sets it. */
  settle?: (within?: Element) => Promise<Fault[]>;
}

/** What a folder's `script.ts` exports as `script`. It runs once, on a page that has a field of the type. */
export type PageScript = (form: PageForm) => void;

/** For a type with `hasOwnFill`: calls `fill` for each box that matches `selector`, when its answer is put in from outside. */
export function onFill(
  { root }: PageForm,
  selector: string,
  fill: (box: HTMLElement, slot: Slot) => void,
): void {
  root.addEventListener('askwell:fill', (event) => {
    const slots = new Map((event as CustomEvent<Slot[]>).detail.map((slot) => [slot.path, slot]));
    for (const box of root.querySelectorAll<HTMLElement>(selector)) {
      const slot = slots.get(box.dataset.field!);
      if (slot) fill(box, slot);
    }
  });
}

/** What is under way in a part of the form, such as uploads, searches or a position. Each gives its faults. */
type UnderWay = (within: Element) => Promise<Fault[]>[];

const awaited = new WeakMap<PageForm, UnderWay[]>();

/** Makes Next, Submit and the tools that send wait. */
export function waitFor(form: PageForm, underWay: UnderWay): void {
  const all = [...(awaited.get(form) ?? []), underWay];
  awaited.set(form, all);
  form.settle = async (within = form.root) => {
    // The person, or a reply, may start more meanwhile.
    for (;;) {
      const pending = all.flatMap((each) => each(within));
      const faults = (await Promise.all(pending)).flat();
      if (pending.length === 0 || faults.length > 0) return faults;
    }
  };
}
