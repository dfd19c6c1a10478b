import type { Db } from '../db.ts';
import type { FormId } from '../forms/id.ts';

export interface OpenSaves {
  total: number;
  lastExpiry: string;
}

/** The saved answers that each form still holds. Only their links can read them. */
export async function openSaves(db: Db): Promise<Map<FormId, OpenSaves>> {
  const rows = await db
    .selectFrom('saved_answers')
    .select(({ fn }) => ['form', fn.countAll<number>().as('total'), fn.max('expires_at').as('lastExpiry')])
    .where('state', '=', 'open')
    .where('expires_at', '>', new Date().toISOString())
    .groupBy('form')
    .execute();
  return new Map(rows.map(({ form, ...saves }) => [form, saves]));
}
