import { execFileSync } from 'node:child_process';
import { expect } from 'vitest';
import { finishErasures } from '../../src/results/erasure/finish.ts';
import { openErasable } from '../../src/results/erasure/parts.ts';
import { eraseParts, planErasure, type Selection } from '../../src/results/erasure/plan.ts';
import { eraseWholes } from '../../src/results/erasure/wholes.ts';
import { locate } from '../../src/store/erasure/wholes.ts';
import { startSite } from '../coming-back/support.ts';
import type { ENGINES } from '../store/fixtures.ts';

export const OWNER = { id: 'owner', name: 'The owner' };

const SEARCH = `
  const { readdirSync, readFileSync } = require('node:fs');
  const [dir, text] = process.argv.slice(1);
  for (const file of readdirSync(dir, { recursive: true, withFileTypes: true }))
    if (file.isFile() && readFileSync(file.parentPath + '/' + file.name, 'latin1').toLowerCase().includes(text))
      console.log(file.name);`;

/** In any case, as the index folds its words. Another process reads them: closing a file here would end SQLite's locks on it. */
export function filesHolding(dir: string, text: string) {
  const found = execFileSync(process.execPath, ['-e', SEARCH, dir, text.toLowerCase()], { encoding: 'utf8' });
  return found.split('\n').filter(Boolean);
}

/** The app, with its uploads and any SQLite files in `dir`. */
export async function startErasing({ name, createUrl }: (typeof ENGINES)[number]) {
  const site = await startSite({}, name === 'SQLite' ? undefined : await createUrl());
  const { services, dir } = site;
  const { store } = services;

  async function isHeld(text: string) {
    const { db } = store;
    const parts = await db.selectFrom('block_parts').select('codes').execute();
    const tables = (await site.dump()) + parts.map(({ codes }) => Buffer.from(codes).toString()).join();
    return tables.toLowerCase().includes(text.toLowerCase()) || filesHolding(dir, text).length > 0;
  }

  return {
    ...site,
    store,
    isHeld,
    answersOf: async (id: string) => (await store.getSubmission(id))?.answers,
    async erase(...ids: string[]) {
      const found = await Promise.all(ids.map(async (id) => (await locate(store.db, id))!));
      await eraseWholes(services, found, OWNER);
      expect(await finishErasures(services)).toEqual({});
    },
    async erasePart(id: string, chosen: Partial<Selection>) {
      const erasable = await openErasable(store, (await locate(store.db, id))!.form, id);
      const plan = planErasure(erasable, { answer: [], earlier: [], note: [], ...chosen });
      await eraseParts(store, plan, OWNER);
      expect(await finishErasures(services)).toEqual({});
    },
    /** Each text must be held before the work, or its absence afterwards would prove nothing. */
    async expectToRemove(texts: string[], work: () => Promise<unknown>) {
      for (const text of texts) expect(await isHeld(text), `${text}, before`).toBe(true);
      await work();
      for (const text of texts) expect(await isHeld(text), `${text}, after`).toBe(false);
    },
  };
}
