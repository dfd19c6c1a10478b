import type { Kysely } from 'kysely';
import { formsWithHandle, type FormId, type FormName } from './forms.ts';
import type { Tables } from './tables.ts';

const KINDS = ['submission', 'destination', 'key', 'invitation'] as const;

/** How many of each a form has. Spam counts. */
export type Holdings = Record<(typeof KINDS)[number], number>;

export interface Holder {
  id: FormId;
  workspace: string;
  holdings: Holdings;
}

type Db = Kysely<Tables>;

export async function holdingsOf(db: Db, form: FormId): Promise<Holdings> {
  const counts = await db.selectFrom('submission_counts').select('total').where('form', '=', form).execute();
  const destinations = await db.selectFrom('destinations').select('id').where('form', '=', form).execute();
  const keys = await db
    .selectFrom('form_keys')
    .select(({ fn }) => ['kind', fn.countAll<number>().as('total')])
    .where('form', '=', form)
    .groupBy('kind')
    .execute();
  return {
    submission: counts.reduce((sum, { total }) => sum + total, 0),
    destination: destinations.length,
    key: keys.find(({ kind }) => kind === 'key')?.total ?? 0,
    invitation: keys.find(({ kind }) => kind === 'invite')?.total ?? 0,
  };
}

export function isEmpty(holdings: Holdings): boolean {
  return KINDS.every((kind) => holdings[kind] === 0);
}

/** Such as "1,200 submissions and 1 key". */
export function describeHoldings(holdings: Holdings): string {
  const parts = KINDS.filter((kind) => holdings[kind] > 0).map(
    (kind) => `${holdings[kind].toLocaleString('en')} ${kind}${holdings[kind] === 1 ? '' : 's'}`,
  );
  return new Intl.ListFormat('en-GB').format(parts);
}

/** The workspaces, other than this one, that hold something under the handle. */
export async function otherHolders(db: Db, name: FormName): Promise<Holder[]> {
  const holders: Holder[] = [];
  for (const { id, workspace } of await formsWithHandle(db, name.handle)) {
    if (workspace === name.workspace) continue;
    const holdings = await holdingsOf(db, id);
    if (!isEmpty(holdings)) holders.push({ id, workspace, holdings });
  }
  return holders;
}
