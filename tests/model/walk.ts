import { once } from 'node:events';
import { between, seededRandom } from '../../src/samples/random.ts';
import { MOVES } from './moves.ts';
import type { Visit } from './visit.ts';

/** A move's name, and the seed of its own choices, so that it can be made again without the steps before it. */
export type Step = `${string}#${number}`;

const FEWEST_STEPS = 30;
const MOST_STEPS = 400;
/** A page that hangs must fail with its steps, which the test's own time-out would not print. */
const LONGEST_STEP_MS = 120_000;

export class WalkFailure extends Error {
  readonly steps: Step[];

  constructor(steps: Step[], cause: unknown) {
    super(`After the steps '${steps.join()}'\n${(cause as Error).message}`, { cause });
    this.steps = steps;
  }
}

async function take(visit: Visit, steps: Step[], step: Step) {
  steps.push(step);
  const deadline = once(AbortSignal.timeout(LONGEST_STEP_MS), 'abort').then(() => {
    throw new Error('The last step did not end.');
  });
  try {
    await Promise.race([MOVES[step.split('#')[0]!]!.make(visit, seededRandom(step)), deadline]);
  } catch (error) {
    throw new WalkFailure(steps, error);
  }
}

/** Makes random moves until each has been made, so that every seed covers them all. */
export async function walk(visit: Visit, seed: string) {
  const random = seededRandom(seed);
  const has = { scripts: visit.setting.scripts, pages: visit.setting.layout === 'paged' };
  const moves = Object.entries(MOVES).filter(([, { needs }]) => !needs || has[needs]);
  const untried = new Set(moves.map(([name]) => name));
  const steps: Step[] = [];
  while (untried.size > 0 || steps.length < FEWEST_STEPS) {
    if (steps.length === MOST_STEPS) throw new Error(`These moves never came up: ${[...untried].join(', ')}`);
    // The longer the walk, the more it favours what it has not tried.
    const urge = 1 + (steps.length / 5) ** 2;
    const weights = moves.map(([name, { when, weight }]) =>
      when(visit) ? weight * (untried.has(name) ? urge : 1) : 0,
    );
    let roll = random() * weights.reduce((sum, weight) => sum + weight);
    const [name] = moves[weights.findIndex((weight) => (roll -= weight) < 0)]!;
    untried.delete(name);
    await take(visit, steps, `${name}#${between(random, 0, 99)}`);
  }
  return steps;
}

/** Takes the steps that are possible, and passes over the rest. */
export async function replay(visit: Visit, wanted: Step[]) {
  const steps: Step[] = [];
  for (const step of wanted) {
    const move = MOVES[step.split('#')[0]!];
    if (!move) throw new Error(`There is no move "${step}".`);
    if (move.when(visit)) await take(visit, steps, step);
  }
}

/** Leaves out runs of steps, long ones first, for as long as the rest still fails. */
export async function shorten(failure: WalkFailure, attempt: (steps: Step[]) => Promise<unknown>) {
  for (let size = Math.ceil(failure.steps.length / 2); size >= 1; size = Math.floor(size / 2)) {
    for (let start = 0; start < failure.steps.length - 1;) {
      const count = Math.min(size, failure.steps.length - 1 - start);
      try {
        await attempt(failure.steps.toSpliced(start, count));
        start += size;
      } catch (error) {
        if (!(error instanceof WalkFailure)) throw error;
        failure = error;
      }
    }
  }
  return failure;
}
