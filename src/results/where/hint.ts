import type { Definition } from '../../engine/form.ts';
import { Refusal } from '../../errors/refusal.ts';
import { compileWhere } from './compile.ts';
import { exampleConditions } from './examples.ts';
import { namesIn, termOf } from './source.ts';

const MOST_TRIED = 3;

const known = new WeakMap<Definition, string | undefined>();

function isAccepted(definition: Definition, source: string): boolean {
  try {
    compileWhere([definition], source);
    return true;
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}

function keyIn(source: string): string | undefined {
  const term = termOf(source);
  return term && namesIn(term)[0]?.typed;
}

function findHint(definition: Definition): string | undefined {
  const { compared, answered } = exampleConditions(definition);
  const accepted = (sources: string[]): string | undefined =>
    sources.slice(0, MOST_TRIED).find((source) => isAccepted(definition, source));
  const first = accepted(compared);
  if (!first) return accepted(answered);
  // The form's logic may never ask both questions of one person.
  const others = answered.filter((source) => keyIn(source) !== keyIn(first));
  return accepted(others.map((source) => `${first} and ${source}`)) ?? first;
}

/** A `where` that works as it stands on this form. Absent where the form asks nothing. */
export function whereHint(definition: Definition): string | undefined {
  if (!known.has(definition)) known.set(definition, findHint(definition));
  return known.get(definition);
}
