import { fieldsOf, flatten, type Field, type Form } from '../../engine/form.ts';
import { BRACES } from '../../engine/pipe.ts';
import { Refusal } from '../../errors/refusal.ts';
import type { SummaryTraits } from '../../fields/traits.ts';
import { shapeOf, traitsOf } from '../../fields/types.ts';
import { isSameScale } from './scales.ts';
import { clip } from './tally.ts';

/** One question through all the versions that ask it alike. */
export interface Lineage {
  key: string;
  /** As its latest version has it. */
  field: Field;
  /** By version, the latest first. */
  fields: Map<string, Field>;
  within?: string;
  retired: boolean;
  summary: SummaryTraits;
  /** The question on each scale that it has had, this one included. */
  scales: Lineage[];
}

/** A piped answer differs from person to person. */
export function labelOf({ label, key }: Field, path = key): string {
  return clip(label.replace(BRACES, '…') || path);
}

/** `versions` is today's form and then the earlier ones. Today's questions come first, each followed by its earlier scales. */
export function lineagesOf(versions: Form[]): Lineage[] {
  const questions = new Map<string, Lineage[]>();
  function visit(fields: Field[], version: string, prefix = '', within?: string): void {
    for (const field of fields) {
      const { summary } = traitsOf(field);
      if (!summary) continue;
      const shape = shapeOf(field);
      const key = prefix + field.key;
      // A key stays one question across versions while its values are of one kind, and are added up alike.
      const id = `${key} ${summary.tally} ${(shape?.item ?? shape)?.kind}`;
      const scales = questions.get(id) ?? questions.set(id, []).get(id)!;
      // A version between the two may have reworded what a later one turned round, so the nearest is asked too.
      let lineage = scales.find((each) =>
        [each.field, [...each.fields.values()].at(-1)!].every((later) => isSameScale(field, later)),
      );
      if (!lineage) {
        const retired = version !== versions[0]!.version;
        scales.push((lineage = { key, field, fields: new Map(), within, retired, summary, scales }));
      }
      lineage.fields.set(version, field);
      if (field.fields) visit(flatten(field.fields), version, `${key}.`, field.label || field.key);
    }
  }
  for (const form of versions) visit(fieldsOf(form), form.version);
  return [...questions.values()].flat();
}

const MOST_NAMED = 40;

/** For a message that says what can be used. */
export function nameSome(names: string[]): string {
  const all = [...new Set(names)];
  const rest = all.length > MOST_NAMED ? ` and ${all.length - MOST_NAMED} more` : '';
  return all.slice(0, MOST_NAMED).join(', ') + rest;
}

/** As people type a name: the one that is exactly it, or else the one that differs only in letter case. */
export function findName(typed: string, names: string[]): string | undefined {
  const wanted = typed.trim().normalize();
  return (
    names.find((name) => name === wanted) ?? names.find((name) => name.toLowerCase() === wanted.toLowerCase())
  );
}

/** Those with one key: several where its type or its scale changed. */
export function lineagesNamed(typed: string, lineages: Lineage[]): Lineage[] {
  const keys = lineages.map(({ key }) => key);
  const key = findName(typed, keys);
  if (key) return lineages.filter((lineage) => lineage.key === key);
  throw new Refusal(400, `This form has no question “${clip(typed)}”. Its questions are ${nameSome(keys)}.`);
}
