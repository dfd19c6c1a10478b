import { expect, test } from 'vitest';
import type { Definition } from '../../src/engine/form.ts';
import type { Input } from '../../src/engine/input.ts';
import { judge } from '../../src/engine/judge.ts';
import type { Engine } from '../../src/engine/verdict.ts';
import { localise } from '../../src/i18n/localise.ts';
import { SERVER_ENGINE } from '../../src/server/engine.ts';
import { COMPILING_ENGINE } from '../../src/server/shortcut.ts';
import { define } from './app.ts';
import { diceOf, generateAnswers, generateForm } from './generate.ts';
import { outcomeOf } from './outcome.ts';

const ODD_VALUES = [null, '', ' ', ' x\r\n', '\0', 0, -1.5, '7', true, false, [], [''], ['x', 'x'], {}];

function outcomeBy(engine: Engine, form: Definition, input: Input) {
  return outcomeOf(judge(engine, localise(form), structuredClone(input), 0));
}

test('compiled shortcuts give the verdict of the engine alone', () => {
  const seen = { taken: 0, left: 0 };
  const counting: Engine = {
    ...COMPILING_ENGINE,
    shortcutOf:
      (plan) =>
      (...args) => {
        const isTaken = COMPILING_ENGINE.shortcutOf!(plan)(...args);
        seen[isTaken ? 'taken' : 'left']++;
        return isTaken;
      },
  };
  for (let seed = 0; seed < 150; seed++) {
    const dice = diceOf(seed);
    const form = generateForm(dice, `form${seed}`);
    for (let round = 0; round < 10; round++) {
      const input: Input = generateAnswers(dice, form);
      for (const key in input) if (dice.percent(15)) input[key] = dice.pick(ODD_VALUES);
      expect(outcomeBy(counting, form, input), `seed ${seed}`).toEqual(outcomeBy(SERVER_ENGINE, form, input));
    }
  }
  expect(seen.taken).toBeGreaterThan(1000);
  expect(seen.left).toBeGreaterThan(1000);
});

test('a key that every object inherits is unanswered until it is sent', () => {
  const form = define('inherited', 'fields: [{ key: constructor, type: text, label: Builder }]');
  expect(outcomeBy(COMPILING_ENGINE, form, {})).toMatchObject({ faults: [] });
  expect(outcomeBy(COMPILING_ENGINE, form, { constructor: 'x' }).answers).toEqual({ constructor: 'x' });
});
