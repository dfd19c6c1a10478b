/** Where what a tool sent says what the file already does, the file's spelling wins. */
import { parse } from 'yaml';
import { isRecord } from '../engine/input.ts';
import { own } from '../engine/submission.ts';
import type { Value } from './document/index.ts';

/** A scalar as an agent's own parser hands it over. To Askwell `1.10`, `007` and `True` are text, but they come back as 1.1, 7 and true. */
function parsedValue(text: string): unknown {
  return /^([-+.\d][-+.\w]*|true|false|null|~|)$/i.test(text) && !/^(-|---|\.\.\.)$/.test(text)
    ? parse(text)
    : text;
}

/** An option is known by its value. */
function nameOf(item: unknown): unknown {
  return isRecord(item) ? item.value : item;
}

/** A text in one language does not replace the translations that already hold it. */
function isTranslationOf(old: Value, sent: unknown): boolean {
  return isRecord(old) && nameOf(old) === undefined && Object.values(old).includes(sent as Value);
}

/** For each sent item, the old one that it stands for. An old one serves once. */
function pairItems(olds: Value[], sent: unknown[]): (Value | undefined)[] {
  const free = new Set(olds.keys());
  const pairs = new Map<number, Value>();
  const pairBy = (
    spelling: (name: string) => unknown,
    wanted: (name: unknown) => unknown,
    items: number[],
  ): void => {
    const named = [...free].filter((index) => typeof nameOf(olds[index]) === 'string');
    const known = Map.groupBy(named, (index) => spelling(nameOf(olds[index]) as string));
    for (const item of items.filter((each) => !pairs.has(each))) {
      const index = known.get(wanted(nameOf(sent[item])))?.shift();
      if (index !== undefined && free.delete(index)) pairs.set(item, olds[index]!);
    }
  };
  // `1.10` and `1.1` both come back as 1.1, and then only their order tells them apart.
  const distinct = [...Map.groupBy(sent.keys(), (index) => nameOf(sent[index])).values()].filter(
    (same) => same.length === 1,
  );
  pairBy(
    (name) => name,
    (name) => (typeof name === 'number' || typeof name === 'boolean' ? String(name) : name),
    distinct.flat(),
  );
  pairBy(parsedValue, (name) => name, [...sent.keys()]);
  return sent.map(
    (item, index) => pairs.get(index) ?? (nameOf(item) === undefined ? olds[index] : undefined),
  );
}

/** `sent`, spelled as `old` wherever they mean the same. A null is no value. */
export function spelledAs(old: Value | undefined, sent: unknown): unknown {
  if (Array.isArray(sent)) {
    const pairs = pairItems(Array.isArray(old) ? old : [], sent);
    return sent.map((item, index) => spelledAs(pairs[index], item) ?? null);
  }
  if (isRecord(sent)) {
    const keys = isRecord(old) ? old : {};
    return Object.fromEntries(
      Object.entries(sent).map(([key, value]) => [key, spelledAs(own(keys, key), value)]),
    );
  }
  const isSame =
    typeof old === 'string' ? parsedValue(old) === sent : old !== undefined && isTranslationOf(old, sent);
  return isSame ? old : (sent ?? undefined);
}
