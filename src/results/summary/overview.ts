import { noOutcomes } from '../../store/submissions/by-outcome.ts';
import { eachValue, partition } from '../blocks/column.ts';
import type { Summary } from './figures.ts';
import type { Losses } from './losses.ts';
import { NumberCounts } from './numbers/number-counts.ts';
import type { Stretch } from './passes.ts';
import { calendarOf, seriesOf } from './periods.ts';
import { increase } from './tally.ts';

type Figures = Pick<Summary, 'total' | 'outcomes' | 'duration' | 'samples' | 'channels' | 'overTime'>;

/** What a summary says about the submissions themselves. */
export class Overview {
  readonly #outcomes = noOutcomes();
  readonly #channels = { page: 0, agent: 0, api: 0 };
  readonly #days = new Map<string, number>();
  readonly #durations = new NumberCounts();
  readonly #dayOf: (quarter: number) => string;
  readonly #losses: Losses;
  #total = 0;
  #samples = 0;

  constructor(losses: Losses, timezone: string | undefined) {
    this.#losses = losses;
    this.#dayOf = calendarOf(timezone);
  }

  add({ block, rows, counted }: Stretch): void {
    const { outcome, channel, isSample, quarter, duration } = block.facts;
    for (const [name, some] of partition(outcome, rows, (each) => [each])) {
      this.#outcomes[name] += some.length;
      this.#losses.add(block, some, name);
    }
    this.#total += counted.length;
    eachValue(channel, counted, (name, times) => (this.#channels[name] += times));
    eachValue(isSample, counted, (is, times) => (this.#samples += is ? times : 0));
    eachValue(quarter, counted, (start, times) => increase(this.#days, this.#dayOf(start), times));
    eachValue(duration, counted, (seconds, times) => {
      if (seconds !== undefined) this.#durations.values.add(seconds, times);
    });
  }

  /** As a `Tally` has it. */
  recount(): ((stretch: Stretch) => void) | undefined {
    const recount = this.#durations.recount();
    return recount && (({ block, counted }) => eachValue(block.facts.duration, counted, recount));
  }

  figures(): Figures {
    const { median, count: known = 0, approximate } = this.#durations.read().statistics ?? {};
    return {
      total: this.#total,
      outcomes: this.#outcomes,
      ...(median !== undefined && { duration: { median, known, ...(approximate && { approximate }) } }),
      samples: this.#samples,
      channels: this.#channels,
      overTime: seriesOf(this.#days),
    };
  }
}
