/** The scans that one summary makes. */
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { OwnedForm } from '../../catalogue/owned-forms.ts';
import type { Definition } from '../../engine/form.ts';
import { localise, type FullLocalisedForm } from '../../i18n/localise.ts';
import type { Store } from '../../store/store.ts';
import type { Block } from '../blocks/block.ts';
import { partition, rowsWhere, type Rows } from '../blocks/column.ts';
import { scanBlocks, type BlockScan } from '../blocks/scan.ts';
import type { Filter } from '../filter.ts';
import { versionsLiveFirst } from '../where/versions.ts';

/** By version, today's first. */
export type Versions = Map<string, { definition: Definition; localised: FullLocalisedForm }>;

export async function versionsOf(store: Store, form: OwnedForm): Promise<Versions> {
  const all = await versionsLiveFirst(store.db, form);
  return new Map(
    all.map((definition) => [definition.version, { definition, localised: localise(definition) }]),
  );
}

export interface Stretch {
  block: Block;
  /** Those that pass the filter, whatever their outcome. */
  rows: Rows;
  /** Those among them that the questions count. */
  counted: Rows;
}

export function byVersion({ block, counted }: Stretch): Map<string, Rows> {
  return counted.length > 0
    ? partition(block.facts.version, counted, (version) => [version])
    : new Map<string, Rows>();
}

const SLICE_MS = 0.25;

export class Passes {
  readonly store: Store;
  readonly form: OwnedForm;
  readonly filter: Filter;
  readonly #options: BlockScan;
  /** Later passes leave out what has arrived since the first, so that they see the same rows. */
  #lastSeq?: number;
  #sliceEnd = 0;

  constructor(store: Store, form: OwnedForm, filter: Filter, options: BlockScan) {
    this.store = store;
    this.form = form;
    this.filter = filter;
    this.#options = options;
  }

  /** Incoming submissions share this thread. Long work asks between its steps. */
  get mustPause(): boolean {
    return performance.now() > this.#sliceEnd;
  }

  async pause(): Promise<void> {
    await nextTurn();
    this.#sliceEnd = performance.now() + SLICE_MS;
  }

  /** Never spam, and only complete responses unless the filter names an outcome. `share` is its part of the progress. */
  async *scan(
    wanted: Pick<BlockScan, 'values' | 'codes'>,
    share?: [from: number, to: number],
  ): AsyncGenerator<Stretch> {
    const { outcome = 'complete', ...rest } = this.filter;
    const onProgress: BlockScan['onProgress'] =
      share &&
      ((done, total) =>
        this.#options.onProgress?.(Math.round(total * share[0] + done * (share[1] - share[0])), total));
    const bound = this.#lastSeq;
    let last = 0;
    const blocks = scanBlocks(this.store, this.form.id, rest, { ...this.#options, ...wanted, onProgress });
    for await (const { block, rows: passing } of blocks) {
      const end = block.seqOf(passing.at(-1)!);
      last = Math.max(last, end);
      const known =
        bound !== undefined && end > bound ? passing.filter((row) => block.seqOf(row) <= bound) : passing;
      const rows = rowsWhere(block.facts.status, known, (status) => status !== 'spam');
      const counted = rowsWhere(block.facts.outcome, rows, (each) => outcome === 'all' || each === outcome);
      if (rows.length > 0) yield { block, rows, counted };
      await this.pause();
    }
    this.#lastSeq ??= last;
  }
}
