/** An import names a place as its source does. The builder's user knows a question by its wording. */
import { isMap, parseDocument, visit } from 'yaml';
import { placeIn } from '../../importers/comments.ts';

interface Labelled {
  start: number;
  key: unknown;
  label?: string;
}

/** The maps of a text, in its order. */
function partsIn(text: string): Labelled[] {
  const parts: Labelled[] = [];
  visit(parseDocument(text), {
    Map(_, map) {
      const wording: unknown = map.get('label') ?? map.get('title');
      const label: unknown = isMap(wording) ? wording.get(wording.items[0]?.key) : wording;
      parts.push({
        start: map.range![0],
        key: map.get('key'),
        label: typeof label === 'string' ? label : undefined,
      });
    },
  });
  return parts;
}

/** A comment stands above its subject. One at the top of the text may still name a key, in brackets. */
export function labelsOfPlaces(text: string, places: string[]): Map<string, string> {
  const parts = partsIn(text);
  const below = new Map<string, string | undefined>();
  let next = 0;
  for (const { 0: line, index } of text.matchAll(/# .*/g)) {
    while (parts[next] && parts[next]!.start < index) next++;
    const place = placeIn(line);
    if (place && !below.get(place)) below.set(place, parts[next]?.label);
  }
  const byKey = new Map(parts.map(({ key, label }) => [key, label]));
  return new Map(
    places.flatMap((place) => {
      const label = below.get(place) ?? byKey.get(/\((.+)\)$/.exec(place)?.[1] ?? '');
      return label ? [[place, label]] : [];
    }),
  );
}
