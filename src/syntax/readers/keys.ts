import { own } from '../../engine/submission.ts';
import type { Report } from '../report.ts';
import { isBlankNode, type MapNode } from '../node.ts';
import { wrongShape, type JsonSchema, type ValueReader } from './values.ts';
import { code, guess, suggest, type Synonyms } from '../phrases.ts';
import type { Caption, Setting } from './control.ts';

export interface Key<T> extends Caption {
  value: ValueReader<T>;
  /** One sentence for authors. */
  description: string;
  /** Makes the key required. It is the example that the fix for a missing key shows. */
  requiredAs?: string;
  /** Another key, which may stand in for this required one. */
  unless?: string;
}

/** The keys that an author may write, for some of the properties of `T`. */
export type Keys<T> = { [Name in keyof T]?: Key<NonNullable<T[Name]>> };

/** One kind of thing that is written as a set of keys. */
export interface Shape<T> {
  /** As in "this option has no `value`". */
  noun: string;
  keys: Keys<T>;
  /** For keys that the author leaves out or cannot set. */
  defaults?: Partial<T>;
  synonyms?: Synonyms;
  /** A better account of a key that is not in `keys` than "unknown key". */
  misplaced?(name: string): [message: string, fix: string] | undefined;
}

function entriesOf<T>(keys: Keys<T>): [string, Key<unknown>][] {
  return Object.entries(keys as Record<string, Key<unknown>>);
}

/** Reads every key that it can. A key left blank counts as absent. */
export function readKeys<T>(node: MapNode, shape: Shape<T>, report: Report): Partial<T> {
  const keys = shape.keys as Record<string, Key<unknown>>;
  const values = new Map<string, unknown>(Object.entries(shape.defaults ?? {}));
  const misspelt: (string | undefined)[] = [];
  for (const [name, entry] of node.entries) {
    const key = own(keys, name);
    if (key) {
      if (!isBlankNode(entry.value)) values.set(name, key.value.read(entry.value, report, `\`${name}\``));
      continue;
    }
    const known = Object.keys(keys);
    const [message, fix] = shape.misplaced?.(name) ?? [
      `unknown key ${code(name)}`,
      /^\w+:\S/.test(name) ? 'put a space after the colon' : suggest(name, known, shape.synonyms),
    ];
    report.error(entry.key, message, fix);
    misspelt.push(guess(name.replace(/:.*/s, ''), known, shape.synonyms));
  }
  for (const [name, { requiredAs, unless = '' }] of entriesOf(shape.keys)) {
    if (requiredAs === undefined || misspelt.includes(name) || misspelt.includes(unless)) continue;
    const standIn = node.entries.get(unless)?.value;
    if (unless && standIn && !isBlankNode(standIn)) continue;
    const entry = node.entries.get(name);
    const example = code(`${name}: ${requiredAs}`);
    if (!entry) report.error(node, `this ${shape.noun} has no ${code(name)}`, `add one, such as ${example}`);
    else if (isBlankNode(entry.value))
      report.error(entry.key, `${code(name)} is empty`, `fill it in, such as ${example}`);
  }
  // In the shape's order, so that one version always gives the same JSON.
  const result: Record<string, unknown> = {};
  for (const name of Object.keys({ ...keys, ...shape.defaults })) {
    const value = values.get(name) ?? null;
    if (value !== null) result[name] = value;
  }
  report.remember(result, node);
  return result as Partial<T>;
}

export function schemaOf<T>(keys: Keys<T>): JsonSchema {
  const entries = entriesOf(keys);
  const eitherOf = entries.flatMap(([name, { unless }]) =>
    unless ? { anyOf: [{ required: [name] }, { required: [unless] }] } : [],
  );
  return {
    type: 'object',
    properties: Object.fromEntries(
      entries.map(([name, { value, description }]) => [name, { description, ...value.schema }]),
    ),
    required: entries.filter(([, key]) => key.requiredAs !== undefined && !key.unless).map(([name]) => name),
    ...(eitherOf.length > 0 && { allOf: eitherOf }),
    additionalProperties: false,
  };
}

export function settingsOf<T>(keys: Keys<T>): Setting[] {
  return entriesOf(keys).map(([name, { value, description, requiredAs, unless, ...caption }]) => ({
    name,
    ...caption,
    hint: caption.hint ?? description,
    control: value.control,
    ...(requiredAs !== undefined && { isRequired: true }),
  }));
}

/** A value that is itself a set of keys. */
export function mapOf<T>(shape: Shape<T>, example: string): ValueReader<Partial<T>> {
  return {
    schema: schemaOf(shape.keys),
    control: { kind: 'keys', settings: settingsOf(shape.keys) },
    read: (node, report, name) =>
      node.kind === 'map'
        ? readKeys(node, shape, report)
        : wrongShape(node, report, name, 'map', `write it like ${code(example)}`),
  };
}
