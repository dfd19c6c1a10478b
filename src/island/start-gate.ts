import { focusInside } from './controls.ts';
import type { LiveForm } from './live-form.ts';

/** The Start button that stands in for the questions on a prerendered page (`render/start.ts`). */
export interface Gate {
  isShut(): boolean;
  setShut(isShut: boolean): void;
  focus(): void;
}

/** Nothing for a form whose first page needs no start. */
export function gateOf(live: LiveForm): Gate | undefined {
  const gate = live.root.querySelector<HTMLElement>('.aw-start');
  if (!gate) return undefined;
  const questions = gate.previousElementSibling as HTMLElement;
  return {
    isShut: () => !gate.hidden,
    setShut(isShut) {
      const opens = !gate.hidden && !isShut;
      const hadFocus = gate.matches(':focus-within');
      questions.hidden = isShut;
      gate.hidden = !isShut;
      if (opens) live.steps?.turnTo(0);
      if (hadFocus) focusInside(questions);
    },
    focus: () => gate.querySelector('button')!.focus(),
  };
}
