import type { DatabaseOptions } from '../database.ts';
import type { Queries } from '../queries.ts';

export interface ThreadData {
  path: string;
  options: DatabaseOptions;
}

export type ThreadCall = [id: number, name: keyof Queries, ...args: unknown[]];
export type ThreadReply = [id: number, result: unknown, error?: Error];

/** Sends what gathers in one turn of the event loop as one message, or sooner once there are `most` items. */
export function batched<Item>(send: (items: Item[]) => void, most = Infinity): (item: Item) => void {
  const items: Item[] = [];
  const flush = (): void => {
    if (items.length > 0) send(items.splice(0));
  };
  return (item) => {
    items.push(item);
    if (items.length === 1) setImmediate(flush);
    else if (items.length >= most) flush();
  };
}
