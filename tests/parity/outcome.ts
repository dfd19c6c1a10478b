import type { Verdict } from '../../src/engine/verdict.ts';

/** All that a verdict says, as plain data. */
export function outcomeOf({ slots, answers, faults }: Verdict) {
  const plain = [...slots.values()].map(({ scope: _scope, field: _field, parent, instances, ...slot }) =>
    JSON.stringify({ ...slot, parent: parent?.shown, instances: instances?.map((each) => each.answers) }),
  );
  return { slots: plain, answers, faults };
}
