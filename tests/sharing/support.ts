import type { Db } from '../../src/store/db.ts';
import { putDraft } from '../../src/store/drafts.ts';
import type { startOauth } from '../agents/in-process.ts';

export const DRAFT_TEXT = 'name: Unfinished\nfields: [{ key: a, type: text, label: A }]\n';

export function addDraft(db: Db, handle: string) {
  const saved = { savedBy: 'Sample Person', viaAgent: false, savedAt: new Date().toISOString() };
  const source = { file: `${handle}.yaml`, text: DRAFT_TEXT, ancestors: [''] };
  return putDraft(db, { workspace: 'default', handle, ...source, ...saved }, undefined);
}

let sent = 0;

/** Gives the id. Each comes from an address of its own, to stay within the limit on posts. */
export async function submitTo(
  { send }: Awaited<ReturnType<typeof startOauth>>,
  handle: string,
  answers: object,
) {
  const headers = { Authorization: `Bearer ${handle}`, 'Content-Type': 'application/json' };
  const init = { method: 'POST', headers, body: JSON.stringify(answers) };
  const response = await send('/api/v1/submit', init, `127.1.${++sent >> 8}.${sent & 255}`);
  if (response.status !== 201) throw new Error(await response.text());
  return ((await response.json()) as { id: string }).id;
}
