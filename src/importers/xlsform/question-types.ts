/** What each XLSForm type becomes. */
import { behaviour, cosmetic, type Change, type YamlMap } from '../imported.ts';
import type { XPathType } from './logic/fragments.ts';
import { namesIn } from './logic/xpath.ts';

export interface RowType {
  keys: YamlMap & { type: string };
  kind: XPathType;
  /** How it differs from the original. */
  loss?: Change;
  /** Filled in by the device, and never asked. */
  isMetadata?: boolean;
  /** The time at which the form was opened or sent. */
  isClock?: boolean;
  /** Says who or what answers, which a link can say too. */
  isIdentity?: boolean;
  /** The list of a choice. */
  list?: string;
  /** Its list is a file that comes with the workbook. */
  isFromFile?: boolean;
  hasOther?: boolean;
  /** The question of a repeat whose answers are its choices. */
  entriesOf?: string;
}

const field = (type: string, kind: XPathType = 'text', keys: YamlMap = {}): RowType => ({
  keys: { type, ...keys },
  kind,
});
export const asTypedText = (what: string, detail?: string): RowType => ({
  ...field('text'),
  loss: behaviour(`${what} is typed in as text`, detail),
});
/** A choice with the appearance `label` shows its options, but cannot be answered. */
export const TABLE_HEADING: RowType = {
  ...field('note'),
  loss: cosmetic('the heading of a table became a note'),
};
export const HIDDEN = field('hidden');
export const SIGNATURE = field('signature', 'file');
const upload = (media: string): RowType => field('file', 'file', { accept: [`${media}/*`] });

/** Each pattern holds a type's name and its older ones. */
const TYPES: [RegExp, RowType][] = [
  [/^(text|string|tel)$/, field('text')],
  [/^(integer|int)$/, field('number', 'number', { step: 1 })],
  [/^decimal$/, field('number', 'number')],
  [/^range$/, field('scale', 'number')],
  [/^date$/, field('date', 'date')],
  [/^time$/, field('time', 'time')],
  [/^date ?time$/, field('datetime', 'datetime')],
  [/^(acknowledge|trigger)$/, field('consent', 'consent')],
  [/^note$/, field('note')],
  [/^calculate( here)?$/, field('calculated')],
  [/^today$/, field('calculated', 'date', { value: 'today()' })],
  [/^hidden( (string|text|int|integer|decimal|date|binary|geopoint))?$/, HIDDEN],
  [/^(image|photo|picture)$/, upload('image')],
  [/^audio$/, upload('audio')],
  [/^video$/, upload('video')],
  [/^file$/, field('file', 'file')],
  [/^(geopoint|gps|location)$/, field('location', 'location')],
  [/^(geotrace|geoshape)$/, asTypedText('a line or an area on a map')],
  [/^db:/, asTypedText('a record of the app around the form')],
  [/^barcode$/, asTypedText('a barcode')],
  [/^begin ?group$/, field('group')],
  [/^begin loop\b/, { ...field('group'), loss: behaviour('a loop became a group, which is asked once') }],
  [/^begin ?(repeat|lgroup|looped group)$/, field('repeat', 'repeat')],
  [/^(start|end)( time)?$/, { ...HIDDEN, isMetadata: true, isClock: true }],
  [
    /^((device|subscriber|sim|case) ?id|sim ?serial|imei|phone ?number|username|email)$/,
    { ...HIDDEN, isMetadata: true, isIdentity: true },
  ],
  [
    /^((text|audio) audit|comments|speed violations .*|sensor .*|audit|(set )?form (title|id)|uri:.*|start geopoint|background (audio|geopoint)|(xml|csv) external)$/,
    { ...HIDDEN, isMetadata: true },
  ],
];

const CHOICE =
  /^(?:add )?(select[ _]?(?:one|1)(?:_external)?|select[ _](?:multiple|all[ _]that[ _]apply)|rank)([ _]from[ _]file)?(?: prompt using| from)? (\S+)( or[ _](?:specify[ _])?other)?$/i;

export function typeWords(cell: string): string {
  return cell.toLowerCase().replace(/[\s_-]+/g, ' ');
}

export function readType(cell: string): RowType {
  const [, verb, fromFile, list, other] = CHOICE.exec(cell.replace(/\s+/g, ' ')) ?? [];
  if (verb && list && !list.startsWith('${')) {
    const many = field(/rank/i.test(verb) ? 'ranking' : 'multiselect', 'choices');
    const isFromFile = !!fromFile || /\.(csv|xml|geojson)$/i.test(list);
    return { ...(/one|1/i.test(verb) ? field('select') : many), list, isFromFile, hasOther: !!other };
  }
  const [entriesOf] = /one|1/i.test(verb ?? '') ? namesIn(list!) : [];
  if (entriesOf) return { ...field('text'), entriesOf };
  if (/^(select|rank\b)/i.test(cell)) return asTypedText('a choice that names no list', `\`${cell}\``);
  const words = typeWords(cell).replace(/^(q|add|get) | prompt$/g, '');
  return TYPES.find(([pattern]) => pattern.test(words))?.[1] ?? asTypedText('an unknown type', `\`${cell}\``);
}
