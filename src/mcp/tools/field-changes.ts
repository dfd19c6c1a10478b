import { isRepeat, type Definition, type Field, type Text } from '../../engine/form.ts';
import { isRecord } from '../../engine/input.ts';
import type { FieldChange } from '../contracts/proposal.ts';
import { fileWording } from '../../publishing/file-words.ts';

type FieldSettings = Map<string, string>;

/** A setting as an author would write it, with every translation and each rule's own words. */
function inWords(value: unknown): string {
  if (Array.isArray(value)) return value.map(inWords).join('\n');
  if (!isRecord(value)) return String(value);
  if (typeof value.source === 'string' && Object.values(value).some((part) => typeof part === 'object'))
    return value.source;
  if (isRecord(value.translations)) return inWords(value.translations);
  const entries = Object.entries(value).filter(([, part]) => part !== undefined);
  if (entries.length === 1 && 'value' in value) return inWords(value.value);
  return entries.map(([key, part]) => `${key}: ${inWords(part)}`).join(', ');
}

function settingsOf(fields: Field<Text>[], prefix: string, place: object): [string, FieldSettings][] {
  // The text box of an "other" option follows from its choice.
  const written = fields.filter(({ otherOf }) => !otherOf);
  return written.flatMap((field) => {
    const { key, label, fields: members = [], ...rest } = field;
    const all = Object.entries<unknown>({ label, ...rest, ...place });
    const given = all.filter(([, value]) => value !== undefined && value !== '');
    const settings: FieldSettings = new Map(given.map(([name, value]) => [name, inWords(value)]));
    const inner = isRepeat(field) ? `${prefix}${key}.` : prefix;
    return [[prefix + key, settings], ...settingsOf(members, inner, { inside: key })];
  });
}

function byKey(definition?: Definition): Map<string, FieldSettings> {
  const fileInWords = fileWording(definition ?? {});
  const written = JSON.stringify(definition?.pages ?? [], (_key, value: unknown) => fileInWords(value));
  const pages = JSON.parse(written) as Definition['pages'];
  return new Map(
    pages.flatMap(({ key, when, fields }) =>
      settingsOf(fields, '', { page: pages.length > 1 ? key : undefined, 'page shown when': when }),
    ),
  );
}

function listed(settings: FieldSettings, old = settings): FieldChange['settings'] {
  return [...new Set([...settings.keys(), ...old.keys()])].map((name) => {
    const [value, before] = [settings.get(name) ?? '', old.get(name) ?? ''];
    return { name, value, before: before === value ? undefined : before };
  });
}

/** Every field of the new definition in its order, then those that it drops. */
export function fieldChanges(before: Definition | undefined, after: Definition): FieldChange[] {
  const [old, next] = [byKey(before), byKey(after)];
  const oldOrder = [...old.keys()].filter((key) => next.has(key));
  let position = 0;
  const staying = [...next].map(([key, current]): FieldChange => {
    const settings = listed(current, old.get(key));
    if (!old.has(key)) return { key, change: 'added', settings };
    const hasMoved = oldOrder[position] !== key;
    position += 1;
    if (settings.some((setting) => setting.before !== undefined)) return { key, change: 'changed', settings };
    return { key, change: hasMoved ? 'moved' : 'unchanged', settings };
  });
  const removed = [...old]
    .filter(([key]) => !next.has(key))
    .map(([key, settings]): FieldChange => ({ key, change: 'removed', settings: listed(settings) }));
  return [...staying, ...removed];
}
