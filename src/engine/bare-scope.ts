import * as operators from './operators.ts';
import { own, type Answers } from './submission.ts';
import type { Scope } from './verdict.ts';

/** Enough to evaluate an expression over answers with no form at hand. They may be of any version, and are read by key. */
export function bareScope(answers: Answers, now?: number, timezone?: string): Scope {
  const slots = { get: (key: string) => ({ value: own(answers, key) }) };
  const localised = { form: { timezone } };
  return { engine: { operators }, localised, now, prefix: '', slots } as unknown as Scope;
}
