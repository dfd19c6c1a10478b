import { isAlias, isMap, isNode, isScalar, isSeq, visit, type Document, type Node } from 'yaml';
import { isSameValue, parsedValue, resolved } from './same-value.ts';

/** A field is known by its key, and an option by its value. */
function nameOf(node: unknown): unknown {
  return isMap(node) ? (node.get('key', true) ?? node.get('value', true)) : node;
}

function textOf(node: unknown): unknown {
  return isScalar(node) ? node.value : undefined;
}

/** A field that was renamed, or has no key, is known by its type and wording. */
function likenessOf(node: unknown): string | undefined {
  if (!isMap(node) || !node.has('type')) return undefined;
  return JSON.stringify(['type', 'label'].map((key) => textOf(node.get(key, true))));
}

/** A text in one language does not replace the translations that already hold it. */
function isTranslationOf(old: Node, fresh: Node): boolean {
  if (!isMap(old) || !isScalar(fresh) || nameOf(old) !== undefined) return false;
  return old.items.some(({ value }) => textOf(value) === fresh.value);
}

/** For each fresh item, the old one that it stands for. An old one serves once, so a key given twice stays two fields. */
function pairItems(olds: unknown[], freshes: unknown[]): Map<unknown, unknown> {
  const pairs = new Map<unknown, unknown>();
  const free = new Set(olds);
  const pairBy = (identify: (node: unknown) => unknown, items: unknown[]): void => {
    const known = Map.groupBy(free, identify);
    known.delete(undefined);
    for (const item of items.filter((each) => !pairs.has(each))) {
      const old = known.get(identify(item))?.shift();
      if (free.delete(old)) pairs.set(item, old);
    }
  };
  const parsedName = (node: unknown): unknown => parsedValue(nameOf(node));
  // `1.10` and `1.1` both come back as 1.1, and then only their order tells them apart.
  const distinct = [...Map.groupBy(freshes, parsedName).values()].filter((same) => same.length === 1);
  pairBy((node) => textOf(nameOf(node)), distinct.flat());
  pairBy(parsedName, freshes);
  pairBy(likenessOf, freshes);
  return pairs;
}

/** A copy to edit, which leaves the anchors with the original. */
function copyOf(node: Node): Node {
  const copy = node.clone() as Node;
  visit(copy, { Value: (_key, part) => void (part.anchor = undefined) });
  return copy;
}

/** Makes old nodes say what fresh ones say. Whatever stays the same keeps its node, and so its comments and spelling. */
export class Merger {
  readonly #document: Document;
  /** Each field as it was, by key, for one that moves into or out of a group. */
  readonly #fields = new Map<unknown, Node>();

  constructor(document: Document) {
    this.#document = document;
    visit(document, {
      Map: (_key, map) => {
        if (map.has('key') && map.has('type')) this.#fields.set(map.get('key'), copyOf(map));
      },
    });
  }

  merge(old: unknown, fresh: unknown): unknown {
    if (!isNode(old) || !isNode(fresh)) return fresh;
    if (isSameValue(this.#document, old, fresh) || isTranslationOf(old, fresh)) return old;
    if (isAlias(old)) {
      const shared = resolved(this.#document, old);
      return isNode(shared) ? this.merge(copyOf(shared), fresh) : fresh;
    }
    if (isMap(old) && isMap(fresh)) {
      old.items = old.items.filter(({ key }) => fresh.has(textOf(key)));
      for (const pair of fresh.items) {
        const kept = old.items.find(({ key }) => textOf(key) === textOf(pair.key));
        if (kept) kept.value = this.merge(kept.value, pair.value);
        else old.items.push(pair);
      }
      return old;
    }
    if (isSeq(old) && isSeq(fresh)) {
      old.items = this.mergeItems(old.items, fresh.items);
      return old;
    }
    const { comment, commentBefore, spaceBefore } = old;
    return Object.assign(fresh, { comment, commentBefore, spaceBefore });
  }

  mergeItems(olds: unknown[], freshes: unknown[]): unknown[] {
    const pairs = pairItems(olds, freshes);
    return freshes.map((fresh) => {
      const old = pairs.get(fresh) ?? this.#movedField(fresh);
      if (old) return this.merge(old, fresh);
      const members = isMap(fresh) && fresh.get('fields');
      if (isSeq(members)) members.items = this.mergeItems([], members.items);
      return fresh;
    });
  }

  #movedField(fresh: unknown): Node | undefined {
    const key = isMap(fresh) && fresh.get('key');
    const field = this.#fields.get(key);
    this.#fields.delete(key);
    return field;
  }
}
