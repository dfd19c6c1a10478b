/** The smallest safe change to a draft for each error that the definition's own checks find in it. */
import { isRecord } from '../engine/input.ts';
import { NEVER, type DraftMap, type Ledger } from './draft.ts';
import type { Flaw, Part } from './locate.ts';

/** Tells of one change. It is written above `part`, which is by default the faulty one. */
type Tell = (change: string, changesVisibility?: boolean, part?: Part) => void;

const SHARED_KEYS = ['key', 'type', 'label', 'hint', 'required', 'when'];

function siblingsOf({ within }: Part): unknown[] {
  return ((within?.owner.value as DraftMap | undefined)?.[within!.list] ?? []) as unknown[];
}

function replace(part: Part, ...others: unknown[]): void {
  const siblings = siblingsOf(part);
  const index = siblings.lastIndexOf(part.value);
  if (index >= 0) siblings.splice(index, 1, ...others);
}

function remove(part: Part, tell: Tell): void {
  const { list, owner } = part.within!;
  replace(part);
  tell(`left out of \`${list}\`: ${JSON.stringify(part.value)}`, list === 'fields', owner);
}

function retype(field: DraftMap, type: string, keep: string[], tell: Tell): void {
  const lost = Object.entries(field).filter(([key]) => !keep.includes(key));
  for (const [key] of lost) delete field[key];
  field.type = type;
  tell(`it is now a \`${type}\` field, without ${JSON.stringify(Object.fromEntries(lost))}`, true);
}

function unpipe(text: unknown, pipe: string): unknown {
  if (!isRecord(text)) return String(text).replaceAll(pipe, () => `[${pipe.slice(2, -2).trim()}]`);
  return Object.fromEntries(Object.entries(text).map(([locale, each]) => [locale, unpipe(each, pipe)]));
}

/** Its fields take its place, and its condition. */
function ungroup(part: Part, ledger: Ledger, tell: Tell): void {
  const { label, hint, when, fields } = part.value as DraftMap & { fields: DraftMap[]; when?: string };
  const moved = label ? [{ type: 'note', label, hint }, ...fields] : fields;
  for (const field of when ? (moved as DraftMap[]) : []) {
    if (!field.when) ledger.added.conditions.add(field);
    field.when = field.when ? `(${when}) and (${field.when as string})` : when;
  }
  replace(part, ...moved);
  tell('its fields moved up a level', false, part.within!.owner);
}

function repairWhole({ part, message }: Flaw, ledger: Ledger, tell: Tell): void {
  const field = part.value as DraftMap;
  if (message.startsWith('the form ')) throw new Error(`The form cannot be imported: ${message}.`);
  if (part.within!.list !== 'fields') return remove(part, tell);
  if (field.type === 'group' && message.includes('nest more')) return ungroup(part, ledger, tell);
  if (message.includes('`label`') && field.key && field.type !== 'note' && field.label !== field.key) {
    field.label = field.key;
    return tell('its key is now its label');
  }
  if (['text', 'note', 'group', 'repeat'].includes(field.type as string)) return remove(part, tell);
  retype(field, 'text', SHARED_KEYS, tell);
}

function repairCondition({ part, message }: Flaw, tell: Tell): void {
  const owner = part.value as DraftMap;
  if (part.within!.list === 'thanks') return remove(part, tell);
  const was = `\`when: ${String(owner.when)}\``;
  if (message.startsWith('no answers can lead')) {
    owner.when = NEVER;
    return tell(`it stays hidden, by a condition that never holds in place of ${was}`);
  }
  delete owner.when;
  tell(`it is always shown, without ${was}`, true);
}

export function repair(flaw: Flaw, ledger: Ledger): void {
  const { part, key, message, pipe } = flaw;
  const tell: Tell = (change, changesVisibility, above = part) => {
    let placed: Part | undefined = part;
    while (placed && !(isRecord(placed.value) && ledger.placeOf(placed.value))) placed = placed.within?.owner;
    const place = (placed && ledger.placeOf(placed.value as DraftMap)) ?? 'the form';
    ledger.lose(above.value as DraftMap, `${message}, so ${change}`, { place, changesVisibility });
  };
  const list = part.within?.list;
  if (!list && (!key || ['name', 'pages', 'fields'].includes(key)) && !pipe) {
    throw new Error(`The form cannot be imported: ${message}.`);
  }
  if (!key || typeof part.value === 'string') return repairWhole(flaw, ledger, tell);
  const owner = part.value;
  if (key === 'when') return repairCondition(flaw, tell);
  if (pipe && !['value', 'assert', 'required', 'redirect', 'pattern', 'default'].includes(key)) {
    const maps = key === 'messages' ? (owner[key] as DraftMap) : owner;
    for (const name of key === 'messages' ? Object.keys(maps) : [key]) maps[name] = unpipe(maps[name], pipe);
    return tell(`${pipe} is now plain text`);
  }
  if (list === 'fields' && key === 'key') {
    owner.key = `${String(owner.key)
      .replace(/[^\p{L}\p{Nd}]+/gu, '_')
      .replace(/^\P{L}/u, 'q$&')
      .slice(0, 50)}_2`;
    return tell(`its key is now \`${owner.key as string}\``, true);
  }
  if (list === 'fields' && key === 'value')
    return retype(owner, 'hidden', ['key', 'type', 'label', 'when'], tell);
  if (['type', 'options', 'rows', 'columns'].includes(key)) return retype(owner, 'text', SHARED_KEYS, tell);
  if (['fields', 'value', 'assert', 'message', 'redirect'].includes(key)) return remove(part, tell);
  tell(`\`${key}: ${JSON.stringify(owner[key])}\` is left out`);
  delete owner[key];
}
