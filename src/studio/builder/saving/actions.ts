/** The server's side of autosave. */
import { z } from 'zod';
import type { SourceFile } from '../../../definition/folder.ts';
import { keepDraft } from '../../../editing/save.ts';
import { plainText, revisionOf } from '../../../editing/text.ts';
import { hasDiverged, type WorkingCopy } from '../../../editing/working-copy.ts';
import { LIMITS } from '../../../engine/limits.ts';
import { Refusal } from '../../../errors/refusal.ts';
import { removeDraft } from '../../../store/drafts.ts';
import { MIB } from '../../allowances.ts';
import { copyOf, type EditorVisit } from '../../editor/state.ts';
import { postedText, readPosted, TEXT_REQUEST } from './posted.ts';
import type { LiveReply, SavedState, SyncReply } from './protocol.ts';

const SYNC_REQUEST = TEXT_REQUEST.extend({ merged: z.string().optional(), discard: z.boolean().optional() });

export function savedState(copy: WorkingCopy, file: string): SavedState {
  const { current, original, draft } = copy;
  return {
    revision: revisionOf(current?.text),
    file: current?.file ?? file,
    live: revisionOf(original?.text),
    draft: draft && { savedBy: draft.savedBy, viaAgent: draft.viaAgent },
    hasDiverged: hasDiverged(copy),
  };
}

/** A draft may have any error but these. */
function refuseUnkeepable({ handle, isTaken, draft }: WorkingCopy, { text }: SourceFile): void {
  if (isTaken && !draft) throw new Refusal(409, `Another form has taken the handle “${handle}”.`);
  if (Buffer.byteLength(text) > LIMITS.definitionBytes) {
    const limit = `${LIMITS.definitionBytes / MIB} MiB`;
    throw new Refusal(413, `The form is over the limit of ${limit}. Undo the last change, or shorten it.`);
  }
  // PostgreSQL cannot store one.
  if (text.includes('\0')) throw new Refusal(400, 'The text holds a null character. Undo the last change.');
}

/** Saves or discards, if the post asks for that, and says what is saved now. */
export async function syncDraft(visit: EditorVisit): Promise<Response> {
  const post = readPosted(visit, SYNC_REQUEST);
  const copy = await copyOf(visit);
  const answer = (reply: SyncReply): Response => Response.json(reply);
  const whole = (now: WorkingCopy, isStale: boolean): Response =>
    answer({ ...savedState(now, post.file), isStale, text: now.current?.text ?? '' });

  if (post.revision !== revisionOf(copy.current?.text)) return whole(copy, true);
  if (post.discard) {
    const isGone = !copy.draft || (await removeDraft(visit.db, copy.draft));
    return whole(await copyOf(visit), !isGone);
  }
  if (!post.change && post.text === undefined) return answer(savedState(copy, post.file));

  const edit = postedText(copy, post);
  if (!edit) return whole(copy, true);
  refuseUnkeepable(copy, edit);
  const isMerged = post.merged === revisionOf(copy.original?.text);
  if (!(await keepDraft(visit.db, copy, { ...edit, isMerged }, visit.person)))
    return whole(await copyOf(visit), true);
  // Not read back, because someone else may have saved since.
  const state = savedState({ ...copy, current: edit }, post.file);
  const isDraft = state.revision !== state.live;
  return answer({
    ...state,
    draft: isDraft ? { savedBy: visit.person.name, viaAgent: false } : undefined,
    hasDiverged: isDraft && !isMerged && state.hasDiverged,
  });
}

/** For a draft that has diverged from it. */
export async function liveText(visit: EditorVisit): Promise<Response> {
  readPosted(visit, TEXT_REQUEST);
  const { original, draft } = await copyOf(visit);
  const reply: LiveReply = {
    revision: revisionOf(original?.text),
    text: plainText(original?.text ?? ''),
    base: draft?.base,
  };
  return Response.json(reply);
}
