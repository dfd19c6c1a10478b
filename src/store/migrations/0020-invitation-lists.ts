import { sql, type Kysely } from 'kysely';

const COLUMNS = ['email', 'address_hash', 'locale', 'listed', 'invited_at', 'mailed_at', 'reminded_at'];

export async function addInvitationLists(db: Kysely<unknown>): Promise<void> {
  const keys = db.schema.alterTable('form_keys');
  for (const column of COLUMNS) await keys.addColumn(column, 'text').execute();
  await keys.addColumn('is_named', 'integer', (column) => column.notNull().defaultTo(0)).execute();
  await db.schema
    .createIndex('form_keys_by_address')
    .on('form_keys')
    .columns(['form', 'address_hash'])
    .where(sql.ref('address_hash'), 'is not', null)
    .execute();

  await db.schema
    .createTable('invitation_links')
    .addColumn('hash', 'text', (column) => column.notNull().primaryKey())
    .addColumn('key_id', 'text', (column) => column.notNull())
    .execute();
}
