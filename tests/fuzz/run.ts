import assert from 'node:assert/strict';
import { diceOf, type Dice } from '../parity/generate.ts';
import { watchBuiltIns } from './built-ins.ts';
import type { Stage } from './stage.ts';

export interface Trial {
  /** To show when it fails. */
  input: unknown;
  /** Throws if the product misbehaves. Otherwise tells whether it took the input or refused it. */
  isTaken(): Promise<boolean>;
}

/** Makes several inputs from one structure, which costs more to make than they do. */
export type Target = (dice: Dice, stage: Stage) => AsyncGenerator<Trial>;

export interface Result {
  input: unknown;
  outcome: 'taken' | 'refused' | 'failed';
  error?: unknown;
  /** Of the processor, so that a busy machine does not count. */
  milliseconds: number;
}

/** The same seed gives the same inputs. After each, the next visitor must be unharmed. */
export async function* runRound(target: Target, seed: string, stage: Stage): AsyncGenerator<Result> {
  const changedBuiltIns = watchBuiltIns();
  for await (const { input, isTaken } of target(diceOf(seed), stage)) {
    const start = process.cpuUsage();
    const milliseconds = () => process.cpuUsage(start).user / 1000;
    try {
      const outcome = (await isTaken()) ? 'taken' : 'refused';
      assert.deepEqual(changedBuiltIns(), [], 'A built-in object was changed');
      await stage.submitHonestly();
      yield { input, outcome, milliseconds: milliseconds() };
    } catch (error) {
      yield { input, outcome: 'failed', error, milliseconds: milliseconds() };
    }
  }
}
