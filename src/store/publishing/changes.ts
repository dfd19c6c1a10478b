/** Instances watch one value, which is new after each publish, rollback, closing and opening. */
import { randomUUID } from 'node:crypto';
import { readSetting, saveSetting } from '../accounts/installation.ts';
import type { Db } from '../db.ts';

const NAME = 'last-change';

export function lastChange(db: Db): Promise<string | undefined> {
  return readSetting(db, NAME);
}

/** Call it in the transaction that makes the change. */
export function announceChange(db: Db): Promise<void> {
  return saveSetting(db, NAME, randomUUID());
}
