/** A long list or a workbook takes a while to read, so a server has the thread for untrusted text do it. */
import { runApart } from '../../check/apart.ts';
import type { Definition } from '../../engine/form.ts';
import { Refusal } from '../../errors/refusal.ts';
import { readList, type InvitationList } from './list.ts';
import type { ListSource } from './sheet.ts';

type Reading = InvitationList | { status: number; message: string };

/** A refusal is returned, because a thrown one would lose its status on the way. */
export function readListHere({ source, form }: { source: ListSource; form: Definition }): Promise<Reading> {
  return readList(source, form).catch((error: unknown) => {
    if (!(error instanceof Refusal)) throw error;
    return { status: error.status, message: error.message };
  });
}

export async function readListApart(source: ListSource, form: Definition): Promise<InvitationList> {
  const reading = await runApart(import.meta.url, readListHere, { source, form });
  if ('status' in reading) throw new Refusal(reading.status, reading.message);
  return reading;
}
