import type { Verdict } from '../engine/verdict.ts';

/** The part of a form in the page that a type's script may use. The island's `LiveForm` has it all. */
export interface PageForm {
  root: HTMLElement;
  verdict: Verdict;
  /** What each button's verb does. */
  intents: Record<string, (argument: string, button: HTMLElement) => void>;
  /** Judges the controls again. */
  update(): void;
  /** `changed` has, by path, the elements of the only fields that can differ from last time. Without it, any can. */
  onUpdate(listener: (changed: Map<string, HTMLElement> | null) => void): void;
}

/** What a folder's `script.ts` exports as `script`. It runs once, on a page that has a field of the type. */
export type PageScript = (form: PageForm) => void;
