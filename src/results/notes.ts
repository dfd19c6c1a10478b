import { Refusal } from '../errors/refusal.ts';
import type { Actor } from '../store/accounts/person.ts';
import type { Store } from '../store/store.ts';
import { insertNote } from '../store/submissions/timeline.ts';

const LONGEST_NOTE = 10_000;

/** As it is stored. */
export function tidyNote(text: string): string {
  return text.replace(/\r\n?/g, '\n').replaceAll('\0', '').toWellFormed().trim();
}

export async function addNote({ db }: Store, id: string, text: string, actor: Actor): Promise<void> {
  const note = tidyNote(text);
  if (!note) throw new Refusal(400, 'Write something in the note.');
  const { length } = note;
  if (length > LONGEST_NOTE)
    throw new Refusal(400, `A note can have ${LONGEST_NOTE} characters at most; this one has ${length}.`);
  if (!(await insertNote(db, id, note, actor))) throw new Refusal(404, 'This submission has been deleted.');
}
