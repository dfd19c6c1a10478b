import { sql, type Kysely } from 'kysely';

export async function createUploads(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .createTable('uploads')
    .addColumn('id', 'text', (column) => column.notNull().primaryKey())
    .addColumn('form', 'text', (column) => column.notNull())
    .addColumn('field', 'text', (column) => column.notNull())
    .addColumn('name', 'text', (column) => column.notNull())
    .addColumn('type', 'text', (column) => column.notNull())
    .addColumn('size', 'bigint', (column) => column.notNull())
    .addColumn('sha256', 'text', (column) => column.notNull())
    .addColumn('uploaded_at', 'text', (column) => column.notNull())
    .addColumn('submission_id', 'text')
    .execute();

  await db.schema
    .createIndex('unclaimed_uploads')
    .on('uploads')
    .column('uploaded_at')
    .where(sql.ref('submission_id'), 'is', null)
    .execute();

  await db.schema
    .createTable('upload_claims')
    .addColumn('upload_id', 'text', (column) => column.notNull())
    .addColumn('submission_id', 'text', (column) => column.notNull())
    .addPrimaryKeyConstraint('upload_claims_key', ['upload_id', 'submission_id'])
    .execute();
}
