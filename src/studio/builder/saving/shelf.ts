/** Unsaved text, kept in the browser until the server has it. */
import { spliceBetween, spliced, type Splice } from './protocol.ts';

export interface Unsaved {
  /** The saved text that it began from. */
  saved: { revision: string; text: string };
  text: string;
  /** Texts that were posted, and may have arrived. */
  sent: string[];
}

interface Item {
  saved: Unsaved['saved'];
  change: Splice;
  sent: Splice[];
  keptAt: number;
}

const PREFIX = 'askwell:builder:';
const LIFE_MS = 14 * 24 * 60 * 60 * 1000;

function isSplice(value: Partial<Splice>): boolean {
  return Number.isInteger(value.start) && Number.isInteger(value.end) && typeof value.text === 'string';
}

/** Any script of the site can write to the storage, so what comes out of it is checked. */
function parse(json: string | null): Item | undefined {
  try {
    const item = JSON.parse(json ?? '') as Item;
    const { saved, change, sent, keptAt } = item;
    const isWhole =
      [saved.revision, saved.text].every((each) => typeof each === 'string') &&
      [change, ...sent].every(isSplice);
    return isWhole && keptAt + LIFE_MS > Date.now() ? item : undefined;
  } catch {
    return undefined;
  }
}

/** One person's items for one form. Each visit has its own, so that two tabs do not overwrite each other's. */
export class Shelf {
  readonly #storage: Storage | undefined;
  readonly #name: string;
  /** The names of earlier visits' items, the oldest first. */
  readonly #earlier: string[] = [];

  /** `open` throws where the browser forbids storage. */
  constructor(open: () => Storage, owner: { person: string; workspace: string; handle: string }) {
    const start = PREFIX + JSON.stringify([owner.person, owner.workspace, owner.handle]);
    this.#name = `${start}${Date.now()}-${crypto.getRandomValues(new Uint32Array(1)).join()}`;
    try {
      this.#storage = open();
    } catch {
      return;
    }
    const storage = this.#storage;
    const names = Array.from({ length: storage.length }, (_, index) => storage.key(index)!);
    for (const name of names.filter((each) => each.startsWith(PREFIX)).sort()) {
      if (!parse(storage.getItem(name))) storage.removeItem(name);
      else if (name.startsWith(start)) this.#earlier.push(name);
    }
  }

  /** Says whether there was room. */
  put({ saved, text, sent }: Unsaved): boolean {
    const from = (other: string): Splice => spliceBetween(saved.text, other);
    const item: Item = {
      saved: { revision: saved.revision, text: saved.text },
      change: from(text),
      sent: sent.map(from),
      keptAt: Date.now(),
    };
    try {
      this.#storage?.setItem(this.#name, JSON.stringify(item));
      return !!this.#storage;
    } catch {
      return false;
    }
  }

  clear(): void {
    this.#storage?.removeItem(this.#name);
  }

  /** Takes what an earlier visit left. The caller puts it back as its own. */
  takeEarlier(): Unsaved | undefined {
    for (let name; (name = this.#earlier.shift());) {
      const item = parse(this.#storage!.getItem(name));
      this.#storage!.removeItem(name);
      if (!item) continue;
      const whole = (change: Splice): string => spliced(item.saved.text, change);
      return { saved: item.saved, text: whole(item.change), sent: item.sent.map(whole) };
    }
    return undefined;
  }
}
