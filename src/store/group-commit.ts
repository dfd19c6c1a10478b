import { setImmediate as nextTurn } from 'node:timers/promises';

export interface GroupCommit<Item, Result> {
  /** Settles with the batch that the item joins. */
  add: (item: Item) => Promise<Result>;
  /** Resolves when no accepted item is left. */
  drain: () => Promise<void>;
}

interface Waiting<Item, Result> {
  item: Item;
  resolve(result: Result): void;
  reject(error: unknown): void;
}

/**
 * Hands all that arrives in one turn of the event loop to one `commit`, so that it shares one
 * sync to disk. `commit` gives a result for each item, in order; only one runs at a time.
 */
export function groupCommit<Item, Result>(
  commit: (items: Item[]) => Promise<Result[]>,
): GroupCommit<Item, Result> {
  const queue: Waiting<Item, Result>[] = [];
  let running: Promise<void> | undefined;

  async function run(): Promise<void> {
    while (queue.length > 0) {
      await nextTurn();
      const batch = queue.splice(0);
      try {
        const results = await commit(batch.map(({ item }) => item));
        results.forEach((result, index) => batch[index]?.resolve(result));
      } catch (error) {
        for (const waiting of batch) waiting.reject(error);
      }
    }
    running = undefined;
  }

  return {
    add: (item) =>
      new Promise((resolve, reject) => {
        queue.push({ item, resolve, reject });
        running ??= run();
      }),
    drain: async () => running,
  };
}
