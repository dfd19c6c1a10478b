import { keysOf, type Rule } from './expression.ts';
import {
  everyField,
  fieldsOf,
  groupMembers,
  isRepeat,
  rulesOfField,
  type Check,
  type Field,
  type Form,
  type Page,
} from './form.ts';
import { pipedKeys } from './pipe.ts';

/** What is judged as one. A repeat stands for all that is inside it. */
export type Dependent = Field | Page | Check;

const keysIn = (rule?: Rule): string[] => (rule ? keysOf(rule) : []);

/** Gives a function that lists a field and every part that its answer can reach, however indirectly. */
export function dependentsIn(form: Pick<Form, 'pages' | 'checks'>): (field: Field) => Set<Dependent> {
  const byKey = new Map(fieldsOf(form).map((field) => [field.key, field]));
  const named = (keys: string[]): Field[] => keys.flatMap((key) => byKey.get(key) ?? []);
  const readers = new Map<Dependent, Dependent[]>();

  function link(source: Dependent, reader: Dependent): void {
    if (!readers.has(source)) readers.set(source, []);
    readers.get(source)!.push(reader);
  }

  /** A check gives a fault to one field and waits on the faults of others, so they are all judged afresh with it. */
  function linkCheck({ assert, field, message }: Check, owner: Dependent): void {
    for (const source of named(pipedKeys(message))) link(source, owner);
    for (const involved of named([field, ...keysOf(assert)])) {
      link(involved, owner);
      link(owner, involved);
    }
  }

  for (const page of form.pages) {
    for (const source of named(keysIn(page.when))) link(source, page);
    for (const field of page.fields) link(page, field);
  }
  for (const field of byKey.values()) {
    for (const member of groupMembers(field) ?? []) link(field, member);
    for (const part of isRepeat(field) ? [field, ...everyField([field])] : [field]) {
      // A fault quotes the field's label, and `label()` those of its choices.
      const labels = [part, ...(part.options ?? part.columns ?? [])].map(({ label = '' }) => label);
      const keys = [...rulesOfField(part).flatMap(keysIn), ...labels.flatMap(pipedKeys)];
      for (const source of named(keys)) link(source, field);
      for (const check of part.checks ?? []) linkCheck(check, field);
    }
  }
  for (const check of form.checks ?? []) linkCheck(check, check);

  return (field) => {
    const reached = new Set<Dependent>([field]);
    for (const part of reached) for (const reader of readers.get(part) ?? []) reached.add(reader);
    return reached;
  };
}
