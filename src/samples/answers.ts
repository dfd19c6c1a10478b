import type { AnswerTypes } from '../engine/answer-type.ts';
import type { Definition, FieldType } from '../engine/form.ts';
import { judge } from '../engine/judge.ts';
import type { Answers } from '../engine/submission.ts';
import type { Slot } from '../engine/verdict.ts';
import { repeat } from '../fields/repeat/answer.ts';
import { localise } from '../i18n/localise.ts';
import { SERVER_ENGINE } from '../fields/server-engine.ts';
import { between } from './random.ts';
import { INVENTORS, type Sample } from './values.ts';

const ATTEMPTS = 5000;
const ORDINARY_ATTEMPTS = 20;
const RARELY_ANSWERED = new Set<FieldType>(['textarea', 'file', 'url', 'tel']);

function skips({ field, required }: Slot, { random }: Sample): boolean {
  if (field.locked && field.default !== undefined) return true;
  return !required && random() < (RARELY_ANSWERED.has(field.type) ? 0.55 : 0.1);
}

/** Types that make up their answer as the judge reaches them, so one pass follows the logic and checks the result. */
function inventingTypes(current: () => Sample): AnswerTypes {
  const types: AnswerTypes = { ...SERVER_ENGINE.types };
  for (const [name, invent] of Object.entries(INVENTORS)) {
    if (!invent) continue;
    types[name as FieldType] = {
      ...types[name as FieldType]!,
      compose(_raw, slot) {
        if (!slot.shown || skips(slot, current())) return undefined;
        // A repeat looks in the input to see whether an entry was filled in.
        return (slot.scope.input[slot.field.key] = invent(slot, current()));
      },
    };
  }
  types.repeat = {
    ...repeat,
    compose(_raw, slot) {
      const { min, max } = slot.field as { min: number; max: number };
      const length = between(current().random, min, Math.min(max, min + 2));
      return repeat.compose!(
        Array.from({ length }, () => ({})),
        slot,
      );
    },
  };
  return types;
}

/** Gives a function that makes answers which the form would have accepted at the time `now`. */
export function createAnswerer(definition: Definition): (sample: Sample, now: number) => Answers {
  let current: Sample;
  const engine = { ...SERVER_ENGINE, types: inventingTypes(() => current) };
  // A copy, because the judge remembers the types that it first used with a form.
  const localised = localise({ ...definition });
  return (sample, now) => {
    current = sample;
    for (let attempt = 1; ; attempt++) {
      const { answers, faults } = judge(engine, localised, {}, now);
      const [fault] = faults;
      if (!fault) return answers;
      if (attempt === ORDINARY_ATTEMPTS) current = { ...sample, isStuck: true };
      if (attempt === ATTEMPTS)
        throw new Error(
          `Random answers do not meet the rules of the field "${fault.field}": ${fault.message}`,
        );
    }
  };
}
