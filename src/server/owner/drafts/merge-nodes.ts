import { isDeepStrictEqual } from 'node:util';
import { isMap, isNode, isScalar, isSeq, type Document, type Node } from 'yaml';

/** A field is known by its key, and an option by its value. */
export function identityOf(node: unknown): unknown {
  if (isMap(node)) return node.get('key') ?? node.get('value');
  return isScalar(node) ? node.value : undefined;
}

/** A text in one language does not replace the translations that already hold it. */
function isTranslationOf(old: Node, fresh: Node): boolean {
  if (!isMap(old) || !isScalar(fresh) || identityOf(old) !== undefined) return false;
  return old.items.some(({ value }) => isScalar(value) && value.value === fresh.value);
}

/** Makes `old` say what `fresh` says. Whatever stays the same keeps its node, and so its comments and style. */
export function mergeNodes(document: Document, old: unknown, fresh: unknown): unknown {
  if (!isNode(old) || !isNode(fresh)) return fresh;
  if (isDeepStrictEqual(old.toJS(document), fresh.toJS(document)) || isTranslationOf(old, fresh)) return old;
  if (isMap(old) && isMap(fresh)) {
    old.items = old.items.filter(({ key }) => fresh.has(identityOf(key)));
    for (const pair of fresh.items) {
      const kept = old.items.find(({ key }) => identityOf(key) === identityOf(pair.key));
      if (kept) kept.value = mergeNodes(document, kept.value, pair.value);
      else old.items.push(pair);
    }
    return old;
  }
  if (isSeq(old) && isSeq(fresh)) {
    const known = new Map(old.items.map((item) => [identityOf(item), item]));
    known.delete(undefined);
    old.items = fresh.items.map((item) => mergeItem(document, known, item));
    return old;
  }
  const { comment, commentBefore, spaceBefore } = old;
  return Object.assign(fresh, { comment, commentBefore, spaceBefore });
}

/** An old item serves once, so that a key given twice reaches the checks as two fields. */
export function mergeItem(document: Document, known: Map<unknown, unknown>, item: unknown): unknown {
  const old = known.get(identityOf(item));
  known.delete(identityOf(item));
  return mergeNodes(document, old, item);
}
