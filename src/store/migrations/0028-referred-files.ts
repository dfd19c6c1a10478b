import type { ColumnDefinitionBuilder, Kysely } from 'kysely';
import type { Database } from '../database.ts';

const required = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull();

export async function createReferredFiles(db: Kysely<unknown>, { isShared }: Database): Promise<void> {
  await db.schema
    .createTable('referred_contents')
    .addColumn('digest', 'text', (column) => column.notNull().primaryKey())
    .addColumn('size', 'integer', required)
    .addColumn('kept_at', 'text', required)
    .addColumn('bytes', isShared ? 'bytea' : 'blob', required)
    .execute();

  await db.schema
    .createTable('version_files')
    .addColumn('form', 'text', required)
    .addColumn('name', 'text', required)
    .addColumn('digest', 'text', required)
    .addColumn('recency', 'integer', required)
    .addPrimaryKeyConstraint('version_files_key', ['form', 'name', 'digest'])
    .execute();
  await db.schema.createIndex('version_files_by_digest').on('version_files').column('digest').execute();

  await db.schema
    .createTable('draft_files')
    .addColumn('workspace', 'text', required)
    .addColumn('handle', 'text', required)
    .addColumn('name', 'text', required)
    .addColumn('digest', 'text', required)
    .addColumn('used_at', 'text', required)
    .addPrimaryKeyConstraint('draft_files_key', ['workspace', 'handle', 'name'])
    .execute();
  await db.schema.createIndex('draft_files_by_digest').on('draft_files').column('digest').execute();
}
