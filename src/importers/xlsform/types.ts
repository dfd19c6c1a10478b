/** What each XLSForm type becomes. */
import type { DraftMap } from '../draft.ts';
import type { Kind } from './terms.ts';

export interface Equivalent {
  keys: DraftMap & { type: string };
  kind: Kind;
  /** How it differs from the original. */
  loss?: string;
  /** Filled in by the device, and never asked. */
  isMetadata?: boolean;
}

export interface RowType extends Equivalent {
  /** The list of a choice. */
  list?: string;
  hasOther?: boolean;
}

const as = (type: string, kind: Kind = 'text', keys: DraftMap = {}): Equivalent => ({
  keys: { type, ...keys },
  kind,
});
export const typedIn = (what: string): Equivalent => ({ ...as('text'), loss: `${what} is typed in as text` });
/** A choice with the appearance `label` shows its options, but cannot be answered. */
export const TABLE_HEADING: Equivalent = { ...as('note'), loss: 'the heading of a table became a note' };
const upload = (media: string): Equivalent => as('file', 'text', { accept: [`${media}/*`] });

/** Each pattern holds a type's name and its older ones. */
const TYPES: [RegExp, Equivalent][] = [
  [/^(text|string)$/, as('text')],
  [/^(integer|int)$/, as('number', 'number', { step: 1 })],
  [/^decimal$/, as('number', 'number')],
  [/^range$/, as('scale', 'number')],
  [/^date$/, as('date', 'moment')],
  [/^time$/, as('time', 'moment')],
  [/^date ?time$/, as('datetime', 'moment')],
  [/^(acknowledge|trigger)$/, as('consent', 'consent')],
  [/^note$/, as('note')],
  [/^calculate$/, as('calculated')],
  [/^today$/, as('calculated', 'moment', { value: 'today()' })],
  [/^hidden$/, as('hidden')],
  [/^(image|photo|picture)$/, upload('image')],
  [/^audio$/, upload('audio')],
  [/^video$/, upload('video')],
  [/^file$/, as('file')],
  [/^(geopoint|geotrace|geoshape|gps|location)$/, typedIn('a location')],
  [/^barcode$/, typedIn('a barcode')],
  [/^begin ?group$/, as('group')],
  [/^begin loop\b/, { ...as('group'), loss: 'a loop became a group, which is asked once' }],
  [/^begin ?(repeat|lgroup|looped group)$/, as('repeat', 'repeat')],
  [
    /^((start|end)( time)?|(device|subscriber|sim) ?id|sim ?serial|imei|phone ?number|username|email|audit|(set )?form (title|id)|uri:.*|start geopoint|background (audio|geopoint)|(xml|csv) external)$/,
    { ...as('hidden'), isMetadata: true },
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
    const many = as(/rank/i.test(verb) ? 'ranking' : 'multiselect', 'choices');
    return { ...(/one|1/i.test(verb) ? as('select') : many), list, hasOther: !!other };
  }
  if (/^(select|rank\b)/i.test(cell)) {
    return {
      ...as('text'),
      loss: `\`${cell}\` names no list of the choices sheet, so the answer is typed in as text`,
    };
  }
  const words = typeWords(cell).replace(/^(q|add|get) | prompt$/g, '');
  const known = TYPES.find(([pattern]) => pattern.test(words));
  return known?.[1] ?? { ...as('text'), loss: `the type \`${cell}\` is unknown, so it is asked as text` };
}
