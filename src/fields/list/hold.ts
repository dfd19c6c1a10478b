/** Makes a list's rows available to this process. */
import { LRUCache } from 'lru-cache';
import { everyField, type Form } from '../../engine/form.ts';
import { IndexedList } from './indexed-list.ts';
import { heldLists, type Reading } from './option-list.ts';
import { columnsNamed, readTable, type Table } from './table.ts';

const IDLE_MS = 60 * 60_000;

interface Parsed {
  table: Table;
  /** By the columns that they read. */
  lists: Map<string, IndexedList>;
}

/** By digest. Rows and indexes take many times the file's size, so only the bytes of an idle list stay. */
const parsed = new LRUCache<string, Parsed[]>({ ttl: IDLE_MS, ttlAutopurge: true, updateAgeOnGet: true });

/** Questions that use one file share its rows. */
function parse(digest: string, bytes: Uint8Array, heading?: string): Parsed {
  const known = parsed.get(digest) ?? [];
  const hasHeading = ({ table }: Parsed): boolean =>
    !!heading && columnsNamed(table.headings, heading).length > 0;
  const found = known.find(hasHeading);
  if (found) return found;
  const fresh = { table: readTable(bytes, heading), lists: new Map<string, IndexedList>() };
  if (hasHeading(fresh)) parsed.set(digest, [...known, fresh]);
  return fresh;
}

/** Throws an `UnreadableTable`. */
export function tableIn(digest: string, bytes: Uint8Array, heading?: string): Table {
  return parse(digest, bytes, heading).table;
}

export function holdList(digest: string, bytes: Uint8Array): void {
  function open(reading: Reading): IndexedList {
    const name = JSON.stringify([reading.value, reading.label]);
    const made = parsed.get(digest)?.find(({ lists }) => lists.has(name));
    const { table, lists } = made ?? parse(digest, bytes, reading.value);
    if (!made) lists.set(name, new IndexedList(table, reading));
    return lists.get(name)!;
  }
  heldLists.set(digest, { bytes, open });
}

/** Holds those of a form's lists that are not held yet. */
export async function holdListsOf<T>(
  { pages }: Pick<Form<T>, 'pages'>,
  read: (digest: string) => Promise<Uint8Array | undefined> | Uint8Array | undefined,
): Promise<void> {
  for (const { optionsFrom } of everyField(pages)) {
    const digest = optionsFrom?.file.digest;
    const bytes = digest && !heldLists.has(digest) && (await read(digest));
    if (bytes) holdList(digest, bytes);
  }
}
