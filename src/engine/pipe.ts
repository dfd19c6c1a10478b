import { display, optionLabel } from './display.ts';
import { own, type Answers } from './submission.ts';
import { findSlot, type Scope } from './verdict.ts';

/** `{{ key }}`, or `{{ key.row }}` for one row of a matrix. */
export const PIPE = /{{\s*([^\s{}.]+)(?:\.([^{}]*[^\s{}]))?\s*}}/g;

/** Whatever looks like a pipe, well formed or not. */
export const BRACES = /{{[^{}]*}}/g;

/** What a pipe shows until there is an answer. */
export const NO_ANSWER = '…';

export function hasPipe(text: string): boolean {
  return text.search(PIPE) >= 0;
}

/** The keys whose answers can change a text. */
export function pipedKeys(text: string): string[] {
  // A piped choice of "other" shows the text that goes with it.
  return [...text.matchAll(PIPE)].flatMap(([, key]) => [key!, `${key!}_other`]);
}

function answerText(scope: Scope, key: string, row?: string): string {
  const slot = findSlot(scope, key);
  const value = row ? own(slot?.value as Answers | undefined, row) : slot?.value;
  if (!slot || value === undefined) return NO_ANSWER;
  if (row) return optionLabel(slot.field.columns, value as string);
  const otherText = slot.field.other && value === 'other' && findSlot(slot.scope, `${key}_other`)?.value;
  return otherText ? (otherText as string) : display(slot, value, scope.localised);
}

/** Puts answers into text. The result is plain text, and is never read for pipes or Markdown again. */
export function pipe(text: string, scope: Scope): string {
  return text.replace(PIPE, (_, key: string, row?: string) => {
    const answer = answerText(scope, key, row);
    scope.engine.meter?.wrote(answer);
    return answer;
  });
}
