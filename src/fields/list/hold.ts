/** Makes a list's rows available to this thread, for as long as a definition that names it is in use. */
import { LRUCache } from 'lru-cache';
import { everyField, type Form } from '../../engine/form.ts';
import { LIMITS } from '../../engine/limits.ts';
import type { ReferredFile } from '../../engine/referred.ts';
import { IndexedList } from './indexed-list.ts';
import { heldList, heldLists, type HeldList, type Reading } from './option-list.ts';
import { columnsNamed, readTable, readTableInTurns, type Table } from './table.ts';

const WHILE_USED = { ttl: 60 * 60_000, ttlAutopurge: true, updateAgeOnGet: true };

interface Parsed {
  table: Table;
  /** By the columns that they read. */
  lists: Map<string, IndexedList>;
}

/** By digest. Rows and indexes take many times the file's size, so only the bytes of an idle list stay. */
const parsed = new LRUCache<string, Parsed[]>(WHILE_USED);

/** By the part of a definition that names it. Only this and `recent` keep a list in memory. */
const named = new WeakMap<ReferredFile, HeldList>();

/** So that the next request for an earlier version, or the next check of a draft, need not read its list again. */
const recent = new LRUCache<string, HeldList>({
  ...WHILE_USED,
  maxSize: 2 * LIMITS.listBytes,
  sizeCalculation: ({ bytes }) => bytes.length + 1,
});

const released = new FinalizationRegistry<string>((digest) => {
  if (heldList(digest)) return;
  heldLists.delete(digest);
  parsed.delete(digest);
});

function hasHeading({ headings }: Table, heading?: string): boolean {
  return !!heading && columnsNamed(headings, heading).length > 0;
}

/** Questions that use one file share its rows. */
function parsedWith(digest: string, heading?: string): Parsed | undefined {
  return parsed.get(digest)?.find(({ table }) => hasHeading(table, heading));
}

function keep(digest: string, table: Table, heading?: string): Parsed {
  const fresh = { table, lists: new Map<string, IndexedList>() };
  if (hasHeading(table, heading)) parsed.set(digest, [...(parsed.get(digest) ?? []), fresh]);
  return fresh;
}

function parse(digest: string, bytes: Uint8Array, heading?: string): Parsed {
  return parsedWith(digest, heading) ?? keep(digest, readTable(bytes, heading), heading);
}

function createList(digest: string, bytes: Uint8Array): HeldList {
  /** Requests that come while the file is being parsed wait for that. */
  let parsing: Promise<void> | undefined;
  const nameOf = ({ value, label }: Reading): string => JSON.stringify([value, label]);
  const opened = (reading: Reading): IndexedList | undefined =>
    parsed
      .get(digest)
      ?.find(({ lists }) => lists.has(nameOf(reading)))
      ?.lists.get(nameOf(reading));

  function open(reading: Reading): IndexedList {
    let list = opened(reading);
    if (!list) {
      const { table, lists } = parse(digest, bytes, reading.value);
      lists.set(nameOf(reading), (list = new IndexedList(table, reading)));
    }
    return list;
  }

  async function parseInTurns(heading: string): Promise<void> {
    const table = await readTableInTurns(bytes, heading);
    if (!parsedWith(digest, heading)) keep(digest, table, heading);
  }

  async function prepare(reading: Reading, matched: string[]): Promise<void> {
    if (!opened(reading) && !parsedWith(digest, reading.value))
      await (parsing ??= parseInTurns(reading.value).finally(() => (parsing = undefined)));
    await open(reading).prepare(matched);
  }

  return { bytes, open, prepare };
}

function hold(digest: string, bytes: Uint8Array): HeldList {
  let list = heldList(digest);
  if (!list) {
    list = createList(digest, bytes);
    heldLists.set(digest, new WeakRef(list));
    released.register(list, digest);
  }
  recent.set(digest, list);
  return list;
}

/** Throws an `UnreadableTable`. */
export function tableIn(digest: string, bytes: Uint8Array, heading?: string): Table {
  // Its rows are released with it.
  hold(digest, bytes);
  return parse(digest, bytes, heading).table;
}

export function holdList(file: ReferredFile, bytes: Uint8Array): void {
  named.set(file, hold(file.digest, bytes));
}

/** Reads only those of a form's lists that are not held yet. */
export async function holdListsOf<T>(
  { pages }: Pick<Form<T>, 'pages'>,
  read: (digest: string) => Promise<Uint8Array | undefined> | Uint8Array | undefined,
): Promise<void> {
  for (const { optionsFrom } of everyField(pages)) {
    if (!optionsFrom) continue;
    const { file } = optionsFrom;
    const bytes = heldList(file.digest)?.bytes ?? (await read(file.digest));
    if (bytes) holdList(file, bytes);
  }
}

/** Parses and indexes a form's lists ahead of their use, and lets other requests through meanwhile. */
export async function prepareListsOf({ pages }: Pick<Form, 'pages'>): Promise<void> {
  for (const { optionsFrom: from } of everyField(pages))
    if (from) await heldList(from.file.digest)?.prepare(from, from.match?.map(({ column }) => column) ?? []);
}
