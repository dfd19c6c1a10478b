import type { Db } from './db.ts';
import type { Tables } from './tables.ts';

type AgentSave = Tables['agent_saves'];

export async function recordAgentSave(db: Db, save: AgentSave): Promise<void> {
  await db
    .insertInto('agent_saves')
    .values(save)
    .onConflict((conflict) => conflict.columns(['workspace', 'handle']).doUpdateSet(save))
    .execute();
}

export async function isLastAgentSave(db: Db, save: AgentSave): Promise<boolean> {
  const found = await db
    .selectFrom('agent_saves')
    .select('handle')
    .where((where) => where.and(save))
    .executeTakeFirst();
  return !!found;
}
