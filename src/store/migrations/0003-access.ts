import type { ColumnDefinitionBuilder, CreateTableBuilder, Kysely } from 'kysely';

const required = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull();
const key = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull().primaryKey();

export async function createAccess(db: Kysely<unknown>): Promise<void> {
  await createAuthTables(db);

  await db.schema
    .createTable('memberships')
    .addColumn('user_id', 'text', required)
    .addColumn('workspace', 'text', required)
    .addColumn('role', 'text', required)
    .addPrimaryKeyConstraint('memberships_key', ['user_id', 'workspace'])
    .execute();

  await db.schema
    .createTable('account_links')
    .addColumn('hash', 'text', key)
    .addColumn('purpose', 'text', required)
    .addColumn('user_id', 'text')
    .addColumn('workspace', 'text')
    .addColumn('role', 'text')
    .addColumn('label', 'text')
    .addColumn('expires_at', 'text', required)
    .execute();

  await db.schema
    .createTable('workspace_tokens')
    .addColumn('id', 'text', key)
    .addColumn('hash', 'text', (column) => column.notNull().unique())
    .addColumn('workspace', 'text', required)
    .addColumn('name', 'text', required)
    .addColumn('created_at', 'text', required)
    .addColumn('last_used_at', 'text')
    .execute();

  await db.schema
    .createTable('installation')
    .addColumn('name', 'text', key)
    .addColumn('value', 'text', required)
    .execute();
}

/** The columns are better-auth's. */
async function createAuthTables(db: Kysely<unknown>): Promise<void> {
  const model = (name: string, optional: string[] = []): CreateTableBuilder<string, string> =>
    optional.reduce<CreateTableBuilder<string, string>>(
      (table, column) => table.addColumn(column, 'text'),
      db.schema
        .createTable(name)
        .addColumn('id', 'text', key)
        .addColumn('createdAt', 'text', required)
        .addColumn('updatedAt', 'text', required),
    );

  await model('users', ['image'])
    .addColumn('name', 'text', required)
    .addColumn('email', 'text', (column) => column.notNull().unique())
    .addColumn('emailVerified', 'integer', required)
    .execute();

  await model('sessions', ['ipAddress', 'userAgent'])
    .addColumn('token', 'text', (column) => column.notNull().unique())
    .addColumn('userId', 'text', required)
    .addColumn('expiresAt', 'text', required)
    .execute();

  const oauth = ['accessToken', 'refreshToken', 'idToken', 'accessTokenExpiresAt', 'refreshTokenExpiresAt'];
  await model('accounts', ['password', 'scope', ...oauth])
    .addColumn('accountId', 'text', required)
    .addColumn('providerId', 'text', required)
    .addColumn('userId', 'text', required)
    .execute();

  await model('verifications')
    .addColumn('identifier', 'text', required)
    .addColumn('value', 'text', required)
    .addColumn('expiresAt', 'text', required)
    .execute();
}
