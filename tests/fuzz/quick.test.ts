import { beforeAll, expect, test } from 'vitest';
import { watchBuiltIns } from './built-ins.ts';
import { runRound } from './run.ts';
import { openStage, type Stage } from './stage.ts';
import { TARGETS } from './targets/index.ts';

const SEEDS = ['a', 'b'];

let stage: Stage;
beforeAll(async () => {
  stage = await openStage();
});

test.for([...TARGETS])('no input of the kind %s harms the next visitor', async ([name, target]) => {
  const outcomes = new Set<string>();
  for (const seed of SEEDS) {
    for await (const { outcome, error } of runRound(target, seed, stage)) {
      if (error)
        throw new Error(`See it with: npm run fuzz -- --only ${name} --seed ${seed}`, { cause: error });
      outcomes.add(outcome);
    }
  }
  // Inputs that all stop at the first check would prove little.
  expect([...outcomes].sort()).toEqual(['refused', 'taken']);
});

test('the watch on the built-ins sees a write through an inherited name', () => {
  const changed = watchBuiltIns();
  Object.assign({}.toString, { mark: 1 });
  const found = changed();
  Reflect.deleteProperty({}.toString, 'mark');
  expect([found, changed()]).toEqual([['Object.prototype.toString'], []]);
});
