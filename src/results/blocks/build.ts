/** Makes a block from a form's rows, and stores it where that is worth a write. */
import { setImmediate as nextTurn } from 'node:timers/promises';
import { localise, type FullLocalisedForm } from '../../i18n/localise.ts';
import { claimBlock, fillBlock, type NewBlock } from '../../store/blocks/write.ts';
import type { Db } from '../../store/db.ts';
import type { FormId } from '../../store/forms/id.ts';
import { getVersion } from '../../store/forms/versions.ts';
import type { Store } from '../../store/store.ts';
import type { SeqRange } from '../../store/submissions/date-ranges.ts';
import { notesOf } from '../../store/submissions/notes.ts';
import { firstStretch, scanRows } from '../../store/submissions/scan.ts';
import { BlockWriter } from './encode.ts';
import { BLOCK_FORMAT, BLOCK_SIZES, type BlockSizes } from './format.ts';

export interface BuildOptions {
  sizes?: BlockSizes;
  /** Told when a block cannot be stored. It is still given, so a full disk or a read-only store only makes a report slow. */
  onUnsaved?: (error: unknown) => undefined;
}

export type BuiltBlock = NewBlock & SeqRange;

/** Rows cross from the store's thread in one piece, so a batch is small. */
const BATCH_SIZE = 250;
/** Incoming submissions share this thread. */
const SLICE_MS = 0.25;

export class BlockBuilder {
  readonly #versions = new Map<string, FullLocalisedForm | undefined>();
  readonly #store: Store;
  readonly #form: FormId;
  readonly #options: BuildOptions;

  constructor(store: Store, form: FormId, options: BuildOptions = {}) {
    this.#store = store;
    this.#form = form;
    this.#options = options;
  }

  /** The first block of a range that has none, unless it is empty. `isTail` if no block comes after the range. */
  async first(range: SeqRange, isTail: boolean): Promise<BuiltBlock | undefined> {
    const { db, reports } = this.#store;
    const { sizes = BLOCK_SIZES, onUnsaved = () => undefined } = this.#options;
    const stretch = await firstStretch(reports, this.#form, range, sizes);
    if (!stretch) return undefined;
    const { after, last, count, isAll } = stretch;
    const isWorthStoring = !isTail || !isAll || count >= sizes.leastRows;
    const id = isWorthStoring && (await claimBlock(db, this.#form, stretch).catch(onUnsaved));
    const writer = await this.#read(reports, stretch);
    const block = { format: BLOCK_FORMAT, size: writer.size, isFull: !isAll, parts: writer.parts() };
    if (id) await fillBlock(db, id, block).catch(onUnsaved);
    return { ...block, after, last };
  }

  async #read(db: Db, within: SeqRange): Promise<BlockWriter> {
    const writer = new BlockWriter();
    for await (const batch of scanRows(
      db,
      this.#form,
      { status: 'all' },
      { within, batchSize: BATCH_SIZE },
    )) {
      const notes = await notesOf(
        db,
        batch.map(({ submission }) => submission.id),
      );
      let sliceEnd = performance.now() + SLICE_MS;
      for (const row of batch) {
        const { id, version } = row.submission;
        if (!this.#versions.has(version)) {
          const definition = await getVersion(db, this.#form, version);
          this.#versions.set(version, definition && localise(definition));
        }
        writer.add(row, this.#versions.get(version), notes.get(id) ?? []);
        if (performance.now() < sliceEnd) continue;
        await nextTurn();
        sliceEnd = performance.now() + SLICE_MS;
      }
    }
    return writer;
  }
}
