import { sql, type ColumnDefinitionBuilder, type Kysely } from 'kysely';

const required = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull();
const key = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull().primaryKey();

export async function createComingBack(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .createTable('edit_links')
    .addColumn('hash', 'text', key)
    .addColumn('submission_id', 'text', required)
    .addColumn('made_at', 'text', required)
    .addColumn('sealed', 'text')
    .execute();
  await db.schema.createIndex('edit_links_by_submission').on('edit_links').column('submission_id').execute();
  await db.schema
    .createIndex('edit_links_with_copies')
    .on('edit_links')
    .column('made_at')
    .where(sql.ref('sealed'), 'is not', null)
    .execute();

  await db.schema
    .createTable('saved_answers')
    .addColumn('id', 'text', key)
    .addColumn('form', 'text', required)
    .addColumn('state', 'text', required)
    .addColumn('bytes', 'integer', required)
    .addColumn('expires_at', 'text', required)
    .addColumn('sealed', 'text')
    .execute();
  await db.schema
    .createIndex('saved_answers_by_form')
    .on('saved_answers')
    .columns(['form', 'state', 'bytes'])
    .execute();
  await db.schema.createIndex('saved_answers_by_expiry').on('saved_answers').column('expires_at').execute();

  await db.schema
    .createTable('saved_uploads')
    .addColumn('saved_id', 'text', required)
    .addColumn('upload_id', 'text', required)
    .addPrimaryKeyConstraint('saved_uploads_key', ['saved_id', 'upload_id'])
    .execute();
  await db.schema.createIndex('saved_uploads_by_upload').on('saved_uploads').column('upload_id').execute();
}
