import { existsSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { Kysely, sql } from 'kysely';
import type { Engine, EngineOptions } from '../engine.ts';
import type { Tables } from '../tables.ts';
import { sqliteDialect } from './dialect.ts';

export function openSqlite(path: string, { create = true, busyTimeoutMs = 5000 }: EngineOptions): Engine {
  if (create) mkdirSync(dirname(path), { recursive: true });
  else if (!existsSync(path)) {
    throw new Error('it does not exist. Run this in the folder of the site, or set ASKWELL_DATABASE_URL.');
  }
  const db = new Kysely<Tables>({ dialect: sqliteDialect(new DatabaseSync(path), busyTimeoutMs) });
  return {
    db,
    serial: { type: 'integer', build: (column) => column.primaryKey() },
    async configure() {
      await sql`pragma journal_mode = wal`.execute(db);
      await sql`pragma synchronous = full`.execute(db);
      // On macOS a plain fsync leaves the write in the drive's cache.
      await sql`pragma fullfsync = on`.execute(db);
    },
  };
}
