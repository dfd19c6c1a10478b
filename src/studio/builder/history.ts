import type { Path } from '../../editing/document/index.ts';

export interface Moment {
  text: string;
  selection: Path;
}

const MOST_STEPS = 200;
/** Characters in all the steps, as each holds the whole text. */
const MOST_LENGTH = 30_000_000;
/** Typing that goes on after this long is a step of its own. */
const PAUSE_MS = 3000;

export class History {
  #past: Moment[];
  #future: Moment[] = [];
  #gathering?: { name: string; at: number };

  constructor(past: Moment[] = []) {
    this.#past = past;
  }

  /** What Undo goes back through, the oldest first. */
  get past(): readonly Moment[] {
    return this.#past;
  }

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  /** Takes the moment before a change. Changes of one name, in a row, are one step. */
  record(before: Moment, name?: string, ignoresPause = false): void {
    const last = this.#gathering;
    const continues = last && last.name === name && (ignoresPause || Date.now() - last.at < PAUSE_MS);
    if (!continues) this.#past.push(before);
    this.#past = this.#past.slice(-Math.min(MOST_STEPS, Math.ceil(MOST_LENGTH / (before.text.length + 1))));
    this.#future = [];
    this.#gathering = name === undefined ? undefined : { name, at: Date.now() };
  }

  /** Where `change` gives nothing, that step and those beyond it are forgotten. */
  rewrite(change: (text: string) => string | undefined): void {
    function rewritten(moments: Moment[]): Moment[] {
      const kept: Moment[] = [];
      for (const moment of moments.toReversed()) {
        const text = change(moment.text);
        if (text === undefined) break;
        kept.unshift({ ...moment, text });
      }
      return kept;
    }
    this.#past = rewritten(this.#past);
    this.#future = rewritten(this.#future);
  }

  /** Gives the moment to go to, if there is one. */
  travel(way: 'undo' | 'redo', now: Moment): Moment | undefined {
    const [from, to] = way === 'undo' ? [this.#past, this.#future] : [this.#future, this.#past];
    const moment = from.pop();
    if (moment) to.push(now);
    this.#gathering = undefined;
    return moment;
  }
}
