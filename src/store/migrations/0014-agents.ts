import type { ColumnDefinitionBuilder, Kysely } from 'kysely';

const required = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull();
const key = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull().primaryKey();

export async function addAgents(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .alterTable('workspace_tokens')
    .addColumn('drafts', 'integer', (column) => column.notNull().defaultTo(0))
    .execute();
  await db.schema.alterTable('workspace_tokens').addColumn('revoked_at', 'text').execute();

  await db.schema
    .createTable('agent_saves')
    .addColumn('workspace', 'text', required)
    .addColumn('handle', 'text', required)
    .addColumn('agent_id', 'text', required)
    .addColumn('revision', 'text', required)
    .addPrimaryKeyConstraint('agent_saves_key', ['workspace', 'handle'])
    .execute();

  await createOauthTables(db);
}

async function createOauthTables(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .createTable('oauth_clients')
    .addColumn('id', 'text', key)
    .addColumn('name', 'text', required)
    .addColumn('redirect_uris', 'text', required)
    .addColumn('secret_hash', 'text')
    .addColumn('expires_at', 'text')
    .execute();

  await db.schema
    .createTable('oauth_grants')
    .addColumn('id', 'text', key)
    .addColumn('client_id', 'text', required)
    .addColumn('client_name', 'text', required)
    .addColumn('redirect_uri', 'text', required)
    .addColumn('code_challenge', 'text', required)
    .addColumn('resource', 'text', required)
    .addColumn('user_id', 'text', required)
    .addColumn('workspace', 'text', required)
    .addColumn('drafts', 'integer', required)
    .addColumn('connected_at', 'text')
    .addColumn('last_used_at', 'text')
    .addColumn('ended', 'text')
    .addColumn('expires_at', 'text', required)
    .execute();

  await db.schema
    .createTable('oauth_tokens')
    .addColumn('hash', 'text', key)
    .addColumn('grant_id', 'text', required)
    .addColumn('kind', 'text', required)
    .addColumn('drafts', 'integer', required)
    .addColumn('spent_at', 'text')
    .addColumn('expires_at', 'text', required)
    .execute();

  for (const table of ['oauth_clients', 'oauth_grants', 'oauth_tokens'])
    await db.schema.createIndex(`${table}_by_expiry`).on(table).column('expires_at').execute();
}
