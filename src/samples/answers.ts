import type { AnswerTypes } from '../engine/answer-type.ts';
import type { Definition } from '../engine/form.ts';
import { judge } from '../engine/judge.ts';
import type { Answers } from '../engine/submission.ts';
import type { ComposedType, Slot } from '../engine/verdict.ts';
import type { Sampler } from '../fields/traits.ts';
import { traitsOf } from '../fields/types.ts';
import { localise } from '../i18n/localise.ts';
import { SERVER_ENGINE } from '../fields/server-engine.ts';
import { samplerOf, type Sample } from './sampler.ts';
import { BUILT_IN_TYPES, type SiteTypes } from '../fields/custom/site-types.ts';

const ATTEMPTS = 5000;
const ORDINARY_ATTEMPTS = 20;

function skips({ field, required }: Slot, { random }: Sampler): boolean {
  if (field.locked && field.default !== undefined) return true;
  return !required && random() < (traitsOf(field).isRarelyAnswered ? 0.55 : 0.1);
}

/** Types that make up their answer as the judge reaches them, so one pass follows the logic and checks the result. */
function inventingTypes({ answers }: SiteTypes, current: () => Sampler): AnswerTypes {
  const types: Record<string, Slot['type']> = { ...answers };
  const invent = (slot: Slot): unknown => traitsOf(slot.field).sample?.(slot, current());
  for (const [name, type] of Object.entries(types)) {
    if (!type) continue;
    const compose: ComposedType['compose'] = (_raw, slot) => {
      if (type.compose) return type.compose(invent(slot), slot);
      if (!slot.shown || skips(slot, current())) return undefined;
      // A repeat looks in the input to see whether an entry was filled in.
      slot.scope.input[slot.field.key] = invent(slot);
      return slot.scope.input[slot.field.key];
    };
    types[name] = { ...type, compose };
  }
  return types;
}

/** Gives a function that makes answers which the form would have accepted at the time `now`. */
export function createAnswerer(
  definition: Definition,
  types = BUILT_IN_TYPES,
): (sample: Sample, now: number) => Answers {
  let current: Sampler;
  const engine = { ...SERVER_ENGINE, types: inventingTypes(types, () => current) };
  const localised = localise(definition);
  return (sample, now) => {
    current = samplerOf(sample);
    for (let attempt = 1; ; attempt++) {
      const { answers, faults } = judge(engine, localised, {}, now);
      const [fault] = faults;
      if (!fault) return answers;
      if (attempt === ORDINARY_ATTEMPTS) current = { ...current, isStuck: true };
      if (attempt === ATTEMPTS)
        throw new Error(
          `Random answers do not meet the rules of the field "${fault.field}": ${fault.message}`,
        );
    }
  };
}
