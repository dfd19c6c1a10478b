/**
 * Bounds the work that readers can cause. One count runs at a time, all who wait for the same link share it, and a rest
 * as long as the count follows it. So any number of readers take at most half of the time.
 */
import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from '../../errors/refusal.ts';
import { cancelled } from '../interruptions.ts';

export const MOST_WAITING = 500;

interface Turn<Result> {
  result: Promise<Result>;
  readers: number;
  stopper: AbortController;
}

export class Turns<Result> {
  /** Only those that have not begun, so that nobody gets figures from before they asked. */
  readonly #waiting = new Map<string, Turn<Result>>();
  readonly #rest: (ms: number) => Promise<unknown>;
  #last: Promise<unknown> = Promise.resolve();
  #readers = 0;

  constructor(rest: (ms: number) => Promise<unknown> = sleep) {
    this.#rest = rest;
  }

  /** The work is stopped once every one of its readers has left. */
  async take(
    key: string,
    left: AbortSignal,
    work: (signal: AbortSignal) => Promise<Result>,
  ): Promise<Result> {
    if (left.aborted) throw cancelled();
    if (this.#readers >= MOST_WAITING)
      throw new Refusal(503, 'Very many people are reading shared summaries. Reload this page in a moment.', {
        headers: { 'Retry-After': '10' },
      });
    const turn = this.#waiting.get(key) ?? this.#queue(key, work);
    const leave = (): void => {
      turn.readers -= 1;
      if (turn.readers === 0 && this.#waiting.get(key) !== turn) turn.stopper.abort();
    };
    turn.readers += 1;
    this.#readers += 1;
    left.addEventListener('abort', leave, { once: true });
    try {
      return await turn.result;
    } finally {
      this.#readers -= 1;
      left.removeEventListener('abort', leave);
    }
  }

  #queue(key: string, work: (signal: AbortSignal) => Promise<Result>): Turn<Result> {
    const stopper = new AbortController();
    let began = 0;
    const result = this.#last.then(() => {
      began = performance.now();
      this.#waiting.delete(key);
      if (turn.readers === 0) throw cancelled();
      return work(stopper.signal);
    });
    const turn: Turn<Result> = { result, readers: 0, stopper };
    const rest = (): Promise<unknown> => this.#rest(performance.now() - began);
    this.#waiting.set(key, turn);
    this.#last = result.then(rest, rest);
    return turn;
  }
}
