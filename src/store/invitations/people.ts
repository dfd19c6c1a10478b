import type { Db } from '../db.ts';
import type { FormId } from '../forms/id.ts';

/** All that an invitation says of whom it is for. One that has ended says nothing. */
export interface InvitedPerson {
  id: string;
  createdAt: string;
  label: string;
  email: string;
  /** By the keys of hidden fields. */
  values: Record<string, string>;
}

const AT_ONCE = 500;

/** By their ids, from after `after`. */
export async function* invitedPeople(db: Db, form: FormId, after = ''): AsyncGenerator<InvitedPerson[]> {
  for (;;) {
    const rows = await db
      .selectFrom('form_keys')
      .select(['id', 'created_at as createdAt', 'label', 'email', 'listed'])
      .where('form', '=', form)
      .where('kind', '=', 'invite')
      .where('ended_by', 'is', null)
      .where('id', '>', after)
      .orderBy('id')
      .limit(AT_ONCE)
      .execute();
    yield rows.map(({ email, listed, ...row }) => ({
      ...row,
      email: email ?? '',
      values: JSON.parse(listed ?? '{}') as InvitedPerson['values'],
    }));
    if (rows.length < AT_ONCE) return;
    after = rows.at(-1)!.id;
  }
}
