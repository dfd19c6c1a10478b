import type { PartialField } from '../../syntax/readers/field-keys.ts';
import type { Report } from '../../syntax/report.ts';
import type { MapNode, Node, TextNode } from '../../syntax/node.ts';
import { text } from '../../syntax/readers/values.ts';
import { isRecord } from '../../engine/input.ts';
import type { SiteTypes } from './site-types.ts';

function textAt({ offset }: Node, value: unknown): TextNode {
  return { kind: 'text', text: String(value), offset, end: offset, plain: false };
}

/** A type's default as if it were written at the field's `type`, so that it is checked like any key. */
function nodeAt(place: Node, value: unknown): Node {
  const { offset } = place;
  if (Array.isArray(value)) return { kind: 'list', offset, items: value.map((item) => nodeAt(place, item)) };
  if (!isRecord(value)) return textAt(place, value);
  const entries = Object.entries(value).map(
    ([key, each]) => [key, { key: textAt(place, key), value: nodeAt(place, each) }] as const,
  );
  return { kind: 'map', offset, entries: new Map(entries) };
}

/** Rewrites a field of a site's own type as one of its base, and gives what must be added once that is read. */
export function asBaseType(node: MapNode, report: Report, types: SiteTypes): [MapNode, PartialField] {
  const written = node.entries.get('type')?.value;
  const custom = written?.kind === 'text' ? written.text.trim().toLowerCase() : '';
  const type = types.custom.get(custom);
  if (!type || !written) return [node, {}];
  const { entries } = nodeAt(written, type.defaults ?? {}) as MapNode;
  const settings: Record<string, string> = {};
  for (const [name, entry] of node.entries) {
    if (Object.hasOwn(type.settings ?? {}, name))
      settings[name] = text.read(entry.value, report, `\`${name}\``) ?? '';
    else entries.set(name, name === 'type' ? { ...entry, value: textAt(written, type.extends) } : entry);
  }
  return [
    { ...node, entries },
    { custom, about: type.description, ...(Object.keys(settings).length > 0 && { settings }) },
  ];
}
