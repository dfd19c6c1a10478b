/**
 * A draft's `ancestors` are the revisions that it grew from: the live text at its start, those that were taken out
 * of the Studio, a divider, and its latest saves. Autosave soon pushes a revision out of the last part, but one that
 * was pulled must still be known when it is deployed.
 */
import type { Db } from '../store/db.ts';
import { findDraft, putDraft, type FormDraft } from '../store/drafts.ts';
import { revisionOf } from './text.ts';

const DIVIDER = '|';
/** Of each kind. */
const REMEMBERED = 100;
const TRIES = 5;

function extended(
  [start = '', ...rest]: string[],
  more: { taken?: string; saved?: string },
): FormDraft['ancestors'] {
  const divider = rest.indexOf(DIVIDER);
  const latest = (revisions: string[], added?: string): string[] =>
    (added === undefined ? revisions : [...revisions.filter((each) => each !== added), added]).slice(
      -REMEMBERED,
    );
  const taken = latest(rest.slice(0, Math.max(divider, 0)), more.taken);
  return [start, ...taken, DIVIDER, ...latest(rest.slice(divider + 1), more.saved)];
}

/** For the text that replaces `draft`. With `live`, that text takes account of the live one. */
export function ancestorsAfter(draft: FormDraft | undefined, live?: { revision: string }): string[] {
  const [start = '', ...rest] = draft?.ancestors ?? [];
  return extended([live?.revision ?? start, ...rest], { saved: draft && revisionOf(draft.text) });
}

/** Call it when a draft's text has gone into a file, which may come back in a deploy. */
export async function noteTaken(db: Db, { workspace, handle, text }: FormDraft): Promise<void> {
  const taken = revisionOf(text);
  for (let tries = 0; tries < TRIES; tries++) {
    const draft = await findDraft(db, workspace, handle);
    if (!draft || (draft.text !== text && !draft.ancestors.includes(taken))) return;
    if (await putDraft(db, { ...draft, ancestors: extended(draft.ancestors, { taken }) }, draft)) return;
  }
}
