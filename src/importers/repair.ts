/** The smallest safe change to an imported form for each error that the definition's own checks find in it. */
import { isRecord } from '../engine/input.ts';
import { behaviour, bracketed, content, NEVER, type Change, type YamlMap, type Ledger } from './imported.ts';
import type { LocatedError, FormPart } from './locate-errors.ts';
import { isGroup, takes } from './ask-type.ts';

interface Repair {
  done: Change;
  /** Where its comment goes, when the faulty part is gone. */
  above?: FormPart;
  isRetyped?: true;
}

const SHARED_KEYS = ['key', 'type', 'label', 'hint', 'required', 'when'];

function placeOf({ value, within }: FormPart, ledger: Ledger): string {
  const own = isRecord(value) ? ledger.placeOf(value) : undefined;
  return own ?? (within ? placeOf(within.owner, ledger) : 'the form');
}

function replace(part: FormPart, ...others: unknown[]): void {
  const { list, owner } = part.within!;
  const siblings = ((owner.value as YamlMap)[list] ?? []) as unknown[];
  const index = siblings.lastIndexOf(part.value);
  if (index >= 0) siblings.splice(index, 1, ...others);
}

function remove(part: FormPart): Repair {
  const { list, owner } = part.within!;
  replace(part);
  return {
    done: behaviour(`an item of \`${list}\` cannot work here, and was left out`, JSON.stringify(part.value)),
    above: owner,
  };
}

function retype(field: YamlMap, type: string, keep: string[]): Repair {
  const lost = Object.entries(field).filter(([key]) => !keep.includes(key));
  for (const [key] of lost) Reflect.deleteProperty(field, key);
  field.type = type;
  return {
    isRetyped: true,
    done: behaviour(
      `a question cannot work as it was, and is now a \`${type}\` field`,
      `without ${JSON.stringify(Object.fromEntries(lost))}`,
    ),
  };
}

function unpipe(text: unknown, pipe: string): unknown {
  if (!isRecord(text)) return String(text).replaceAll(pipe, () => bracketed(pipe));
  return Object.fromEntries(Object.entries(text).map(([locale, each]) => [locale, unpipe(each, pipe)]));
}

/** A group's fields take its place, and each takes its condition. */
function ungroup(part: FormPart, ledger: Ledger): Repair {
  const { label, hint, when, fields } = part.value as YamlMap & { fields: YamlMap[]; when?: string };
  const moved: YamlMap[] = label ? [{ type: 'note', label, hint }, ...fields] : fields;
  for (const field of when ? moved : []) {
    if (!field.when) ledger.added.conditions.add(field);
    field.when = field.when ? `(${when}) and (${field.when as string})` : when;
  }
  ledger.moveCondition(part.value as YamlMap, moved);
  replace(part, ...moved);
  return {
    done: content('a group was nested too deeply, so its fields moved up a level'),
    above: part.within!.owner,
  };
}

function repairWhole({ part, message }: LocatedError, ledger: Ledger): Repair {
  const field = part.value as YamlMap;
  if (message.startsWith('the form ')) throw new Error(`The form cannot be imported: ${message}.`);
  if (part.within!.list !== 'fields') return remove(part);
  if (isGroup(field) && message.includes('nest more')) return ungroup(part, ledger);
  if (message.includes('`label`') && field.key && !takes(field, 'text') && field.label !== field.key) {
    field.label = field.key;
    return { done: content('a question has no label, so its key is now its label') };
  }
  if (['text', 'note', 'group', 'repeat'].includes(field.type as string)) return remove(part);
  return retype(field, 'text', SHARED_KEYS);
}

function repairCondition({ part, message }: LocatedError): Repair {
  const owner = part.value as YamlMap;
  if (part.within!.list === 'thanks') return remove(part);
  const was = `\`when: ${String(owner.when)}\``;
  if (message.startsWith('no answers can lead')) {
    owner.when = NEVER;
    return { done: behaviour('no answers can meet a condition, so it stays hidden', was) };
  }
  delete owner.when;
  return { done: behaviour('a condition cannot work here, so it is always shown', was) };
}

/** The logic matters more than the order. Each round takes the nearest shuffle that is left. */
function unshuffle(part: FormPart): Repair {
  for (let each = part.within?.owner; each; each = each.within?.owner) {
    const group = each.value as YamlMap;
    if (!isGroup(group) || !group.shuffle) continue;
    delete group.shuffle;
    return {
      done: behaviour('shuffled questions have logic that needs their order, so they keep their order'),
      above: each,
    };
  }
  return { done: behaviour('a shuffled question is asked in its own place') };
}

function mend(error: LocatedError, ledger: Ledger): Repair {
  const { part, key, message, pipe } = error;
  if (message.includes('in the same shuffled group')) return unshuffle(part);
  const list = part.within?.list;
  if (!list && (!key || ['name', 'pages', 'fields'].includes(key)) && !pipe) {
    throw new Error(`The form cannot be imported: ${message}.`);
  }
  if (!key || typeof part.value === 'string') return repairWhole(error, ledger);
  const owner = part.value;
  if (key === 'when') return repairCondition(error);
  if (pipe && !['value', 'assert', 'required', 'redirect', 'pattern', 'default'].includes(key)) {
    const maps = key === 'messages' ? (owner[key] as YamlMap) : owner;
    for (const name of key === 'messages' ? Object.keys(maps) : [key]) maps[name] = unpipe(maps[name], pipe);
    return { done: content('a pipe cannot work here, and is now plain text', pipe) };
  }
  if (list === 'fields' && key === 'key') {
    owner.key = `${String(owner.key)
      .replace(/[^\p{L}\p{Nd}]+/gu, '_')
      .replace(/^\P{L}/u, 'q$&')
      .slice(0, 50)}_2`;
    return { done: content('a name cannot be a key', `its key is now \`${owner.key as string}\``) };
  }
  if (['type', 'options', 'rows', 'columns'].includes(key)) return retype(owner, 'text', SHARED_KEYS);
  // A faulty calculation is removed. Left empty, it would hide each question whose condition names it.
  if (['fields', 'value', 'assert', 'message', 'redirect'].includes(key)) return remove(part);
  const done = behaviour(`a \`${key}\` cannot work here, and was left out`, JSON.stringify(owner[key]));
  Reflect.deleteProperty(owner, key);
  return { done };
}

export function repair(error: LocatedError, ledger: Ledger): void {
  const subject = error.part.value as YamlMap;
  const { done, above = error.part, isRetyped } = mend(error, ledger);
  if (isRetyped) ledger.broken.add(subject);
  if (isRetyped && ledger.toldEmpty.has(subject)) return;
  const detail = done.detail ? `${error.message}; ${done.detail}` : error.message;
  ledger.lose(above.value as YamlMap, { ...done, detail }, placeOf(error.part, ledger));
}
