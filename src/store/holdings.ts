import { counted } from '../i18n/counted.ts';
import type { Db } from './db.ts';
import { formsWithHandle } from './forms.ts';
import type { FormId, FormName } from './forms/id.ts';
import { listDestinations } from './deliveries/destinations.ts';
import { countsByStatus, totalOf } from './submissions/counts.ts';

const KINDS = ['submission', 'destination', 'key', 'invitation'] as const;

/** How many of each a form has. Spam counts. */
export type Holdings = Record<(typeof KINDS)[number], number>;

export interface Holder {
  id: FormId;
  workspace: string;
  holdings: Holdings;
}

export async function holdingsOf(db: Db, form: FormId): Promise<Holdings> {
  const counts = await countsByStatus(db, form);
  const keys = await db
    .selectFrom('form_keys')
    .select(({ fn }) => ['kind', fn.countAll<number>().as('total')])
    .where('form', '=', form)
    .where('ended_by', 'is', null)
    .groupBy('kind')
    .execute();
  return {
    submission: totalOf(counts) + counts.spam,
    destination: (await listDestinations(db, form)).length,
    key: keys.find(({ kind }) => kind === 'key')?.total ?? 0,
    invitation: keys.find(({ kind }) => kind === 'invite')?.total ?? 0,
  };
}

export function isEmpty(holdings: Holdings): boolean {
  return KINDS.every((kind) => holdings[kind] === 0);
}

/** Such as "1,200 submissions and 1 key". */
export function describeHoldings(holdings: Holdings): string {
  const parts = KINDS.filter((kind) => holdings[kind] > 0).map((kind) => counted(holdings[kind], kind));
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
