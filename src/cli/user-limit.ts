import { checkedLimit } from '../accounts/form-limits.ts';
import type { FormLimit } from '../store/accounts/person.ts';
import type { Db } from '../store/db.ts';

export const LIMIT_ARGS = {
  forms: { type: 'string', valueHint: 'a,b', description: 'Limit them to the forms with these handles' },
  'all-forms': { type: 'boolean', description: 'Lift their limit' },
} as const;

/** Undefined where the command says nothing of forms. */
export async function limitFrom(
  db: Db,
  workspace: string,
  args: { forms?: string; 'all-forms'?: boolean },
): Promise<FormLimit | undefined> {
  if (args.forms === undefined) return args['all-forms'] ? null : undefined;
  if (args['all-forms']) throw new Error('Give --forms or --all-forms, not both.');
  return checkedLimit(db, workspace, args.forms.split(','));
}
