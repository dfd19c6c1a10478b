import { fieldsOf, type Definition, type Field, type Text } from '../../engine/form.ts';
import { own, type Answer, type Answers, type Submission } from '../../engine/submission.ts';

export interface Column {
  name: string;
  read: (submission: Submission) => Answer | undefined;
}

/** A part of an answer, by its name; `undefined` stands for the whole. */
type Part = string | undefined;

const META_KEYS = ['id', 'submittedAt', 'version', 'channel', 'locale', 'status'] as const;

/** `versions` has the latest first, so its order leads and the fields that it dropped come last. */
export function columnsOf(versions: Definition[]): Column[] {
  // A key may change its type, so each column notes the versions that fill it.
  const keys = new Map<string, Map<Part, Set<string>>>();
  for (const definition of versions) {
    for (const field of fieldsOf(definition)) {
      const parts = keys.get(field.key) ?? new Map<Part, Set<string>>();
      for (const part of partsOf(field)) {
        keys.set(field.key, parts.set(part, (parts.get(part) ?? new Set<string>()).add(definition.version)));
      }
    }
  }
  const answerColumns = [...keys].flatMap(([key, parts]) =>
    [...parts].map(([part, filledBy]) => answerColumn(key, part, filledBy)),
  );
  return [...META_KEYS.map(metaColumn), ...answerColumns];
}

function partsOf({ type, rows = [] }: Field<Text>): Part[] {
  if (type === 'note' || type === 'group') return [];
  if (type === 'matrix') return rows.map(({ value }) => value);
  return type === 'file' ? ['name', 'id'] : [undefined];
}

function metaColumn(key: (typeof META_KEYS)[number]): Column {
  return { name: key, read: (submission) => submission[key] };
}

function answerColumn(key: string, part: Part, filledBy: Set<string>): Column {
  return {
    name: columnName(key, part),
    read({ version, answers }) {
      const answer = filledBy.has(version) ? own(answers, key) : undefined;
      if (answer === undefined || part === undefined) return answer;
      return Array.isArray(answer)
        ? answer.map((file) => (file as Answers)[part]!)
        : own(answer as Answers, part);
    },
  };
}

/** Databases that import a table take `ID` and `id` for one name. No field key holds a dot. */
function columnName(key: string, part: Part): string {
  const [name, taken] = part === undefined ? [key, META_KEYS] : [`${key}.${part}`, ['answers']];
  return taken.some((word) => word.toLowerCase() === key.toLowerCase()) ? `answers.${name}` : name;
}
