import { flatten, rulesOfField, type Repeat } from '../engine/form.ts';
import { LIMITS } from '../engine/limits.ts';
import type { Meter } from '../engine/verdict.ts';
import { Refusal } from '../errors/refusal.ts';

const STEPS_PER_FIELD = 20;
const CHARACTERS_PER_OPERATION = 4;

const instanceSteps = new WeakMap<Repeat, number>();

function lengthOf(value: unknown): number {
  if (value === undefined) return 0;
  return (typeof value === 'string' ? value : JSON.stringify(value)).length;
}

function stepsOf(repeat: Repeat): number {
  let steps = instanceSteps.get(repeat);
  if (steps !== undefined) return steps;
  const fields = flatten(repeat.fields);
  const rules = [...fields.flatMap(rulesOfField), ...(repeat.checks ?? []).map((check) => check.assert)];
  steps = rules.reduce((sum, { source }) => sum + source.length / CHARACTERS_PER_OPERATION, 0);
  for (const { options = [], rows = [], default: given } of fields)
    steps += STEPS_PER_FIELD + options.length + rows.length + lengthOf(given);
  instanceSteps.set(repeat, steps);
  return steps;
}

/**
 * Bounds the work of one request. A few bytes can open an instance with a thousand options, or have a long answer
 * copied into each, so the size of the body does not. A step is an option, an item of a list or a character.
 */
export class StepMeter implements Meter {
  spent = 0;

  instance(repeat: Repeat): void {
    this.spend(stepsOf(repeat));
  }

  read(value: unknown): void {
    if (typeof value === 'object') this.spend((Array.isArray(value) ? value : Object.keys(value!)).length);
  }

  wrote(text: unknown): void {
    this.spend(lengthOf(text));
  }

  spend(steps: number): void {
    if ((this.spent += steps) <= LIMITS.steps) return;
    throw new Refusal(
      413,
      `The answers are over the limit of ${LIMITS.steps} steps of work; send fewer instances of repeats.`,
      { notice: 'tooLarge' },
    );
  }
}
