import type { Standing } from '../../config/site.ts';
import type { Db } from '../db.ts';
import type { FormId } from '../forms/id.ts';

export interface FormStanding {
  form: FormId;
  handle: string;
  workspace: string;
  standing: Standing;
  actor: string;
  at: string;
}

/** Of the forms that are not open. */
export function listStandings(db: Db, form?: FormId): Promise<FormStanding[]> {
  return db
    .selectFrom('form_standings')
    .innerJoin('forms', 'forms.id', 'form_standings.form')
    .select(['form', 'handle', 'workspace', 'standing', 'actor', 'at'])
    .$if(form !== undefined, (query) => query.where('form', '=', form!))
    .execute();
}

/** Without a standing, the form is open. Call it in a transaction. */
export async function putStanding(
  db: Db,
  form: FormId,
  standing: Standing | undefined,
  actor: string,
): Promise<void> {
  await db.deleteFrom('form_standings').where('form', '=', form).execute();
  if (!standing) return;
  await db
    .insertInto('form_standings')
    .values({ form, standing, actor, at: new Date().toISOString() })
    .execute();
}
