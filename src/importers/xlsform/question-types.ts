/** What each XLSForm type becomes. */
import type { YamlMap } from '../imported.ts';
import type { XPathType } from './fragments.ts';

export interface RowType {
  keys: YamlMap & { type: string };
  kind: XPathType;
  /** How it differs from the original. */
  loss?: string;
  /** Filled in by the device, and never asked. */
  isMetadata?: boolean;
  /** The list of a choice. */
  list?: string;
  hasOther?: boolean;
}

const field = (type: string, kind: XPathType = 'text', keys: YamlMap = {}): RowType => ({
  keys: { type, ...keys },
  kind,
});
export const asTypedText = (what: string): RowType => ({
  ...field('text'),
  loss: `${what} is typed in as text`,
});
/** A choice with the appearance `label` shows its options, but cannot be answered. */
export const TABLE_HEADING: RowType = { ...field('note'), loss: 'the heading of a table became a note' };
const upload = (media: string): RowType => field('file', 'text', { accept: [`${media}/*`] });

/** Each pattern holds a type's name and its older ones. */
const TYPES: [RegExp, RowType][] = [
  [/^(text|string)$/, field('text')],
  [/^(integer|int)$/, field('number', 'number', { step: 1 })],
  [/^decimal$/, field('number', 'number')],
  [/^range$/, field('scale', 'number')],
  [/^date$/, field('date', 'moment')],
  [/^time$/, field('time', 'moment')],
  [/^date ?time$/, field('datetime', 'moment')],
  [/^(acknowledge|trigger)$/, field('consent', 'consent')],
  [/^note$/, field('note')],
  [/^calculate$/, field('calculated')],
  [/^today$/, field('calculated', 'moment', { value: 'today()' })],
  [/^hidden$/, field('hidden')],
  [/^(image|photo|picture)$/, upload('image')],
  [/^audio$/, upload('audio')],
  [/^video$/, upload('video')],
  [/^file$/, field('file')],
  [/^(geopoint|geotrace|geoshape|gps|location)$/, asTypedText('a location')],
  [/^barcode$/, asTypedText('a barcode')],
  [/^begin ?group$/, field('group')],
  [/^begin loop\b/, { ...field('group'), loss: 'a loop became a group, which is asked once' }],
  [/^begin ?(repeat|lgroup|looped group)$/, field('repeat', 'repeat')],
  [
    /^((start|end)( time)?|(device|subscriber|sim) ?id|sim ?serial|imei|phone ?number|username|email|audit|(set )?form (title|id)|uri:.*|start geopoint|background (audio|geopoint)|(xml|csv) external)$/,
    { ...field('hidden'), isMetadata: true },
  ],
];

const CHOICE =
  /^(?:add )?(select[ _]?(?:one|1)(?:_external)?|select[ _](?:multiple|all[ _]that[ _]apply)|rank)(?: prompt using| from)? (\S+)( or[ _](?:specify[ _])?other)?$/i;

export function typeWords(cell: string): string {
  return cell.toLowerCase().replace(/[\s_-]+/g, ' ');
}

export function readType(cell: string): RowType {
  const [, verb, list, other] = CHOICE.exec(cell.replace(/\s+/g, ' ')) ?? [];
  if (verb && list && !/^\$\{|\.(csv|xml|geojson)$/.test(list)) {
    const many = field(/rank/i.test(verb) ? 'ranking' : 'multiselect', 'choices');
    return { ...(/one|1/i.test(verb) ? field('select') : many), list, hasOther: !!other };
  }
  if (/^(select|rank\b)/i.test(cell)) {
    return asTypedText(`\`${cell}\` names no list of the choices sheet, so the answer`);
  }
  const words = typeWords(cell).replace(/^(q|add|get) | prompt$/g, '');
  const known = TYPES.find(([pattern]) => pattern.test(words));
  return known?.[1] ?? { ...field('text'), loss: `the type \`${cell}\` is unknown, so it is asked as text` };
}
