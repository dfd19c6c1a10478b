/** Whether what a tool sent says what the file already does. */
import { isAlias, isMap, isScalar, isSeq, parseDocument, type Document } from 'yaml';

export function resolved(document: Document, node: unknown): unknown {
  return isAlias(node) ? node.resolve(document) : node;
}

/**
 * A scalar as an agent's own parser hands it over. To Askwell `1.10`, `007` and `True` are text, but they come back
 * as 1.1, 7 and true. Text in quotes comes back as it is.
 */
export function parsedValue(node: unknown): unknown {
  if (!isScalar(node)) return undefined;
  const text = String(node.value);
  const mayBeRetyped = node.type === 'PLAIN' && /^([-+.\d][-+.\w]*|true|false|null|~|)$/i.test(text);
  const parsed = mayBeRetyped && parseDocument(`value: ${text}`).get('value', true);
  return isScalar(parsed) ? parsed.value : text;
}

export function isSameValue(document: Document, written: unknown, sent: unknown): boolean {
  const old = resolved(document, written);
  if (isScalar(old) && isScalar(sent))
    return old.value === sent.value || parsedValue(old) === parsedValue(sent);
  if (isSeq(old) && isSeq(sent)) {
    return (
      old.items.length === sent.items.length &&
      old.items.every((item, index) => isSameValue(document, item, sent.items[index]))
    );
  }
  if (!isMap(old) || !isMap(sent) || old.items.length !== sent.items.length) return false;
  return sent.items.every(({ key, value }) => isSameValue(document, old.get(String(key), true), value));
}
