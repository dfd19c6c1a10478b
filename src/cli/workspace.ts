import { WORKSPACE_ADVICE, workspaceName } from '../engine/workspace.ts';
import { allForms } from '../store/forms.ts';
import type { Store } from '../store/store.ts';

export const WORKSPACE_ARG = { type: 'string', default: 'default', description: 'The workspace' } as const;

export function parseWorkspace(typed: string): string {
  const name = workspaceName(typed.trim());
  if (!name) throw new Error(`"${typed}" cannot name a workspace: ${WORKSPACE_ADVICE}.`);
  return name;
}

/** A workspace may be named before its first form, so one that is unknown gets only a warning. */
export async function chooseWorkspace(store: Store, typed: string): Promise<string> {
  const name = parseWorkspace(typed);
  const known = new Set((await allForms(store.db)).map(({ workspace }) => workspace));
  if (known.size > 0 && !known.has(name)) {
    console.error(
      `No form is in the workspace "${name}" yet. Those with forms are: ${[...known].join(', ')}.`,
    );
  }
  return name;
}

/** One row a line, with tabs between the cells, for a person and for `cut`. */
export function printRows(rows: string[][], whenEmpty: string): void {
  if (rows.length === 0) console.error(whenEmpty);
  for (const row of rows) console.log(row.join('\t'));
}
