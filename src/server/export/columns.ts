import { fieldsOf, type Definition } from '../../engine/form.ts';
import { own, type Answer, type Submission } from '../../engine/submission.ts';

export interface Column {
  name: string;
  read(submission: Submission): Answer | undefined;
}

const META_KEYS = ['id', 'submittedAt', 'version', 'channel', 'locale', 'status'] as const;

/** `versions` has the latest first, so its order leads and the fields that it dropped come last. */
export function columnsOf(versions: Definition[]): Column[] {
  const fields = versions.flatMap((version) => fieldsOf(version)).filter(({ type }) => type !== 'note');
  const keys = new Set(fields.map(({ key }) => key));
  return [...META_KEYS.map(metaColumn), ...keys.values().map(answerColumn)];
}

function metaColumn(key: (typeof META_KEYS)[number]): Column {
  return { name: key, read: (submission) => submission[key] };
}

function answerColumn(key: string): Column {
  // Databases that import a table take `ID` and `id` for one name. No field key holds a dot.
  const isTaken = META_KEYS.some((meta) => meta.toLowerCase() === key.toLowerCase());
  return { name: isTaken ? `answers.${key}` : key, read: ({ answers }) => own(answers, key) };
}
